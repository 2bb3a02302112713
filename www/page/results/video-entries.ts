import type { ActionEndEvent, CreateOptions } from "kinelet";
import { create, find, setProgress } from "../dom.js";
import { attempt } from "../messages.js";
import type { Models } from "../models.js";
import { onDemand } from "../plain-words.js";
import { type ClosedSpan, spanOf } from "../teach/span.js";
import { withVideo } from "../video/open.js";
import { scan } from "../video/scan.js";
import { cutTake } from "../video/takes.js";
import type { Stage } from "../watch/stage.js";
import { clockOf, NONE } from "../words.js";
import { detailOf, MISSED_MS } from "./entries.js";
import type { Entry, Timeline } from "./timeline.js";

/** A slider changes the options many times in a row. */
const SETTLE_MS = 250;

interface Found extends Entry {
  span: ClosedSpan;
}

const isSameSetup = ({ model, ...one }: CreateOptions, { model: other, ...rest }: CreateOptions) =>
  model === other && JSON.stringify(one) === JSON.stringify(rest);

/** Lists an opened video's actions and marks them along it. They are found anew when the model changes. */
export function listVideoActions(stage: Stage, models: Models, timeline: Timeline): void {
  const { video } = stage;
  const marks = find("#marks", HTMLElement);
  const progress = find("#scanning", HTMLElement);
  const saving = find("#save-table", HTMLFormElement);
  let found: Found[] = [];
  /** What the latest scan has found. */
  let events: ActionEndEvent[] = [];
  let scanned: { file: Blob; setup: CreateOptions; run: AbortController } | undefined;
  let timer = 0;

  function add(
    file: Blob,
    span: ClosedSpan,
    entry: Pick<Entry, "key" | "detail">,
    isOnePerson = true,
  ) {
    const show = () => Object.assign(video, { currentTime: Math.max(0, span.from) / 1000 });
    const added = {
      ...entry,
      span,
      show,
      cut: isOnePerson ? () => cutTake(file, span) : undefined,
    };
    found = [...found, added].sort((one, other) => one.span.from - other.span.from);
    timeline.show(found);
    return added;
  }

  function mark({ label, start, end }: ActionEndEvent, duration: number, entry: Entry): void {
    const element = create("span", "", label);
    element.title = label;
    element.style.left = `${(100 * start) / duration}%`;
    element.style.width = `${(100 * (end - start)) / duration}%`;
    element.onclick = () => timeline.pick(entry);
    marks.append(element);
  }

  async function scanFile(file: Blob, setup: CreateOptions, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    found = [];
    events = [];
    marks.replaceChildren();
    timeline.show(found);
    progress.hidden = false;
    const bar = find("progress", HTMLProgressElement, progress);
    const scanning = withVideo(file, (reader) =>
      scan(reader, setup, {
        signal,
        onFrame: ({ at }) => setProgress(bar, at / reader.duration),
        onAction(event) {
          events.push(event);
          const detail = detailOf(event, clockOf(event.start));
          const entry = add(
            file,
            spanOf(event),
            { key: models.keyOf(event.label), detail },
            !event.person,
          );
          mark(event, reader.duration, entry);
        },
      }),
    );
    try {
      await scanning;
      saving.hidden = false;
    } catch (error) {
      // The player reports a file that it cannot play, and closes it.
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) progress.hidden = true;
    }
  }

  function update(): void {
    const [{ file }, { setup }] = [stage, models];
    if (file && file === scanned?.file && isSameSetup(setup, scanned.setup)) return;
    scanned?.run.abort();
    clearTimeout(timer);
    if (file !== scanned?.file) {
      found = [];
      marks.replaceChildren();
    }
    progress.hidden = !file;
    saving.hidden = true;
    scanned = file && { file, setup, run: new AbortController() };
    if (!scanned) return;
    const { file: opened, run } = scanned;
    timer = setTimeout(() => attempt(() => scanFile(opened, setup, run.signal)), SETTLE_MS);
  }
  for (const signal of [stage.changed, models.retuned]) signal.listen(update);

  saving.onsubmit = (event) => {
    event.preventDefault();
    if (!scanned) return;
    const [{ file, setup }, rows] = [scanned, events];
    const format = find("#table-format", HTMLSelectElement).value;
    return attempt(async () => {
      const { saveTable } = await onDemand(import("./table.js"));
      await saveTable(file, rows, (setup.people ?? 1) > 1, format);
    });
  };
  video.addEventListener("timeupdate", () => {
    const latest = found.findLast(({ span }) => span.from <= 1000 * video.currentTime);
    if (stage.file && latest !== timeline.selected) timeline.suggest(latest);
  });
  find("#missed", HTMLButtonElement).addEventListener("click", () => {
    if (!stage.file) return;
    video.pause();
    const to = 1000 * video.currentTime;
    const detail = `${clockOf(to - MISSED_MS)} to ${clockOf(to)}`;
    timeline.pick(add(stage.file, { from: to - MISSED_MS, to }, { key: NONE, detail }));
  });
}
