import type { Recognizer, Scores } from "kinelet";
import { find, fromTemplate, setText } from "../dom.js";
import type { Models } from "../models.js";
import { atPanelPace } from "../watch/pace.js";
import type { Stage } from "../watch/stage.js";
import { NONE } from "../words.js";
import { inListOrder } from "./order.js";
import type { Ticks } from "./ticks.js";

const NONE_IS = "Stillness, or a movement it does not know.";

/** A row for each action: whether it may fire, its score, and how to do it. */
export function showScores(
  recognizer: Recognizer,
  stage: Stage,
  models: Models,
  ticks: Ticks,
): void {
  const list = find("#scores", HTMLElement);
  let rows: ReturnType<typeof createRow>[] = [];

  function update(scores: Scores, current: string | null): void {
    for (const { label, element, bar, percent } of rows) {
      // A frame may still come from the model before this one.
      const score = Object.hasOwn(scores, label) ? (scores[label] as number) : 0;
      const whole = Math.round(100 * score);
      // Even the same value would have the page laid out again.
      if (bar.value !== whole / 100) bar.value = whole / 100;
      setText(percent, `${whole}%`);
      element.classList.toggle("active", label === current);
    }
  }

  models.changed.follow(() => {
    rows = [...inListOrder(recognizer.actions), NONE].map((label) => {
      const row = createRow(label, label === NONE ? NONE_IS : recognizer.instructions.get(label));
      if (label === NONE) row.allowed.remove();
      row.allowed.checked = ticks.allowed.includes(label);
      row.allowed.onchange = () => ticks.set(label, row.allowed.checked);
      return row;
    });
    list.replaceChildren(...rows.map((row) => row.element));
  });
  atPanelPace(recognizer, ({ scores, current }) => update(scores, current));
  stage.changed.listen(() => update({}, null));
}

function createRow(label: string, instruction = "") {
  const element = fromTemplate("#score-row");
  const bar = find("meter", HTMLMeterElement, element);
  const allowed = find("input", HTMLInputElement, element);
  bar.ariaLabel = `${label} score`;
  allowed.ariaLabel = `Recognise ${label}`;
  setText(find(".name", HTMLElement, element), label);
  setText(find(".how", HTMLElement, element), instruction);
  return { label, element, bar, allowed, percent: find(".percent", HTMLElement, element) };
}
