import type { Recognizer } from "kinelet";
import type { Adaptation } from "kinelet/teach";
import { find, setText } from "../dom.js";
import { clearProblem } from "../messages.js";
import { choiceOf, type Models } from "../models.js";
import { addCamera, type Change } from "../project/changes.js";
import type { Library } from "../project/library.js";
import {
  FIRST_VIEW,
  type Footage,
  hasTaughtAction,
  newId,
  present,
  tidyLabel,
} from "../project/project.js";
import type { Opener } from "../share/opener.js";
import { Task } from "../tasks.js";
import { withTeacher } from "../teach/client.js";
import type { Learner } from "../teach/learner.js";
import type { Views } from "../watch/views.js";
import { counted, isSameName, quoted } from "../words.js";
import type { LabelledPair } from "./pairs.js";

export interface AddingParts {
  recognizer: Recognizer;
  models: Models;
  library: Library;
  learner: Learner;
  opener: Opener;
  views: Views;
}

/** Adapts the model in use, and tells whether it now has the camera. `device` is the new camera, if known. */
export type Add = (
  gather: (task: Task) => Promise<LabelledPair[]>,
  device?: string,
) => Promise<boolean>;

/** What both ways of adding a camera share: its name, the learning and the outcome. */
export function cameraAdder(parts: AddingParts): Add {
  const { recognizer, models, library, learner, opener, views } = parts;
  const name = find("#view-name", HTMLInputElement);
  const ways = find("#ways", HTMLFieldSetElement);
  const outcome = find("#adapted", HTMLElement);
  name.oninput = () => name.setCustomValidity("");

  function nameFault(label: string): string {
    const own = models.active.isOwn ? present(library.project.cameras) : [];
    const taken = [FIRST_VIEW, ...recognizer.views, ...own.map((camera) => camera.label)];
    if (!label) return "Give the new camera a name.";
    return taken.some((other) => isSameName(other, label))
      ? "That name is taken. Choose another."
      : "";
  }

  function inProject(label: string, from: string, pairs: LabelledPair[]): [Change, Footage] {
    const footage: Footage = new Map();
    function idOf(take: Uint8Array): string {
      const id = newId();
      footage.set(id, take);
      return id;
    }
    const stored = pairs.map(({ label, source, target }) => {
      return { action: models.keyOf(label), source: idOf(source), target: idOf(target) };
    });
    const camera = { id: newId(), label, from, pairs: stored };
    const change: Change = (project) => {
      // The pairs show built-in actions, so teaching must add to those.
      project.keepDefaults ||= !hasTaughtAction(project);
      addCamera(camera)(project);
    };
    return [change, footage];
  }

  return async (gather, device) => {
    const [from, to] = [views.inUse, tidyLabel(name.value)];
    name.setCustomValidity(nameFault(to));
    if (!name.reportValidity()) return false;

    const { active, name: modelName } = models;
    async function add(task: Task): Promise<boolean> {
      const pairs = await gather(task);
      task.say("Learning the new camera…");
      const result = await withTeacher((one) => one.adapt(choiceOf(active), pairs, { from, to }));
      task.signal.throwIfAborted();
      if (isGain(result)) {
        const id = active.isOwn ? active.id : newId();
        views.assignNew(id, { from, to }, device);
        if (active.isOwn)
          learner.addCamera(...inProject(to, from, pairs), active.bytes, result.model);
        else await opener.adopt({ id, name: `${modelName} at ${to}`, bytes: result.model });
      }
      setText(outcome, describe(result, to));
      return isGain(result);
    }

    clearProblem();
    setText(outcome, "");
    ways.disabled = true;
    const task = new Task("Adding the camera…", { cancellable: true, precious: true });
    const added = task.run(() => library.hold(() => add(task)));
    return Boolean(await added.finally(() => Object.assign(ways, { disabled: false })));
  };
}

const isGain = ({ before, after, fellBack }: Adaptation) =>
  !fellBack && (after > before || after === 1);

function describe(result: Adaptation, view: string): string {
  const [was, is] = [result.before, result.after].map((share) => `${Math.round(100 * share)}%`);
  const test = `On movements held out, the new camera was right ${was} of the time before, and ${is} after.`;
  if (!isGain(result)) {
    return `Nothing was added, since it did not help. ${test} Show both cameras more of each action.`;
  }
  const added = `Added ${quoted(view)} from ${counted(result.pairs, "pair")}.`;
  const { length } = result.unpaired;
  const rest = length > 0 ? ` No pair showed ${counted(length, "other action")}.` : "";
  return `${added} ${result.before === 1 ? "The model already named them all from there." : test}${rest}`;
}
