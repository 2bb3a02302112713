import type { Recognizer } from "kinelet";
import { create, find, setChildren, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import { addAction, editProject } from "../project/changes.js";
import {
  labelFault,
  NO_ACTION,
  newAction,
  present,
  presentTakes,
  tidyLabel,
} from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import { Task } from "../tasks.js";
import { counted, isSameName } from "../words.js";
import { confusions } from "./advice.js";
import { ActionCard, type CardParts } from "./card.js";
import type { Learner } from "./learner.js";

interface Parts extends CardParts {
  recognizer: Recognizer;
  models: Models;
  learner: Learner;
}

/** The Teach tab: a card for each action, and what the model makes of their takes. */
export function offerTeaching(parts: Parts): void {
  const { recognizer, models, learner, library, prompter } = parts;
  const keepDefaults = find("#keep-defaults", HTMLInputElement);
  const newName = find("#action-name", HTMLInputElement);
  let cards: ActionCard[] = [];
  let projectId = library.project.id;
  let learning: Task | undefined;

  const cardOf = (id: string) => cards.find((card) => card.action.id === id);

  function status(isTaught: boolean): string {
    if (!models.active.isOwn) return "Your own model takes over as soon as you teach.";
    if (learner.busy) return "Learning…";
    const takes = counted(presentTakes(library.project).length, "take");
    return isTaught ? `Learnt from ${takes}. Try it now.` : "";
  }

  function render(): void {
    const { project } = library;
    if (project.id !== projectId) {
      projectId = project.id;
      prompter.cancel();
      cards = [];
      // Its undo belongs to the project that was left.
      showNews("");
    }
    if (learner.busy && !isShown("teach")) {
      learning ??= new Task("Learning your actions…");
    } else {
      learning?.end();
      learning = undefined;
    }
    if (!isShown("teach")) return;

    const [actions, takes] = [present(project.actions), presentTakes(project)];
    const isEmpty = actions.length + takes.length === 0;
    // Those of an earlier lesson may name actions that have changed since.
    const reviews = learner.busy ? undefined : learner.learnt.reviews;
    find("#teach-intro", HTMLElement).hidden = !isEmpty;
    find("#add-action button", HTMLButtonElement).classList.toggle("primary", isEmpty);
    cards = [...actions, NO_ACTION].map((action) => {
      const card = cardOf(action.id) ?? new ActionCard(action, parts);
      card.render(action, reviews);
      return card;
    });
    const elements = cards.map(({ element }) => element);
    setChildren(find("#actions", HTMLElement), elements.slice(0, -1));
    setChildren(find("#others", HTMLElement), takes.length > 0 ? elements.slice(-1) : []);
    keepDefaults.checked = project.keepDefaults;

    const isTaught = models.active.isOwn && models.active.link !== undefined;
    setText(find("#learning", HTMLElement), status(isTaught));
    find("#to-share", HTMLElement).hidden = !isTaught;
    const items = confusions(project, reviews).map((text) => create("li", "notice warning", text));
    find("#confusions", HTMLElement).replaceChildren(...items);
  }
  for (const signal of [library.changed, learner.changed, models.changed, tabChanged]) {
    signal.listen(render);
  }

  recognizer.on("frame", ({ current }) => {
    const lit = prompter.action === undefined && models.active.isOwn ? current : null;
    for (const { action, element } of cards) {
      element.classList.toggle("active", lit !== null && isSameName(action.label, lit));
    }
  });

  keepDefaults.onchange = () => library.change(editProject({ keepDefaults: keepDefaults.checked }));
  newName.oninput = () => newName.setCustomValidity("");
  find("#add-action", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const action = newAction(tidyLabel(newName.value));
    newName.setCustomValidity(labelFault(action.label, present(library.project.actions)) ?? "");
    if (!newName.reportValidity()) return;
    library.change(addAction(action));
    newName.value = "";
    cardOf(action.id)?.recordButton.focus();
  };
}
