import type { Take } from "kinelet";
import { Queue } from "../queue.js";
import { Signal } from "../signal.js";
import * as database from "./database.js";
import {
  addTakes,
  type Change,
  checkRoom,
  type Footage,
  type LabelledTake,
  newId,
  newProject,
  type Project,
} from "./project.js";

const FIRST_NAME = "My actions";

/** The browser's projects. The open one changes at once in memory, and is saved behind it. */
export class Library {
  /** Sent when `project` or `stored` change. */
  readonly changed = new Signal();
  /** Sent when `failure` changes. */
  readonly saved = new Signal();
  /** Replaced on every change, never edited, so that whoever holds one has a steady copy. */
  project = newProject(FIRST_NAME);
  /** Removed takes stay until another project is opened, for undo. */
  footage: Footage = new Map();
  stored: Project[] = [];
  /** Why the latest changes are only in memory. */
  failure: Error | undefined;
  readonly #otherTabs = new BroadcastChannel("kinelet projects");
  #unsaved: Change[] = [];
  readonly #jobs = new Queue();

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

  change(change: Change): void {
    this.project = structuredClone(this.project);
    change(this.project);
    this.#unsaved.push(change);
    this.changed.send();
    void this.save();
  }

  addTake(label: string, bytes: Take): LabelledTake {
    checkRoom(this.project);
    // Asks the browser not to clear the takes when its disk runs low.
    if (this.project.takes.length === 0) navigator.storage?.persist().catch(() => {});
    const take = { id: newId(), label };
    this.footage.set(take.id, bytes);
    this.change(addTakes([take]));
    return take;
  }

  save(): Promise<void> {
    return this.#jobs.run(() => this.#save());
  }

  switchTo(id: string): Promise<void> {
    return this.#jobs.run(async () => {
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
    return this.#jobs.run(async () => {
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

  deleteOpen(): Promise<void> {
    return this.#jobs.run(async () => {
      await database.deleteProject(this.project.id);
      this.#unsaved = [];
      this.#setFailure(undefined);
      this.#otherTabs.postMessage("changed");
      await this.#showLastOpen();
    });
  }

  async #showLastOpen(): Promise<void> {
    const lastOpen = await database.readLastOpen();
    const all = await database.readProjects(undefined, this.footage);
    const id = (all.find((project) => project.id === lastOpen) ?? all.at(-1))?.id;
    const footage: Footage = new Map();
    this.stored = await database.readProjects(id, footage);
    const project = this.stored.find((other) => other.id === id);
    // The project on the page was changed meanwhile, so it stays.
    if (this.hasUnsaved) return;
    this.project = project ?? newProject(FIRST_NAME);
    this.footage = footage;
    this.changed.send();
  }

  async #show(project: Project, footage: Footage): Promise<void> {
    this.project = project;
    this.footage = footage;
    this.changed.send();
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
    if (stored) {
      this.project = structuredClone(stored);
      for (const change of this.#unsaved) change(this.project);
    } else if (!this.hasUnsaved) {
      // It was deleted there, or is still empty here and should not hide the project made there.
      return this.#showLastOpen();
    }
    this.changed.send();
  }

  #setFailure(failure: Error | undefined): void {
    this.failure = failure;
    this.saved.send();
  }
}
