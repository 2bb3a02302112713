import type { Adaptation } from "kinelet/teach";
import { find, setText } from "../dom.js";
import { clearProblem } from "../messages.js";
import type { Models } from "../models.js";
import { tidyLabel } from "../project/project.js";
import { viewInUse } from "../watch/view.js";
import { counted, quoted } from "../words.js";
import type { AdaptJob } from "./adapting.js";
import type { SavedModels } from "./saved-models.js";

/** Adapts the model in use, and tells whether the result has replaced it. */
export type Learn = (adapt: (job: AdaptJob) => Promise<Adaptation>) => Promise<boolean>;

/** What both ways of adding a camera share: its name, the progress and the outcome. */
export function learner(models: Models, saved: SavedModels): Learn {
  const name = find("#view-name", HTMLInputElement);
  const progress = find("#adapting progress", HTMLProgressElement);
  const outcome = find("#adapted", HTMLElement);
  name.oninput = () => name.setCustomValidity("");

  function setBusy(busy: boolean): void {
    find("#ways", HTMLFieldSetElement).disabled = busy;
    find("#adapting", HTMLElement).hidden = !busy;
  }

  function onProgress(share: number): void {
    if (share < 1) progress.value = share;
    else progress.removeAttribute("value");
    setText(outcome, share < 1 ? "Reading the videos…" : "Learning…");
  }

  return async (adapt) => {
    const views = { from: viewInUse(), to: tidyLabel(name.value) };
    const taken = views.to.toLowerCase() === views.from.toLowerCase();
    const fault = taken ? "That is the known camera’s name. Choose another." : "";
    name.setCustomValidity(views.to ? fault : "Give the new camera a name.");
    if (!name.reportValidity()) return false;

    const run = new AbortController();
    const { signal } = run;
    find("#adapting button", HTMLButtonElement).onclick = () => run.abort();
    const title = `${models.name} at ${views.to}`;
    clearProblem();
    setBusy(true);
    onProgress(1);
    let adaptation: Adaptation;
    try {
      adaptation = await adapt({ model: models.active, views, signal, onProgress });
      signal.throwIfAborted();
    } catch (error) {
      setText(outcome, "");
      if (signal.aborted) return false;
      throw error;
    } finally {
      setBusy(false);
    }
    setText(outcome, describe(adaptation, views.to));
    if (!adaptation.fellBack) await saved.add(title, adaptation.model);
    return !adaptation.fellBack;
  };
}

function describe({ pairs, before, after, fellBack }: Adaptation, view: string): string {
  const [was, is] = [before, after].map((share) => `${Math.round(100 * share)}%`);
  const test = `On movements held out, the new camera was right ${was} of the time before, and ${is} after.`;
  return fellBack
    ? `${test} That is worse, so the model is unchanged. Show both cameras more of each action.`
    : `Added ${quoted(view)} from ${counted(pairs, "pair")}. ${test}`;
}
