/** The rate at which the pipeline and a take keep pictures. */
const RATE = 15;
/** Far more than they keep, and far less than a phone films. */
const MAX_SIDE = 640;
const UNPLAYABLE = "this browser cannot play it. Try an MP4 (H.264) or WebM video";

export interface SteppedFrame {
  image: ImageData;
  /** In milliseconds. */
  at: number;
  /** The whole video's length, in seconds. */
  duration: number;
}

/** Steps through a video file, which unlike playing it drops no frame. */
export async function* framesOf(file: File): AsyncGenerator<SteppedFrame> {
  const video = Object.assign(document.createElement("video"), { muted: true, preload: "auto" });
  try {
    video.src = URL.createObjectURL(file);
    await next(video, "loadedmetadata");
    if (video.videoWidth === 0) throw new Error(UNPLAYABLE);
    // What a browser recorded states no duration, until a seek has found its end.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER);

    const { duration } = video;
    const scale = Math.min(1, MAX_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const width = Math.ceil(scale * video.videoWidth);
    const height = Math.ceil(scale * video.videoHeight);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error(UNPLAYABLE);
    context.imageSmoothingQuality = "high";
    // A little past each tick, so that rounding never lands on the frame before.
    for (let tick = 0; (tick + 0.1) / RATE < duration; tick++) {
      await seek(video, (tick + 0.1) / RATE);
      context.drawImage(video, 0, 0, width, height);
      const image = context.getImageData(0, 0, width, height);
      yield { image, at: (1000 * tick) / RATE, duration };
    }
  } finally {
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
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
