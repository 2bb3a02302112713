import type { Recognizer } from "kinelet";
import type { Models } from "../models.js";
import { recall, remember } from "../preferences.js";
import { Signal } from "../signal.js";

/** Which actions may fire. Each project, and each model of someone else's, has its own. */
export class Ticks {
  /** Sent when `allowed` changes, as it does with the model. */
  readonly changed = new Signal();
  allowed: string[];
  readonly #recognizer: Recognizer;
  readonly #models: Models;

  constructor(recognizer: Recognizer, models: Models) {
    this.#recognizer = recognizer;
    this.#models = models;
    this.allowed = [...recognizer.actions];
    models.changed.listen(() => this.#apply());
  }

  set(label: string, isTicked: boolean): void {
    const others = this.#unticked().filter((key) => this.#models.actionOf(key) !== label);
    const keys = isTicked ? others : [...others, this.#models.keyOf(label)];
    remember(`unticked ${this.#models.active.id}`, keys);
    this.#apply();
  }

  #unticked(): string[] {
    return recall(`unticked ${this.#models.active.id}`, []);
  }

  #apply(): void {
    const unticked = this.#unticked().map((key) => this.#models.actionOf(key));
    this.allowed = this.#recognizer.actions.filter((label) => !unticked.includes(label));
    this.#models.configure({ allow: this.allowed });
    this.changed.send();
  }
}
