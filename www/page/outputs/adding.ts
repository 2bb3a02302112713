import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import { showProblem } from "../messages.js";
import type { Models } from "../models.js";
import { newId, present, tidyLabel } from "../project/project.js";
import { inListOrder } from "../results/order.js";
import { SOUNDS } from "../sounds.js";
import { type Kind, MAX_OUTPUTS, MAX_TEXT, textFault } from "./output.js";
import type { Outputs } from "./outputs.js";

const FIELDS: Record<Kind, { ariaLabel?: string; placeholder?: string }> = {
  sound: {},
  speech: { ariaLabel: "Words", placeholder: "The words, or else the action’s name" },
  webhook: { ariaLabel: "Address", placeholder: "https://…" },
  serial: { ariaLabel: "Line", placeholder: "The line, or else the action’s name" },
};

/** The form that adds an output. */
export function offerAdding(recognizer: Recognizer, models: Models, outputs: Outputs): void {
  const action = find("#output-action", HTMLSelectElement);
  const kindChoice = find("#output-kind", HTMLSelectElement);
  const sound = find("#output-sound", HTMLSelectElement);
  const field = find("#output-text", HTMLInputElement);
  const kind = () => kindChoice.value as Kind;
  field.maxLength = MAX_TEXT;
  sound.append(...[...SOUNDS.keys()].map((name) => new Option(name)));

  models.changed.follow(() => {
    const chosen = action.value;
    action.replaceChildren(
      ...inListOrder(recognizer.actions).map(
        (label) => new Option(label, label, false, label === chosen),
      ),
    );
  });
  kindChoice.onchange = () => {
    sound.hidden = kind() !== "sound";
    Object.assign(field, { hidden: !sound.hidden, ...FIELDS[kind()] });
    field.setCustomValidity("");
  };
  field.oninput = () => field.setCustomValidity("");
  find("#add-output", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const text = kind() === "sound" ? sound.value : tidyLabel(field.value) || action.value;
    field.setCustomValidity(textFault(kind(), text) ?? "");
    if (!field.reportValidity()) return;
    if (present(outputs.all).length >= MAX_OUTPUTS)
      return showProblem(`There can be ${MAX_OUTPUTS} outputs. Remove some.`);
    field.value = "";
    return outputs.put({
      id: newId(),
      action: models.keyOf(action.value),
      kind: kind(),
      text,
      agreed: true,
    });
  };
}
