import { createRecognizer, type Take } from "kinelet";
import type { ClosedSpan } from "../teach/span.js";
import { withVideo } from "./open.js";
import type { VideoReader } from "./reader.js";

const MAX_SECONDS = 10;

/** Cuts part of a video file as a take, or all of it. */
export function cutTake(file: Blob, span?: ClosedSpan, signal?: AbortSignal): Promise<Take> {
  return withVideo(file, (video) => {
    if (!span && video.duration > 1000 * (MAX_SECONDS + 0.5)) {
      throw new Error(`a take is at most ${MAX_SECONDS} seconds. Trim the video to one movement`);
    }
    return cutFrom(video, span ?? { from: 0, to: Infinity }, signal);
  });
}

/** Of a longer span, the take is the end. */
export async function cutFrom(video: VideoReader, span: ClosedSpan, signal?: AbortSignal) {
  const recognizer = await createRecognizer({ record: true });
  const from = Math.max(span.from, Math.min(span.to, video.duration) - 1000 * MAX_SECONDS);
  try {
    for await (const { image, at } of video.frames({ from, to: span.to })) {
      signal?.throwIfAborted();
      recognizer.push(image, at);
    }
    return await recognizer.take();
  } finally {
    recognizer.dispose();
  }
}
