import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import type { Models } from "../models.js";

/** The choice among a model's camera views, if it has several. */
export function offerViews(recognizer: Recognizer, models: Models): void {
  const choice = find("#view-choice", HTMLSelectElement);
  models.changed.follow(() => {
    choice.replaceChildren(...recognizer.views.map((name) => new Option(name, name)));
    find("#view", HTMLElement).hidden = recognizer.views.length < 2;
  });
  choice.onchange = () => recognizer.configure({ view: choice.value });
}

export function viewInUse(): string {
  return find("#view-choice", HTMLSelectElement).value;
}
