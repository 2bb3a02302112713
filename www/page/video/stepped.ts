// Reads a video by seeking to each picture, which is slow, but works for all that the browser plays.
import { readingCanvas, UNPLAYABLE, type VideoReader } from "./reader.js";

/** The pipeline and a take keep 15 pictures a second. */
const STEP_MS = 1000 / 15;

export async function openStepped(file: Blob): Promise<VideoReader> {
  const video = Object.assign(document.createElement("video"), { muted: true, preload: "auto" });
  function close(): void {
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
  }
  try {
    video.src = URL.createObjectURL(file);
    await next(video, "loadedmetadata");
    if (video.videoWidth === 0) throw new Error(UNPLAYABLE);
    // What a browser recorded states no duration, until a seek has found its end.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER);
  } catch (error) {
    close();
    throw error;
  }
  const context = readingCanvas(video.videoWidth, video.videoHeight);
  const { width, height } = context.canvas;
  const duration = 1000 * video.duration;
  return {
    duration,
    async *frames({ from, to }) {
      const end = Math.min(to, duration - 0.1 * STEP_MS);
      for (let tick = Math.max(0, Math.ceil(from / STEP_MS)); tick * STEP_MS < end; tick++) {
        // A little past each tick, so that rounding never lands on the frame before.
        await seek(video, ((tick + 0.1) * STEP_MS) / 1000);
        context.drawImage(video, 0, 0, width, height);
        yield { image: context.getImageData(0, 0, width, height), at: tick * STEP_MS };
      }
    },
    close,
  };
}

function seek(video: HTMLVideoElement, seconds: number): Promise<unknown> {
  video.currentTime = seconds;
  return next(video, "seeked");
}

function next(video: HTMLVideoElement, type: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    video.addEventListener(type, resolve, { once: true });
    video.onerror = () => reject(new Error(UNPLAYABLE));
    if (video.error) reject(new Error(UNPLAYABLE));
  });
}
