import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  openDB,
  type StoreNames,
} from "idb";
import type { Take } from "kinelet";
import type { KeptModel } from "../share/kept.js";
import type { Learnt } from "../teach/learner.js";
import { type LabelledProject, withIds } from "./by-label.js";
import type { Change } from "./changes.js";
import { type Footage, footageIds, type Project } from "./project.js";

export interface SlideFile {
  name: string;
  type: string;
  /** Not a `Blob`, which Safari does not store in a private window. */
  bytes: ArrayBuffer;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  takes: { key: string; value: Take };
  /** By a project's id. It can always be learnt again. */
  learnt: { key: string; value: Learnt };
  models: { key: string; value: KeptModel };
  slides: { key: "deck"; value: SlideFile[] };
  /** `open`: the id of the project that was last open. */
  settings: { key: "open"; value: string };
}

type Upgrade = IDBPTransaction<Schema, StoreNames<Schema>[], "versionchange">;

/** In version 1, actions had no ids, and every kept model was one with several cameras. */
async function migrateFromVersion1(upgrade: Upgrade): Promise<void> {
  const [projects, models] = [upgrade.objectStore("projects"), upgrade.objectStore("models")];
  for (const old of await projects.getAll()) {
    await projects.put(withIds(old as unknown as LabelledProject));
  }
  for (const old of await models.getAll()) {
    await models.put({ ...old, actions: [], hasCameras: true });
  }
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that is lost, or that stands in a newer page's way, is made again on next use. */
export async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("kinelet", 2, {
    async upgrade(database, oldVersion, _newVersion, transaction) {
      if (oldVersion < 1) {
        database.createObjectStore("projects", { keyPath: "id" });
        database.createObjectStore("takes");
        database.createObjectStore("models", { keyPath: "id" });
        database.createObjectStore("settings");
      }
      database.createObjectStore("learnt");
      database.createObjectStore("slides");
      await migrateFromVersion1(transaction).catch(() => transaction.abort());
    },
    blocking(_version, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

export async function readLastOpen(): Promise<string | undefined> {
  return (await connect()).get("settings", "open");
}

export async function writeLastOpen(id: string): Promise<void> {
  await (await connect()).put("settings", id, "open");
}

/** Gives every project, and adds to `footage` what it lacks of the one with this id. */
export async function readProjects(id: string | undefined, footage: Footage): Promise<Project[]> {
  const transaction = (await connect()).transaction(["projects", "takes"]);
  const projects = await transaction.objectStore("projects").getAll();
  for (const take of projects.filter((project) => project.id === id).flatMap(footageIds)) {
    const bytes = footage.get(take) ?? (await transaction.objectStore("takes").get(take));
    if (bytes) footage.set(take, bytes);
  }
  return projects;
}

/**
 * Makes the changes to the stored project, all or none, so that another tab's stay.
 * `changed` is stored whole if there is no such project: it is new, or another tab deleted it.
 */
export async function writeChanges(changed: Project, changes: Change[], footage: Footage) {
  const transaction = (await connect()).transaction(["projects", "takes"], "readwrite", {
    durability: "strict",
  });
  const [projects, takes] = [transaction.objectStore("projects"), transaction.objectStore("takes")];

  async function write(): Promise<void> {
    const stored = await projects.get(changed.id);
    const before = new Set(stored && footageIds(stored));
    if (stored) for (const change of changes) change(stored);
    const project = stored ?? changed;
    for (const id of footageIds(project)) {
      const bytes = footage.get(id);
      if (!before.delete(id) && bytes) await takes.put(bytes, id);
    }
    for (const id of before) await takes.delete(id);
    await projects.put(project);
  }
  await Promise.all([write(), transaction.done]);
}

/** Unless it has been brought back meanwhile. */
export async function deleteRemovedProject(id: string): Promise<void> {
  const transaction = (await connect()).transaction(["projects", "takes", "learnt"], "readwrite");
  const project = await transaction.objectStore("projects").get(id);
  if (!project?.removed) return;
  await Promise.all([
    ...footageIds(project).map((take) => transaction.objectStore("takes").delete(take)),
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("learnt").delete(id),
    transaction.done,
  ]);
}
