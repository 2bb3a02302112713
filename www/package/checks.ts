import type { Pixels } from "./api.js";

export function checkObject(name: string, options: unknown, example = "{ model: url }"): void {
  if (Object.prototype.toString.call(options) === "[object Object]") return;
  throw new TypeError(`${name} takes an object, such as ${example}.`);
}

/** A misspelt option would be ignored without a word. */
export function checkOptions(
  name: string,
  options: object,
  known: string[],
  example?: string,
): void {
  checkObject(name, options, example);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`There is no option "${unknown}". Use ${known.join(" or ")}.`);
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

/** The milliseconds between frames that can be meant: up to 500 frames a second, and a long stall. */
const STEPS = { least: 2, most: 4000 };
const PATIENCE = 10;

/** Checks the times of pushed frames. In another unit they would give no event, and no word. */
export class TimeCheck {
  #last: number | undefined;
  /** Steps that made no sense, until one does. */
  #odd = 0;

  check(timestampMs: number): void {
    if (!Number.isFinite(timestampMs)) {
      throw new TypeError("push needs the frame's time in milliseconds as its second argument.");
    }
    const step = timestampMs - (this.#last ?? Number.NaN);
    this.#last = timestampMs;
    if (!(step > 0)) return;
    this.#odd += step >= STEPS.least && step <= STEPS.most ? -Infinity : 1;
    if (this.#odd < PATIENCE) return;
    const fault = `The frames' times are ${Number(step.toPrecision(3))} apart.`;
    throw new RangeError(`${fault} Give milliseconds, not seconds, microseconds or frame numbers.`);
  }
}
