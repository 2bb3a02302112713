import type { CreateOptions, ModelChoice, Options, Recognizer } from "kinelet";
import type { Library } from "./project/library.js";
import { keyOf, labelOf } from "./project/project.js";
import { Queue } from "./queue.js";
import { Signal } from "./signal.js";
import type { Learner } from "./teach/learner.js";
import { isSameName } from "./words.js";

/** A model as its file, its link, or both. With neither, it is the built-in one. */
export interface Contents {
  bytes?: Uint8Array | undefined;
  link?: string | undefined;
}

/** The model in use. */
export interface Active extends Contents {
  /** Its project's, or its own if it is someone else's. Choices are remembered by this. */
  id: string;
  isOwn: boolean;
}

export function choiceOf({ bytes, link }: Contents): ModelChoice {
  return bytes ? { model: bytes } : { link };
}

const FITNESS = { model: "fitness" };

/** Keeps the recogniser on the right model: someone else's, or else the open project's. */
export class Models {
  /** Sent when `active` changes. */
  readonly changed = new Signal();
  /** Sent when `setup` may have changed. */
  readonly retuned = new Signal();
  active: Active = { id: "", isOwn: true };
  /** The recogniser has the fitness model for now, and not the active one. */
  inWorkout = false;
  readonly #recognizer: Recognizer;
  readonly #library: Library;
  readonly #learner: Learner;
  #other: (Active & { name: string }) | undefined;
  /** Whoever opens a link need not download the teacher for a project of their own. */
  #wantsOwn = false;
  #options: Options = {};
  /** Models are loaded one at a time, so that `active` is always the recogniser's. */
  readonly #loads = new Queue();

  constructor(recognizer: Recognizer, library: Library, learner: Learner) {
    this.#recognizer = recognizer;
    this.#library = library;
    this.#learner = learner;
    library.changed.listen(() => this.#wantsOwn && learner.update());
    learner.changed.listen(() => this.#loadOwn());
  }

  /** What the active model is called. */
  get name(): string {
    return this.#other?.name ?? this.#library.project.name;
  }

  /** What makes another recogniser the same as the page's. */
  get setup(): CreateOptions {
    return { ...this.#options, ...(this.inWorkout ? FITNESS : choiceOf(this.active)) };
  }

  configure(options: Options): void {
    this.#recognizer.configure(options);
    this.#options = { ...this.#options, ...options };
    this.retuned.send();
  }

  /** What stands for an action of the model in use, through a renaming. */
  keyOf(label: string): string {
    return this.active.isOwn ? keyOf(this.#library.project, label) : label;
  }

  /** The action that a key stands for, if the model in use has it. */
  actionOf(key: string): string | undefined {
    const { actions } = this.#recognizer;
    const label = labelOf(this.#library.project, key);
    return actions.includes(label) ? label : actions.find((action) => isSameName(action, label));
  }

  /** Uses someone else's model, and leaves the project alone. A bad one changes nothing. */
  useOther(model: Contents & { id: string; name: string }): Promise<void> {
    return this.#loads.run(async () => {
      await this.#load(choiceOf(model));
      this.#other = { ...model, isOwn: false };
      this.#wantsOwn = false;
      this.#announce(this.#other);
    });
  }

  /** Uses the project's model as it was last learnt, and then learns what it lacks. */
  async useOwn(): Promise<void> {
    await this.#loads.run(async () => {
      this.#other = undefined;
      this.#wantsOwn = true;
    });
    await this.#learner.update();
    await this.#loadOwn();
  }

  /** Puts the fitness model in the active one's place, or takes it away again. */
  setWorkout(inWorkout: boolean): Promise<void> {
    return this.#loads.run(async () => {
      if (inWorkout === this.inWorkout) return;
      const usual = this.#other ?? this.#own();
      await this.#load(inWorkout ? FITNESS : choiceOf(usual));
      if (inWorkout) this.inWorkout = true;
      else this.#announce(usual);
    });
  }

  #own(): Active {
    const { projectId, learnt } = this.#learner;
    return { id: projectId, isOwn: true, bytes: learnt.model, link: learnt.link };
  }

  #loadOwn(): Promise<void> {
    return this.#loads.run(async () => {
      const [own, { active }] = [this.#own(), this];
      const isLoaded = active.isOwn && active.bytes === own.bytes;
      if (this.#other || this.inWorkout || (isLoaded && active.id === own.id)) return;
      if (!isLoaded) await this.#load(choiceOf(own));
      this.#announce(own);
    });
  }

  async #load(choice: ModelChoice): Promise<void> {
    await this.#recognizer.load(choice);
    this.#options = { ...this.#options, allow: null, view: null };
  }

  #announce(active: Active): void {
    this.active = active;
    this.inWorkout = false;
    this.changed.send();
    this.retuned.send();
  }
}
