import type { Recognizer } from "kinelet";
import { create, find, setChildren, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import { editProject, setRemoved } from "../project/changes.js";
import type { Library } from "../project/library.js";
import {
  actionNamed,
  hasTaughtAction,
  keyOf,
  labelOf,
  newAction,
  present,
  takesOf,
} from "../project/project.js";
import { isShown, tabChanged } from "../tabs.js";
import { Task } from "../tasks.js";
import { isSameName, NONE, quoted, titleOf } from "../words.js";
import { inListOrder } from "./order.js";
import type { Entry, Timeline } from "./timeline.js";

interface Parts {
  recognizer: Recognizer;
  models: Models;
  library: Library;
  timeline: Timeline;
}

export const isCorrectable = (models: Models) => models.active.isOwn && !isShown("workout");

/** One click says what the selected entry really was, and makes it a take of that. */
export function offerCorrection({ recognizer, models, library, timeline }: Parts): void {
  const correction = find("#correction", HTMLElement);
  const question = find("#correction-question", HTMLElement);
  /** The page starts with the built-in model. */
  const builtInActions = inListOrder(recognizer.actions);
  let chips = new Map<string, HTMLButtonElement>();

  function render(): void {
    const entry = timeline.selected;
    correction.hidden = !entry?.cut || Boolean(entry.corrected) || !isCorrectable(models);
    if (!entry) return;
    const { project } = library;
    const own = timeline.labelOf(entry);
    setText(question, own === NONE ? "It was:" : `Not ${quoted(own)}? It was:`);
    const builtIn = project.keepDefaults || !hasTaughtAction(project) ? builtInActions : [];
    const keys = [
      NONE,
      ...present(project.actions).map(({ id }) => id),
      ...builtIn.map((label) => keyOf(project, label)),
    ];
    const others = keys.filter((key) => !isSameName(labelOf(project, key), own));
    chips = new Map(others.map((key) => [key, chips.get(key) ?? create("button", "small chip")]));
    for (const [key, chip] of chips) {
      setText(chip, key === NONE ? "nothing" : labelOf(project, key));
      chip.onclick = () => correct(entry, key);
    }
    setChildren(correction, [question, ...chips.values()]);
  }

  async function correct(entry: Entry, key: string): Promise<void> {
    const mark = (corrected: boolean) => {
      entry.corrected = corrected;
      timeline.release();
    };
    find("#events [aria-pressed=true]", HTMLElement).focus({ preventScroll: true });
    mark(true);
    try {
      const task = new Task("Making the take…", { precious: true });
      const undo = await task.run(() => library.hold(() => keep(entry, key)));
      showNews(`Added it to ${quoted(titleOf(labelOf(library.project, key)))} as a take.`, () => {
        undo?.();
        mark(false);
      });
    } catch (error) {
      mark(false);
      throw error;
    }
  }

  /** Gives the function that undoes it. */
  async function keep({ cut }: Entry, key: string): Promise<(() => void) | undefined> {
    if (!cut) return undefined;
    const bytes = await cut();
    const before = library.project;
    const known = actionNamed(before, labelOf(before, key));
    const action = known ?? newAction(key);
    const take = library.addTake(action, bytes);
    // A correction of the built-in model must not replace it.
    const wasBuiltIn = !hasTaughtAction(before) && !before.keepDefaults;
    if (wasBuiltIn) library.change(editProject({ keepDefaults: true }));
    return () => {
      const isAlone = !known && takesOf(library.project, action.id).length === 1;
      library.change(setRemoved(isAlone ? action.id : take, true));
      if (wasBuiltIn) library.change(editProject({ keepDefaults: false }));
    };
  }

  for (const signal of [timeline.changed, models.changed, tabChanged]) signal.listen(render);
}
