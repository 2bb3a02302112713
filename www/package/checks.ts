import type { Pixels } from "./api.js";

export function checkObject(name: string, options: unknown, example = "{ model: url }"): void {
  if (Object.prototype.toString.call(options) === "[object Object]") return;
  throw new TypeError(`${name} takes an object, such as ${example}.`);
}

/** Checks the types that the wasm cannot. It checks the values. */
export function checkPixels(frame: Pixels): void {
  if (!ArrayBuffer.isView(frame?.data) || frame.data.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError("push takes { data, width, height }, with data an array of bytes.");
  }
  if (typeof (frame.format ?? "") !== "string") {
    throw new TypeError('Give the frame\'s format as text, such as "I420".');
  }
}

export function checkTime(timestampMs: number): void {
  if (Number.isFinite(timestampMs)) return;
  throw new TypeError("push needs the frame's time in milliseconds as its second argument.");
}
