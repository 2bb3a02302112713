import type { Take } from "kinelet";
import { recall, remember } from "../preferences.js";
import { Queue } from "../queue.js";
import { Signal } from "../signal.js";
import { addTake, type Change, setRemoved } from "./changes.js";
import * as database from "./database.js";
import {
  type Action,
  checkRoom,
  type Footage,
  newId,
  newProject,
  type Project,
  present,
} from "./project.js";

export const FIRST_NAME = "My actions";

/** It is not stored until it changes, but keeps its id, which the choices made in it are kept by. */
function blankProject(stored: Project[]): Project {
  let id = recall("blank project", "");
  if (!id || stored.some((project) => project.id === id)) id = newId();
  remember("blank project", id);
  return newProject(FIRST_NAME, id);
}

/** The browser's projects. The open one changes at once in memory, and is saved behind it. */
export class Library {
  /** Sent when `project` or `stored` change. */
  readonly changed = new Signal();
  /** Sent when the visitor changes or opens a project, in this tab. */
  readonly used = new Signal();
  /** Sent when `failure` changes. */
  readonly saved = new Signal();
  /** Replaced on every change, never edited, so that whoever holds one has a steady copy. */
  project = newProject(FIRST_NAME, recall("blank project", newId()));
  footage: Footage = new Map();
  /** The removed ones too. */
  stored: Project[] = [];
  /** Why the latest changes are only in memory. */
  failure: Error | undefined;
  readonly #otherTabs = new BroadcastChannel("kinelet projects");
  #unsaved: Change[] = [];
  readonly #jobs = new Queue();
  readonly #holds = new Queue();

  /** Never fails: without storage the page still works, and says so once there is something to lose. */
  static async open(): Promise<Library> {
    const library = new Library();
    await library.#showLastOpen().catch(() => {});
    library.#otherTabs.onmessage = () => library.#jobs.run(() => library.#refresh());
    return library;
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.length > 0;
  }

  /** Refuses a change that passes a limit. */
  change(change: Change, footage: Footage = new Map()): void {
    const changed = structuredClone(this.project);
    change(changed);
    checkRoom(this.project, changed);
    for (const [id, bytes] of footage) this.footage.set(id, bytes);
    this.project = changed;
    this.#unsaved.push(change);
    this.changed.send();
    this.used.send();
    void this.save();
  }

  /** Gives the take's id. */
  addTake(action: Action, bytes: Take): string {
    const id = newId();
    this.change(addTake(action, id), new Map([[id, bytes]]));
    return id;
  }

  save(): Promise<void> {
    return this.#jobs.run(() => this.#save());
  }

  /** Keeps the project open until a job that adds to it has ended. Such jobs take turns. */
  hold<Result>(job: () => Promise<Result>): Promise<Result> {
    return this.#holds.run(job);
  }

  switchTo(id: string): Promise<void> {
    return this.#whenFree(async () => {
      const footage: Footage = new Map();
      const stored = await database.readProjects(id, footage);
      const project = stored.find((other) => other.id === id);
      await this.#leave();
      this.stored = stored;
      if (project) await this.#show(project, footage);
    });
  }

  /** Opens a project that is new to this browser. */
  add(project: Project, footage: Footage = new Map()): Promise<void> {
    return this.#whenFree(async () => {
      // Stored before it is shown, so that a reload cannot lose it. The save below reports a failure.
      await database
        .writeChanges(project, [], footage)
        .then(() => database.writeLastOpen(project.id))
        .catch(() => {});
      await this.#leave();
      this.#unsaved.push(() => {});
      await this.#show(project, footage);
      await this.#save();
    });
  }

  /** Another project opens in its place. */
  removeOpen(): Promise<void> {
    return this.hold(() => {
      this.change(setRemoved(this.project.id, true));
      return this.save();
    });
  }

  async bringBack(project: Project): Promise<void> {
    await database.writeChanges(project, [setRemoved(project.id, false)], new Map());
    this.#otherTabs.postMessage("changed");
    await this.switchTo(project.id);
  }

  deleteRemoved(ids: string[]): Promise<void> {
    return this.#jobs.run(async () => {
      for (const id of ids) await database.deleteRemovedProject(id);
      this.#otherTabs.postMessage("changed");
      await this.#refresh();
    });
  }

  #whenFree(job: () => Promise<void>): Promise<void> {
    return this.hold(() => this.#jobs.run(job));
  }

  async #showLastOpen(): Promise<void> {
    const lastOpen = await database.readLastOpen();
    const all = present(await database.readProjects(undefined, this.footage));
    const id = (all.find((project) => project.id === lastOpen) ?? all.at(-1))?.id;
    const footage: Footage = new Map();
    this.stored = await database.readProjects(id, footage);
    const project = this.stored.find((other) => other.id === id);
    // The project on the page was changed meanwhile, so it stays.
    if (this.hasUnsaved) return;
    this.project = project ?? blankProject(this.stored);
    this.footage = footage;
    this.changed.send();
  }

  async #show(project: Project, footage: Footage): Promise<void> {
    this.project = project;
    this.footage = footage;
    this.changed.send();
    this.used.send();
    await database.writeLastOpen(project.id).catch(() => {});
  }

  async #leave(): Promise<void> {
    do await this.#save();
    while (this.hasUnsaved && !this.failure);
    if (!this.hasUnsaved) return;
    throw new Error("The open project is not saved. Export it, then reload the page.");
  }

  async #save(): Promise<void> {
    if (!this.hasUnsaved) return;
    const changes = [...this.#unsaved];
    try {
      await database.writeChanges(this.project, changes, this.footage);
    } catch (error) {
      return this.#setFailure(error as Error);
    }
    this.#unsaved.splice(0, changes.length);
    this.#setFailure(undefined);
    this.#otherTabs.postMessage("changed");
    await this.#refresh();
  }

  /** Takes in what other tabs have stored, under this tab's own unsaved changes. */
  async #refresh(): Promise<void> {
    this.stored = await database.readProjects(this.project.id, this.footage);
    const stored = this.stored.find(({ id }) => id === this.project.id);
    if (stored && (!stored.removed || this.hasUnsaved)) {
      this.project = structuredClone(stored);
      for (const change of this.#unsaved) change(this.project);
    } else if (!this.hasUnsaved) {
      // It was removed, or is still empty here and should not hide the project made there.
      return this.#showLastOpen();
    }
    this.changed.send();
  }

  #setFailure(failure: Error | undefined): void {
    this.failure = failure;
    this.saved.send();
  }
}
