import { type ActionEndEvent, type CreateOptions, createRecognizer } from "kinelet";
import type { TimedImage, VideoReader } from "./reader.js";

interface Watcher {
  signal: AbortSignal;
  onAction(event: ActionEndEvent): void;
  /** It may keep the image, which has been pushed by then. */
  onFrame(frame: TimedImage): unknown;
}

/** Finds the actions in a whole video, as fast as it can be read. */
export async function scan(video: VideoReader, setup: CreateOptions, watcher: Watcher) {
  const recognizer = await createRecognizer(setup);
  try {
    recognizer.on("actionend", watcher.onAction);
    for await (const frame of video.frames({ from: 0, to: Infinity })) {
      watcher.signal.throwIfAborted();
      recognizer.push(frame.image, frame.at);
      await watcher.onFrame(frame);
    }
    watcher.signal.throwIfAborted();
    recognizer.flush();
  } finally {
    recognizer.dispose();
  }
}
