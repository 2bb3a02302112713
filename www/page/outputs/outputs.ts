import type { Models } from "../models.js";
import type { Library } from "../project/library.js";
import { labelOf, present } from "../project/project.js";
import type { KeptModels } from "../share/kept.js";
import { Signal } from "../signal.js";
import { type Output, type Written, withOutput, write } from "./output.js";

/** The outputs of the model in use. They are kept with its project, or with it if it is someone else's. */
export class Outputs {
  readonly changed = new Signal();
  readonly #models: Models;
  readonly #library: Library;
  readonly #kept: KeptModels;

  constructor(models: Models, library: Library, kept: KeptModels) {
    this.#models = models;
    this.#library = library;
    this.#kept = kept;
    for (const signal of [models.changed, library.changed, kept.changed]) {
      signal.listen(() => this.changed.send());
    }
  }

  /** The removed ones too. */
  get all(): Output[] {
    return this.#owner()?.outputs ?? [];
  }

  /** Those that go in the link: none that is removed, or whose action the model lacks. */
  get written(): Written[] {
    const usable = present(this.all).filter(({ action }) => this.#models.actionOf(action));
    return write(usable, (key) => this.labelOf(key));
  }

  labelOf(key: string): string {
    return this.#models.actionOf(key) ?? labelOf(this.#library.project, key);
  }

  async put(...changed: Output[]): Promise<void> {
    const updated = (outputs: Output[] = []) => changed.reduce(withOutput, outputs);
    const owner = this.#owner();
    if (!owner) return;
    if ("takes" in owner) {
      this.#library.change((project) => {
        project.outputs = updated(project.outputs);
      });
    } else if (!(await this.#kept.put({ ...owner, outputs: updated(owner.outputs) }))) {
      throw new Error("The browser did not store the outputs, so a reload forgets the change.");
    }
  }

  #owner() {
    const { id, isOwn } = this.#models.active;
    return [...(isOwn ? [this.#library.project] : this.#kept.all)].find((one) => one.id === id);
  }
}
