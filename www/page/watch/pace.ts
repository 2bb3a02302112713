// Results change only at the pipeline's ticks, so the page need not draw every frame. It draws the
// picture at ticks and the slower panels between them, so that no one frame pays for both.
import type { FrameEvent, Recognizer } from "kinelet";

const PANEL_MS = 120;

type Listener = (frame: FrameEvent) => void;

export function onTick(recognizer: Recognizer, listener: Listener): void {
  onFrame(recognizer, (frame, isTick) => isTick && listener(frame));
}

export function betweenTicks(recognizer: Recognizer, listener: Listener): void {
  let last = -Infinity;
  onFrame(recognizer, (frame, isTick) => {
    // Every frame of a slow camera is a tick.
    if (Math.abs(frame.at - last) < (isTick ? 2 : 1) * PANEL_MS) return;
    last = frame.at;
    listener(frame);
  });
}

function onFrame(recognizer: Recognizer, listener: (frame: FrameEvent, isTick: boolean) => void) {
  let isTick = false;
  recognizer.on("reading", () => {
    isTick = true;
  });
  recognizer.on("frame", (frame) => {
    if (!document.hidden) listener(frame, isTick);
    isTick = false;
  });
}
