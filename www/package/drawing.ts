import type { Picture } from "#wasm";
import type { Drawable } from "./api.js";

export const CORS_REMEDY =
  "If it is from another origin, it needs CORS and the crossorigin attribute.";

/** By name, since most are missing outside a page, and one from an iframe has another class. */
const DRAWABLE = /^\[object (VideoFrame|ImageBitmap|OffscreenCanvas|HTML(Canvas|Video)Element)]$/;

export function isDrawable(frame: unknown): frame is Drawable {
  return DRAWABLE.test(Object.prototype.toString.call(frame));
}

export function draw(picture: Picture, image: Drawable): void {
  const [width, height] = sizeOf(image);
  if (!width || !height) throw new Error("The frame has no picture: it is closed, or not loaded.");
  try {
    picture.draw(image, width, height);
  } catch (cause) {
    if ((cause as Error).name !== "SecurityError") throw cause;
    throw new Error(`The frame's pixels cannot be read. ${CORS_REMEDY}`, { cause });
  }
}

function sizeOf(image: Drawable): [number, number] {
  if ("displayWidth" in image) return [image.displayWidth, image.displayHeight];
  if (!("videoWidth" in image)) return [image.width, image.height];
  const hasPicture = image.readyState >= image.HAVE_CURRENT_DATA;
  return hasPicture ? [image.videoWidth, image.videoHeight] : [0, 0];
}
