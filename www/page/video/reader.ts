import type { Pixels } from "kinelet";
import type { ClosedSpan } from "../teach/span.js";

export const UNPLAYABLE = "this browser cannot play it. Try an MP4 (H.264) or WebM video";
/** Far more than the pipeline keeps, and far less than a phone films. */
const MAX_SIDE = 480;

export interface TimedImage {
  image: Pixels;
  /** In milliseconds. */
  at: number;
}

/** A video file that is read without playing it, so that no frame is dropped. */
export interface VideoReader {
  /** In milliseconds. */
  duration: number;
  frames(span: ClosedSpan): AsyncGenerator<TimedImage>;
  close(): void;
}

/** A canvas to read the frames of a video of this size through. */
export function readingCanvas(across: number, down: number): CanvasRenderingContext2D {
  const scale = Math.min(1, MAX_SIDE / Math.max(across, down));
  const [width, height] = [Math.ceil(scale * across), Math.ceil(scale * down)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(UNPLAYABLE);
  context.imageSmoothingQuality = "medium";
  return context;
}
