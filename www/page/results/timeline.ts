import type { Recognizer, Take } from "kinelet";
import { create, find, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import type { Library } from "../project/library.js";
import { hasTaughtAction, removeAction, removeTakes } from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import type { Prompter } from "../teach/prompter.js";
import { spanOf } from "../teach/span.js";
import type { Stage } from "../watch/stage.js";
import { counted, NONE, quoted, titleOf } from "../words.js";
import { inListOrder } from "./order.js";

const MAX_ENTRIES = 20;
/** How far back "It missed one" reaches. */
const MISSED_MS = 5000;

interface Entry {
  label: string;
  button: HTMLButtonElement;
  /** Held in memory, and stored only if the entry is corrected. */
  take: Take | undefined;
}

interface Parts {
  recognizer: Recognizer;
  stage: Stage;
  models: Models;
  library: Library;
  prompter: Prompter;
}

/** The actions that have ended, latest first. One click corrects an entry and makes it a take. */
export function showTimeline({ recognizer, stage, models, library, prompter }: Parts): void {
  const list = find("#events", HTMLElement);
  const correction = find("#correction", HTMLElement);
  const question = find("#correction-question", HTMLElement);
  const missedButton = find("#missed", HTMLButtonElement);
  const entries: Entry[] = [];
  let selected: Entry | undefined;
  let now = 0;
  /** Actions that began while takes were being recorded are not results. */
  let directedUntil = -Infinity;
  const isCorrectable = () => !models.isShared && !isShown("workout");

  function add(label: string, detail: string, take: Take | undefined): Entry {
    const time = new Date().toLocaleTimeString();
    const name = create("b", "", label === NONE ? "missed" : label);
    const button = create("button", "event", name, create("small", "", `${detail} · ${time}`));
    const entry = { label, button, take };
    button.onclick = () => select(entry);
    button.ariaPressed = "false";
    entries.unshift(entry);
    list.prepend(create("li", "", button));
    for (const old of entries.splice(MAX_ENTRIES)) old.button.parentElement?.remove();
    find("#timeline-empty", HTMLElement).hidden = true;
    return entry;
  }

  function select(entry: Entry | undefined): void {
    selected = entry;
    for (const other of entries) other.button.ariaPressed = `${other === entry}`;
    correction.hidden = !entry?.take || !isCorrectable();
    if (!entry) return;
    setText(question, entry.label === NONE ? "It was:" : `Not ${quoted(entry.label)}? It was:`);
    const labels = new Set([NONE, ...library.project.actions, ...inListOrder(recognizer.actions)]);
    labels.delete(entry.label);
    const chips = [...labels].map((label) => {
      const chip = create("button", "small chip", label === NONE ? "nothing" : label);
      chip.onclick = () => correct(entry, label);
      return chip;
    });
    correction.replaceChildren(question, ...chips);
  }

  async function correct(entry: Entry, label: string): Promise<void> {
    const { take: bytes, button } = entry;
    if (!bytes) return;
    const before = library.project;
    const take = library.addTake(label, bytes);
    // A correction of the built-in model must not replace it.
    const wasBuiltIn = !hasTaughtAction(before) && !before.keepDefaults;
    if (wasBuiltIn) library.change((project) => Object.assign(project, { keepDefaults: true }));
    const mark = (take: Take | undefined) => {
      entry.take = take;
      button.classList.toggle("corrected", !take);
      select(entry);
    };
    mark(undefined);
    button.focus();
    showNews(`Added it to ${quoted(titleOf(label))} as a take.`, () => {
      const isNew = !before.actions.includes(label);
      library.change(isNew ? removeAction(label, [take]) : removeTakes([take]));
      if (wasBuiltIn) library.change((project) => Object.assign(project, { keepDefaults: false }));
      mark(bytes);
    });
  }

  recognizer.on("frame", ({ at }) => {
    now = at;
    if (prompter.busy) directedUntil = at;
  });
  recognizer.on("actionend", async (event) => {
    const { label, count, start, person } = event;
    if (prompter.busy || start < directedUntil) return;
    // There is none if the source has just stopped, and a take shows the main person only.
    const take = person ? undefined : await recognizer.take(spanOf(event)).catch(() => undefined);
    const entry = add(
      label,
      `${person ? `person ${person} · ` : ""}${counted(count, "time")}`,
      take,
    );
    // The choices must not change under a hand that is about to pick one.
    const isChoosing = correction.matches(":focus-within") || isHovered(correction);
    if (!isChoosing) select(entry);
  });
  missedButton.onclick = async () => {
    const take = await recognizer.take({ from: now - MISSED_MS });
    select(add(NONE, `last ${MISSED_MS / 1000} s`, take));
    correction.querySelector("button")?.focus();
  };

  function update(): void {
    missedButton.hidden = !stage.showing || !isCorrectable();
    select(selected);
  }
  models.changed.listen(update);
  tabChanged.listen(update);
  stage.changed.listen(() => {
    if (stage.showing) directedUntil = -Infinity;
    update();
  });
}

/** On a touch screen, `:hover` stays on whatever was last touched. */
function isHovered(element: Element): boolean {
  return matchMedia("(hover: hover)").matches && element.matches(":hover");
}
