import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Take } from "kinelet";
import type { Change, Footage, Project } from "./project.js";

/** A model that was carried to another camera. */
export interface AdaptedModel {
  id: string;
  name: string;
  bytes: Uint8Array;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  takes: { key: string; value: Take };
  models: { key: string; value: AdaptedModel };
  /** `open`: the id of the project that was last open. */
  settings: { key: "open"; value: string };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that is lost, or that stands in a newer page's way, is made again on next use. */
async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("kinelet", 1, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("takes");
      database.createObjectStore("models", { keyPath: "id" });
      database.createObjectStore("settings");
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
  for (const take of projects.find((project) => project.id === id)?.takes ?? []) {
    const bytes = footage.get(take.id) ?? (await transaction.objectStore("takes").get(take.id));
    if (bytes) footage.set(take.id, bytes);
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
    const before = new Set(stored?.takes.map(({ id }) => id));
    if (stored) for (const change of changes) change(stored);
    const project = stored ?? changed;
    for (const { id } of project.takes) {
      const bytes = footage.get(id);
      if (!before.delete(id) && bytes) await takes.put(bytes, id);
    }
    for (const id of before) await takes.delete(id);
    await projects.put(project);
  }
  await Promise.all([write(), transaction.done]);
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = (await connect()).transaction(["projects", "takes"], "readwrite");
  const project = await transaction.objectStore("projects").get(id);
  await Promise.all([
    ...(project?.takes ?? []).map((take) => transaction.objectStore("takes").delete(take.id)),
    transaction.objectStore("projects").delete(id),
    transaction.done,
  ]);
}

export async function readModels(): Promise<AdaptedModel[]> {
  return (await connect()).getAll("models");
}

export async function writeModel(model: AdaptedModel): Promise<void> {
  await (await connect()).put("models", model);
}

export async function deleteModel(id: string): Promise<void> {
  await (await connect()).delete("models", id);
}
