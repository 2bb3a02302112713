import {
  type Adapted,
  Adapter,
  Recording as CoreRecording,
  type Teacher as CoreTeacher,
} from "#teach-wasm";
import type { Pixels } from "./api.js";
import { checkOptions, checkPixels, TimeCheck } from "./checks.js";
import type { Adaptation, Pair, Recording, Recordings, Views } from "./teach-api.js";

export class WasmRecording implements Recording {
  readonly #times = new TimeCheck();
  #coreUntilUsed: CoreRecording | undefined;

  constructor(readonly teacher: CoreTeacher) {
    this.#coreUntilUsed = new CoreRecording(teacher);
  }

  push(frame: Pixels, timestampMs: number): void {
    const core = this.core();
    checkPixels(frame);
    this.#times.check(timestampMs);
    core.setPixels(frame.data, frame.width, frame.height, frame.format, frame.stride);
    core.push(timestampMs);
  }

  dispose(): void {
    if (this.#coreUntilUsed) this.giveUp().free();
  }

  core(): CoreRecording {
    if (this.#coreUntilUsed) return this.#coreUntilUsed;
    throw new Error("This recording was used or disposed. Make another with teacher.record().");
  }

  giveUp(): CoreRecording {
    const core = this.core();
    this.#coreUntilUsed = undefined;
    return core;
  }
}

export function adapt(
  teacher: CoreTeacher,
  footage: readonly Pair[] | Recordings,
  views: Views,
): Adaptation {
  checkOptions("After the footage, adapt", views, ["from", "to"], '{ to: "door" }');
  if (typeof views.to !== "string" || typeof (views.from ?? "") !== "string") {
    throw new TypeError('Name the new view, as in { to: "door" }. If given, from is a name too.');
  }
  const adapter = new Adapter(teacher, views.from, views.to);
  try {
    const adapted = Array.isArray(footage)
      ? onPairs(adapter, footage)
      : adapter.onRecordings(...useUp(teacher, footage as Recordings));
    const { model, pairs, before, after, fellBack, unpaired, offset = null } = adapted;
    adapted.free();
    return { model, pairs, before, after, fellBack, unpaired, offset };
  } finally {
    adapter.free();
  }
}

export function align(teacher: CoreTeacher, recordings: Recordings): number {
  const adapter = new Adapter(teacher, undefined, "");
  try {
    return adapter.offset(...useUp(teacher, recordings));
  } finally {
    adapter.free();
  }
}

function onPairs(adapter: Adapter, pairs: readonly Pair[]): Adapted {
  const isPair = (pair?: Pair) =>
    pair?.source instanceof Uint8Array &&
    pair.target instanceof Uint8Array &&
    typeof (pair.label ?? "") === "string";
  const odd = pairs.findIndex((pair) => !isPair(pair));
  if (odd >= 0) {
    const remedy = "Give { source, target }, a take from each camera, and perhaps a label.";
    throw new TypeError(`The item at index ${odd} is not a pair. ${remedy}`);
  }
  for (const { label, source, target } of pairs) adapter.addPair(label, source, target);
  return adapter.onPairs();
}

function useUp(teacher: CoreTeacher, recordings: Recordings): [CoreRecording, CoreRecording] {
  const isOwn = (recording: unknown): recording is WasmRecording =>
    recording instanceof WasmRecording && recording.teacher === teacher;
  const [source, target] = [recordings?.source, recordings?.target];
  if (!isOwn(source) || !isOwn(target) || source === target) {
    throw new TypeError(
      "Give { source, target }: two of this teacher's recordings. adapt also takes an array of pairs.",
    );
  }
  // Neither is used up unless both can be.
  target.core();
  return [source.giveUp(), target.giveUp()];
}
