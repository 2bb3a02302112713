import { create, find, rowButton } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import { dateOf, present } from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import { quoted } from "../words.js";
import type { KeptModel, KeptModels } from "./kept.js";
import type { Opener } from "./opener.js";

const WHEN = { dateStyle: "medium", timeStyle: "medium" } as const;

/** Lists the kept models: those with several cameras on the Cameras tab, the others on the Share tab. */
export function listKeptModels(kept: KeptModels, models: Models, opener: Opener): void {
  async function remove(model: KeptModel): Promise<void> {
    if (model.id === models.active.id) await opener.useOwn();
    await kept.setRemoved(model, true);
    const news = `Removed ${quoted(model.name)}. It is kept on the Teach tab, under “Removed”.`;
    showNews(news, () => kept.setRemoved(model, false));
  }

  function row(model: KeptModel): HTMLElement {
    const { id, name, actions } = model;
    const facts = [dateOf(id).toLocaleString(undefined, WHEN), actions.join(", ")].filter(Boolean);
    const title = create("span", "", name, create("small", "", facts.join(" · ")));
    const use =
      id === models.active.id
        ? create("b", "learning", "In use")
        : rowButton("Use", name, () => opener.useKept(model));
    return create(
      "li",
      "row joined",
      title,
      use,
      rowButton("Remove", name, () => remove(model)),
    );
  }

  function render(): void {
    const all = present(kept.all).sort((one, other) => (one.id < other.id ? 1 : -1));
    const rows = (cameras: boolean) => all.filter((one) => one.hasCameras === cameras).map(row);
    find("#saved-models", HTMLElement).replaceChildren(...rows(true));
    find("#opened-models", HTMLElement).replaceChildren(...rows(false));
  }
  kept.changed.follow(render);
  models.changed.listen(render);
  tabChanged.listen(() => ["cameras", "share", "teach"].some(isShown) && kept.read());
}
