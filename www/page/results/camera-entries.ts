import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import type { Models } from "../models.js";
import { tabChanged } from "../tabs.js";
import type { Prompter } from "../teach/prompter.js";
import { spanOf } from "../teach/span.js";
import type { Stage } from "../watch/stage.js";
import { NONE } from "../words.js";
import { isCorrectable } from "./correction.js";
import { detailOf, MISSED_MS } from "./entries.js";
import type { Entry, Timeline } from "./timeline.js";

const MAX_ENTRIES = 20;

interface Parts {
  recognizer: Recognizer;
  stage: Stage;
  models: Models;
  prompter: Prompter;
  timeline: Timeline;
}

/** Lists the camera's actions as they end, latest first. Each holds its take in memory. */
export function listCameraActions({ recognizer, stage, models, prompter, timeline }: Parts): void {
  const missedButton = find("#missed", HTMLButtonElement);
  let entries: Entry[] = [];
  let now = 0;
  /** The last actions of a source end after it has stopped. */
  let wasFile = false;
  /** Actions that began while takes were being recorded are not results. */
  let directedUntil = -Infinity;
  const time = () => new Date().toLocaleTimeString();

  function add(entry: Entry): Entry {
    entries = [entry, ...entries].slice(0, MAX_ENTRIES);
    if (!stage.file) timeline.show(entries);
    return entry;
  }

  recognizer.on("frame", ({ at }) => {
    now = at;
    wasFile = stage.file !== undefined;
    if (prompter.action) directedUntil = at;
  });
  recognizer.on("actionend", async (event) => {
    if (wasFile || prompter.action || event.start < directedUntil) return;
    const key = models.keyOf(event.label);
    // There is none if the source has just stopped, and a take shows the main person only.
    const take = event.person
      ? undefined
      : await recognizer.take(spanOf(event)).catch(() => undefined);
    const entry = add({ key, detail: detailOf(event, time()), cut: take && (async () => take) });
    if (!stage.file) timeline.suggest(entry);
  });
  missedButton.addEventListener("click", async () => {
    if (!stage.showingCamera) return;
    const take = await recognizer.take({ from: now - MISSED_MS });
    const detail = `last ${MISSED_MS / 1000} s · ${time()}`;
    timeline.pick(add({ key: NONE, detail, cut: async () => take }));
  });

  function showButton(): void {
    missedButton.hidden = !stage.showing || !isCorrectable(models);
  }
  for (const signal of [stage.changed, models.changed, tabChanged]) signal.listen(showButton);
  let listedFile: Blob | undefined;
  stage.changed.listen(() => {
    if (stage.showing) directedUntil = -Infinity;
    if (stage.file !== listedFile) timeline.release();
    listedFile = stage.file;
    timeline.show(stage.file ? [] : entries);
  });
}
