import { create, find } from "../dom.js";
import { showProblem } from "../messages.js";
import type { Models } from "../models.js";
import { type AdaptedModel, deleteModel, readModels, writeModel } from "../project/database.js";
import { newId } from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import { quoted } from "../words.js";

/** The models that have been adapted in this browser. */
export class SavedModels {
  readonly #models: Models;

  constructor(models: Models) {
    this.#models = models;
    tabChanged.listen(() => isShown("cameras") && this.#render());
  }

  /** Stores a model, and uses it. */
  async add(name: string, bytes: Uint8Array): Promise<void> {
    const model = { id: newId(), name, bytes };
    await writeModel(model).catch(() =>
      showProblem("The browser did not store the new model. Download it from the Share tab."),
    );
    await Promise.all([this.#use(model), this.#render()]);
  }

  #use({ name, bytes }: AdaptedModel): Promise<void> {
    const notice = `You are using ${quoted(name)}.`;
    return this.#models.openShared({ kind: "file", name, bytes, notice });
  }

  async #render(): Promise<void> {
    const rows = (await readModels().catch(() => [])).map((model) => {
      const use = button("Use", model, () => this.#use(model));
      const remove = button("Delete", model, async () => {
        if (confirm(`Delete ${quoted(model.name)} for good?`)) await deleteModel(model.id);
        await this.#render();
      });
      return create("li", "row joined", create("span", "", model.name), use, remove);
    });
    find("#saved-models", HTMLElement).replaceChildren(...rows);
  }
}

function button(text: string, { name }: AdaptedModel, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(create("button", "small", text), { ariaLabel: `${text} ${name}`, onclick });
}
