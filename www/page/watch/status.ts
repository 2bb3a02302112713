import type { Hint, Recognizer } from "kinelet";
import { find, setText } from "../dom.js";
import type { Models } from "../models.js";
import { quoted } from "../words.js";
import type { Stage } from "./stage.js";

const ADVICE: Record<Hint, string> = {
  "too-dark": "Too dark. Turn on a light, or face a window.",
  "too-close": "Too close. Move back until your arms fit in the picture.",
};
/** The time a frame takes is a mean over this many, because the work comes in bursts. */
const TIMED_FRAMES = 60;

/** The words on the picture: the invitation, the action, advice and timing. */
export function showStatus(recognizer: Recognizer, stage: Stage, models: Models): void {
  const current = find("#current", HTMLElement);
  const repetitions = find("#count", HTMLElement);
  const hint = find("#hint", HTMLElement);
  const timing = find("#timing", HTMLElement);
  let durations: number[] = [];

  function showCurrent(action: string | null, count = 0): void {
    setText(repetitions, action !== null && count > 1 ? `×${count}` : "");
    setText(current, action ?? (stage.showing ? "none" : ""));
    current.classList.toggle("active", action !== null);
  }

  stage.changed.listen(() => {
    showCurrent(null);
    setText(hint, "");
    setText(timing, "");
    durations = [];
  });
  models.changed.listen(() => {
    const [first = ""] = recognizer.actions;
    const canWave = recognizer.actions.includes("wave");
    const invitation = canWave ? "Wave at your camera" : `Show your camera ${quoted(first)}`;
    setText(find("#invitation", HTMLElement), invitation);
  });
  recognizer.on("frame", (frame) => {
    showCurrent(frame.current, frame.count);
    setText(hint, frame.hint ? ADVICE[frame.hint] : "");
    if (durations.push(frame.duration) < TIMED_FRAMES) return;
    const mean = durations.reduce((sum, duration) => sum + duration) / TIMED_FRAMES;
    setText(timing, `${mean.toFixed(2)} ms a frame`);
    durations = [];
  });
}
