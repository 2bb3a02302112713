import type { ModelChoice, Recognizer } from "kinelet";
import { showProblem } from "./messages.js";
import type { Library } from "./project/library.js";
import { isTeachable } from "./project/project.js";
import { Queue } from "./queue.js";
import { Signal } from "./signal.js";
import { withTakes } from "./teach/client.js";

export interface Naming {
  name: string;
  /** What the page says of the model, if not that it is a shared one. */
  notice?: string;
}

/** The model in use, with what is needed to pass it on. */
export type Active =
  | { kind: "built-in" }
  | { kind: "taught"; bytes: Uint8Array }
  | ({ kind: "file"; bytes: Uint8Array } & Naming)
  | { kind: "link"; link: string };

const BUILT_IN: Active = { kind: "built-in" };

/** Keeps the recogniser on the right model: a shared one, else the project's, else the built-in. */
export class Models {
  /** Sent when `active` changes. */
  readonly changed = new Signal();
  /** Sent when `learning` or `reviews` change. */
  readonly progressed = new Signal();
  active = BUILT_IN;
  learning = false;
  /** The recogniser has the fitness model for now, and not the active one. */
  inWorkout = false;
  /** By a take's id, the label that it gets from a model taught without it. */
  reviews = new Map<string, string>();
  readonly #recognizer: Recognizer;
  readonly #library: Library;
  #own = BUILT_IN;
  #shared: Active | undefined;
  #learntKey = "";
  /** Models are loaded one at a time, so that `active` is always the recogniser's. */
  readonly #loads = new Queue();

  constructor(recognizer: Recognizer, library: Library) {
    this.#recognizer = recognizer;
    this.#library = library;

    library.changed.listen(() => {
      // Whoever opens a link need not download the teacher for a project of their own.
      if (!this.#shared) void this.#learn();
    });
  }

  get isShared(): boolean {
    return this.#shared !== undefined;
  }

  /** What the active model's file should be called. */
  get name(): string {
    if (this.active.kind === "file") return this.active.name;
    if (this.active.kind === "built-in") return "Built-in actions";
    return this.isShared ? "shared" : this.#library.project.name;
  }

  /** Uses someone else's model, and leaves the project alone. A bad one changes nothing. */
  openShared(shared: Active): Promise<void> {
    return this.#loads.run(async () => {
      await this.#recognizer.load(choiceOf(shared));
      this.#shared = shared;
      this.#announce(shared);
    });
  }

  /** Puts the fitness model in the active one's place, or takes it away again. */
  setWorkout(inWorkout: boolean): Promise<void> {
    return this.#loads.run(async () => {
      if (inWorkout === this.inWorkout) return;
      const usual = this.#shared ?? this.#own;
      await this.#recognizer.load(inWorkout ? { model: "fitness" } : choiceOf(usual));
      if (inWorkout) this.inWorkout = true;
      else this.#announce(usual);
    });
  }

  /** Uses the project's model, learning it first if need be. */
  async useOwn(): Promise<void> {
    await this.#loads.run(async () => {
      this.#shared = undefined;
    });
    await Promise.all([this.#learn(), this.#loadOwn()]);
  }

  async #learn(): Promise<void> {
    if (this.learning) return;
    // Takes may come and go while the last ones are being learnt.
    while (this.#learntKey !== this.#trainingKey()) {
      this.#learntKey = this.#trainingKey();
      this.learning = true;
      this.progressed.send();
      try {
        await this.#teach();
      } catch (error) {
        showProblem(error);
        this.#learntKey = "";
        break;
      }
    }
    this.learning = false;
    this.progressed.send();
  }

  /** Differs exactly when the model would. */
  #trainingKey(): string {
    const { takes, keepDefaults } = this.#library.project;
    return JSON.stringify([takes, keepDefaults]);
  }

  async #teach(): Promise<void> {
    const { project, footage } = this.#library;
    const trainingKey = this.#trainingKey();
    // A model of takes that are gone must not pass for the project's if teaching fails.
    let taught = BUILT_IN;
    let reviews: string[] = [];
    try {
      if (isTeachable(project)) {
        const bytes = await withTakes(project, footage, (remote) => remote.teach(project));
        taught = { kind: "taught", bytes };
      }
    } finally {
      this.#own = taught;
      await this.#loadOwn();
    }
    if (trainingKey !== this.#trainingKey()) return;
    if (isTeachable(project))
      reviews = await withTakes(project, footage, (remote) => remote.review(project));
    this.reviews = new Map(reviews.map((label, index) => [project.takes[index]?.id ?? "", label]));
  }

  #loadOwn(): Promise<void> {
    return this.#loads.run(async () => {
      const own = this.#own;
      if (this.#shared || this.inWorkout || this.active === own) return;
      await this.#recognizer.load(choiceOf(own));
      this.#announce(own);
    });
  }

  #announce(active: Active): void {
    this.active = active;
    this.inWorkout = false;
    this.changed.send();
  }
}

export function choiceOf(active: Active): ModelChoice {
  if (active.kind === "built-in") return {};
  return active.kind === "link" ? { link: active.link } : { model: active.bytes };
}
