import type { Recognizer, Scores } from "kinelet";
import { find, setText } from "./dom.js";
import { INSTRUCTIONS } from "./instructions.js";
import type { Stage } from "./stage.js";

/** A row for each action: whether it may fire, its score, and how to do it. */
export function showScores(recognizer: Recognizer, stage: Stage): void {
  const actionRows = inListOrder(recognizer.actions).map(createRow);
  const noneRow = createRow("none");
  noneRow.allowed.remove();
  const rows = [...actionRows, noneRow];

  const list = find("#scores", HTMLElement);
  list.replaceChildren(...rows.map((row) => row.element));
  list.onchange = () => {
    const allowed = actionRows.filter((row) => row.allowed.checked);
    recognizer.configure({ allow: allowed.map((row) => row.label) });
  };

  function update(scores: Scores | null, current: string | null): void {
    for (const { label, element, bar, percent } of rows) {
      const score = scores?.[label] ?? 0;
      bar.value = score;
      setText(percent, `${Math.round(100 * score)}%`);
      element.classList.toggle("active", label === current);
    }
  }
  recognizer.on("frame", ({ scores, current }) => update(scores, current));
  stage.onChange(() => update(null, null));
}

/** The easiest actions come first, whatever the model's own order. */
function inListOrder(actions: readonly string[]): string[] {
  const described = [...INSTRUCTIONS.keys()].filter((label) => actions.includes(label));
  return [...new Set([...described, ...actions])];
}

function createRow(label: string) {
  const template = find("#score-row", HTMLTemplateElement);
  const element = find("li", HTMLElement, document.importNode(template.content, true));
  const bar = find("meter", HTMLMeterElement, element);
  const allowed = find("input", HTMLInputElement, element);
  bar.setAttribute("aria-label", `${label} score`);
  allowed.setAttribute("aria-label", `Recognise ${label}`);
  setText(find(".name", HTMLElement, element), label);
  setText(find(".how", HTMLElement, element), INSTRUCTIONS.get(label) ?? "");
  return { label, element, bar, allowed, percent: find(".percent", HTMLElement, element) };
}
