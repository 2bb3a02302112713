import { createRecognizer, type Take } from "kinelet";
import { framesOf } from "../video-frames.js";

const MAX_SECONDS = 10;

/** Cuts a whole video file as one take. */
export async function takeFromVideo(file: File): Promise<Take> {
  const recognizer = await createRecognizer({ record: true });
  try {
    for await (const { image, at, duration } of framesOf(file)) {
      if (duration > MAX_SECONDS + 0.5) {
        throw new Error(`a take is at most ${MAX_SECONDS} seconds. Trim the video to one movement`);
      }
      recognizer.push(image, at);
    }
    return await recognizer.take();
  } finally {
    recognizer.dispose();
  }
}
