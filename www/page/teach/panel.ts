import type { Recognizer } from "kinelet";
import { create, find, setChildren, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import type { Library } from "../project/library.js";
import { addAction, labelFault, tidyLabel } from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import { counted, NONE } from "../words.js";
import { confusions } from "./advice.js";
import { ActionCard } from "./card.js";
import type { Prompter } from "./prompter.js";

interface Parts {
  recognizer: Recognizer;
  models: Models;
  library: Library;
  prompter: Prompter;
}

/** The Teach tab: a card for each action, and what the model makes of their takes. */
export function offerTeaching({ recognizer, models, library, prompter }: Parts): void {
  const keepDefaults = find("#keep-defaults", HTMLInputElement);
  const newName = find("#action-name", HTMLInputElement);
  let cards: ActionCard[] = [];
  let projectId = library.project.id;

  const cardOf = (label: string) => cards.find((card) => card.label === label);

  function render(): void {
    const { project } = library;
    if (project.id !== projectId) {
      projectId = project.id;
      prompter.cancel();
      cards = [];
      // Its undo belongs to the project that was left.
      showNews("");
    }
    if (!isShown("teach")) return;
    const isEmpty = project.actions.length + project.takes.length === 0;
    find("#teach-intro", HTMLElement).hidden = !isEmpty;
    find("#add-action button", HTMLButtonElement).classList.toggle("primary", isEmpty);
    const labels = [...project.actions, NONE];
    cards = labels.map((label) => cardOf(label) ?? new ActionCard(label, library, prompter));
    for (const card of cards) card.render(models.reviews);
    const elements = cards.map(({ element }) => element);
    setChildren(find("#actions", HTMLElement), elements.slice(0, -1));
    setChildren(find("#others", HTMLElement), project.takes.length > 0 ? elements.slice(-1) : []);
    keepDefaults.checked = project.keepDefaults;

    const isTaught = models.active.kind === "taught";
    const learnt = `Learnt from ${counted(project.takes.length, "take")}. Try it now.`;
    setText(find("#learning", HTMLElement), models.learning ? "Learning…" : isTaught ? learnt : "");
    find("#to-share", HTMLElement).hidden = !isTaught;
    const sentences = confusions(project, models.reviews);
    const items = sentences.map((sentence) => create("li", "notice warning", sentence));
    find("#confusions", HTMLElement).replaceChildren(...items);
  }
  for (const signal of [library.changed, models.progressed, models.changed, tabChanged]) {
    signal.listen(render);
  }
  tabChanged.listen(() => isShown("teach") && models.useOwn());

  recognizer.on("frame", ({ current }) => {
    const lit = prompter.busy ? null : current;
    for (const { label, element } of cards) element.classList.toggle("active", label === lit);
  });

  keepDefaults.onchange = () => {
    const { checked } = keepDefaults;
    library.change((project) => Object.assign(project, { keepDefaults: checked }));
  };
  newName.oninput = () => newName.setCustomValidity("");
  find("#add-action", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const label = tidyLabel(newName.value);
    newName.setCustomValidity(labelFault(label, library.project.actions) ?? "");
    if (!newName.reportValidity()) return;
    newName.value = "";
    library.change(addAction(label));
    cardOf(label)?.recordButton.focus();
  };
}
