import { create, find, rowButton, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { KeptModels } from "../share/kept.js";
import { counted, quoted, titleOf } from "../words.js";
import { deleteForGood, setRemoved } from "./changes.js";
import type { Library } from "./library.js";
import { dateOf, labelOf, type Removable, takesOf } from "./project.js";

const removed = <Item extends Removable>(items: Item[]) => items.filter((item) => item.removed);
const idsOf = (items: Removable[]) => items.map(({ id }) => id);

/** Removes an action, a take or a camera, and offers to undo that. */
export function removeFromProject(library: Library, id: string, what: string): void {
  library.change(setRemoved(id, true));
  const undo = () => library.change(setRemoved(id, false));
  showNews(`Removed ${what}. It is kept on the Teach tab, under “Removed”.`, undo);
}

/** Lists all that has been removed, to bring back or to delete for good. */
export function offerBin(library: Library, kept: KeptModels): void {
  const bin = find("#bin", HTMLDetailsElement);
  const summary = find("summary", HTMLElement, bin);

  function row(title: string, bringBack: () => unknown): HTMLElement {
    const button = rowButton("Bring back", title, () => {
      summary.focus();
      return bringBack();
    });
    return create("li", "row joined", create("span", "", title), button);
  }

  function render(): void {
    const { project, stored } = library;
    const inProject = (id: string, title: string) =>
      row(title, () => library.change(setRemoved(id, false)));
    const rows = [
      ...removed(project.actions).map(({ id, label }) =>
        inProject(id, `${quoted(label)}, with ${counted(takesOf(project, id).length, "take")}`),
      ),
      ...removed(project.takes).map(({ id, action }) => {
        const title = quoted(titleOf(labelOf(project, action)));
        return inProject(id, `A take of ${title}, ${dateOf(id).toLocaleString()}`);
      }),
      ...removed(project.cameras).map(({ id, label }) => inProject(id, `Camera ${quoted(label)}`)),
      ...removed(stored).map((one) =>
        row(`Project ${quoted(one.name)}`, () => library.bringBack(one)),
      ),
      ...removed(kept.all).map((one) =>
        row(`Model ${quoted(one.name)}`, () => kept.setRemoved(one, false)),
      ),
    ];
    bin.hidden = rows.length === 0;
    setText(summary, `Removed (${rows.length})`);
    find("ul", HTMLElement, bin).replaceChildren(...rows);
  }
  library.changed.follow(render);
  kept.changed.listen(render);

  find("#empty-bin", HTMLButtonElement).onclick = async () => {
    const { project, stored } = library;
    const parts = removed<Removable>([...project.actions, ...project.takes, ...project.cameras]);
    const models = removed(kept.all);
    if (!confirm("Delete all that is listed here for good?")) return;
    showNews("");
    if (parts.length > 0) library.change(deleteForGood(idsOf(parts)));
    await Promise.all([library.deleteRemoved(idsOf(removed(stored))), kept.delete(idsOf(models))]);
  };
}
