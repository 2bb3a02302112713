import type { ActionEndEvent, Hint, Recognizer } from "kinelet";
import { find, setText } from "./dom.js";
import type { Stage } from "./stage.js";

const ADVICE: Record<Hint, string> = {
  "too-dark": "Too dark. Turn on a light, or face a window.",
  "too-close": "Too close. Move back until your arms fit in the picture.",
};
/** The time a frame takes is a mean over this many, because the work comes in bursts. */
const TIMED_FRAMES = 30;

const current = find("#current", HTMLElement);

/** The words around the picture: the action, the last one's count, advice and timing. */
export function showStatus(recognizer: Recognizer, stage: Stage): void {
  const last = find("#last", HTMLElement);
  const hint = find("#hint", HTMLElement);
  const timing = find("#timing", HTMLElement);
  let durations: number[] = [];

  function reset(): void {
    showCurrent(null, stage.showing ? "none" : "Ready");
    setText(hint, "");
    setText(timing, "");
    if (stage.showing) setText(last, "");
    durations = [];
  }
  reset();
  stage.onChange(reset);

  recognizer.on("actionend", (event) => setText(last, describe(event)));
  recognizer.on("frame", (frame) => {
    showCurrent(frame.current, "none");
    setText(hint, frame.hint ? ADVICE[frame.hint] : "");
    if (durations.push(frame.duration) < TIMED_FRAMES) return;
    const mean = durations.reduce((sum, duration) => sum + duration) / TIMED_FRAMES;
    setText(timing, `${mean.toFixed(2)} ms a frame`);
    durations = [];
  });
}

export function showUnavailable(): void {
  showCurrent(null, "Not loaded");
}

function showCurrent(action: string | null, otherwise: string): void {
  setText(current, action ?? otherwise);
  current.classList.toggle("active", action !== null);
}

function describe({ label, count }: ActionEndEvent): string {
  return `Last: ${label}, ${count} ${count === 1 ? "time" : "times"}`;
}
