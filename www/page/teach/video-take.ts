import { createRecognizer, type Take } from "kinelet";

const MAX_SECONDS = 10;
/** The rate at which a take keeps pictures. */
const RATE = 15;
/** Far more than a take keeps, and far less than a phone films. */
const MAX_SIDE = 640;
const UNPLAYABLE = "this browser cannot play it. Try an MP4 (H.264) or WebM video";

/** Steps through a video file, which unlike playing it drops no frame, and cuts it as one take. */
export async function takeFromVideo(file: File): Promise<Take> {
  const recognizer = await createRecognizer({ record: true });
  const video = Object.assign(document.createElement("video"), { muted: true, preload: "auto" });
  try {
    video.src = URL.createObjectURL(file);
    await next(video, "loadedmetadata");
    if (video.videoWidth === 0) throw new Error(UNPLAYABLE);
    // What a browser recorded states no duration, until a seek has found its end.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER);
    if (video.duration > MAX_SECONDS + 0.5) {
      throw new Error(`a take is at most ${MAX_SECONDS} seconds. Trim the video to one movement`);
    }

    const scale = Math.min(1, MAX_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const width = Math.ceil(scale * video.videoWidth);
    const height = Math.ceil(scale * video.videoHeight);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error(UNPLAYABLE);
    context.imageSmoothingQuality = "high";
    // A little past each tick, so that rounding never lands on the frame before.
    for (let tick = 0; (tick + 0.1) / RATE < video.duration; tick++) {
      await seek(video, (tick + 0.1) / RATE);
      context.drawImage(video, 0, 0, width, height);
      recognizer.push(context.getImageData(0, 0, width, height), (1000 * tick) / RATE);
    }
    return await recognizer.take();
  } finally {
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
    recognizer.dispose();
  }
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
