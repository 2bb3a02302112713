// Drawing the page again costs several times as much as recognising a frame, so it is done seldom.
import type { FrameEvent, Recognizer } from "kinelet";

const PANEL_MS = 250;

type Listener = (frame: FrameEvent) => void;

/** Results change only at the pipeline's ticks, which are the frames that have a reading. */
export function onTick(recognizer: Recognizer, listener: Listener): void {
  let isTick = false;
  recognizer.on("reading", () => {
    isTick = true;
  });
  recognizer.on("frame", (frame) => {
    if (isTick && !document.hidden) listener(frame);
    isTick = false;
  });
}

/** A few times a second, and as soon as an action begins or ends. */
export function atPanelPace(recognizer: Recognizer, listener: Listener): void {
  let last: FrameEvent | undefined;
  onTick(recognizer, (frame) => {
    if (last?.current === frame.current && Math.abs(frame.at - last.at) < PANEL_MS) return;
    last = frame;
    listener(frame);
  });
}
