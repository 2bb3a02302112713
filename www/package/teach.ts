import { teachWasm } from "#files";
import { bases } from "#models";
import instantiate, { type CodedTake, Teacher as CoreTeacher, TakePictures } from "#teach-wasm";
import { adapt, align, WasmRecording } from "./adapting.js";
import type { ModelSource, Take } from "./api.js";
import { checkObject, checkOptions } from "./checks.js";
import { checkLink, loadModel, wasmLoader } from "./load.js";
import { readNow } from "./read.js";
import type {
  Adaptation,
  Example,
  Pair,
  Recording,
  Recordings,
  Replay,
  Teacher,
  TeachOptions,
  Views,
} from "./teach-api.js";

export type * from "./teach-api.js";

const loadWasm = wasmLoader(teachWasm, instantiate);

/** Gives a teacher that works on a model's dictionary: the default model's, unless another is given. */
export async function createTeacher(
  options: { model?: ModelSource | undefined } = {},
): Promise<Teacher> {
  checkOptions("createTeacher", options, ["model"]);
  const [, base] = await Promise.all([loadWasm(), loadModel({ model: options.model })]);
  return new WasmTeacher(new CoreTeacher(base.bytes, base.link));
}

function readOptions(name: string, options: TeachOptions) {
  const known = ["keepActions", "instructions"];
  checkOptions(`After the examples, ${name}`, options, known, "{ keepActions: true }");
  const { keepActions = false, instructions = {} } = options;
  if (typeof keepActions !== "boolean") throw new TypeError("Give keepActions as true or false.");
  checkObject("instructions", instructions, '{ wave: "Raise a hand." }');
  if (Object.values(instructions).some((line) => typeof line !== "string")) {
    throw new TypeError("Give each action's instructions as text.");
  }
  return { keepActions, instructions };
}

/** Gives labels that differ only in letter case, width or outer spaces the spelling that came first. */
function speller(known: readonly string[]): (label: string) => string {
  const key = (label: string) => label.trim().normalize("NFKC").toLowerCase();
  const spellings = new Map(["none", ...known].map((label) => [key(label), label]));
  return (label) => {
    if (known.includes(label)) return label;
    if (!spellings.has(key(label))) spellings.set(key(label), label.trim());
    return spellings.get(key(label)) as string;
  };
}

class WasmTeacher implements Teacher {
  readonly actions: readonly string[];
  #coreUntilDisposed: CoreTeacher | undefined;
  /** Coding a take is most of the work, so those of the latest call are kept for the next. */
  readonly #coded = new Map<Take, CodedTake>();

  constructor(core: CoreTeacher) {
    this.#coreUntilDisposed = core;
    this.actions = Object.freeze(core.actions());
  }

  teach(examples: readonly Example[], options: TeachOptions = {}): Uint8Array {
    const { keepActions, instructions } = readOptions("teach", options);
    const spell = this.#add(examples, keepActions);
    const labels = Object.keys(instructions).map(spell);
    return this.#core().teach(keepActions, labels, Object.values(instructions));
  }

  review(examples: readonly Example[], options: TeachOptions = {}): string[] {
    const { keepActions } = readOptions("review", options);
    const spell = this.#add(examples, keepActions);
    const found = this.#core().review(keepActions);
    // A take that is named rightly gets its label back as it was given.
    return examples.map(({ label }, at) => (found[at] === spell(label) ? label : `${found[at]}`));
  }

  align(recordings: Recordings): number {
    return align(this.#core(), recordings);
  }

  adapt(footage: readonly Pair[] | Recordings, views: Views): Adaptation {
    return adapt(this.#core(), footage, views);
  }

  record(): Recording {
    return new WasmRecording(this.#core());
  }

  toLink(model: Uint8Array): string {
    if (!(model instanceof Uint8Array)) throw new TypeError("toLink takes what teach gives.");
    return this.#core().toLink(model);
  }

  fromLink(link: string): Uint8Array {
    checkLink(link);
    let model = this.#core().fromLink(link);
    for (const base of bases) {
      if (model) break;
      const file = base();
      model = this.#core().fromLink(link, file instanceof URL ? readNow(file) : file);
    }
    if (model) return model;
    throw new Error("The link was made on another base model; ask for the .kinelet file.");
  }

  replay(take: Take): Replay {
    if (!(take instanceof Uint8Array)) throw new TypeError("replay takes a take's bytes.");
    const pictures = new TakePictures(take);
    const [width, height, rate, all] = [
      pictures.width(),
      pictures.height(),
      pictures.rate(),
      pictures.pictures(),
    ];
    pictures.free();
    const area = width * height;
    const frames = Array.from({ length: all.length / area }, (_, index) => {
      return { data: all.subarray(index * area, (index + 1) * area), width, height };
    });
    return { frames, rate };
  }

  dispose(): void {
    this.#keepCoded(new Set());
    this.#coreUntilDisposed?.free();
    this.#coreUntilDisposed = undefined;
  }

  #core(): CoreTeacher {
    if (this.#coreUntilDisposed) return this.#coreUntilDisposed;
    throw new Error("This teacher was disposed. Make another with createTeacher().");
  }

  /** Gives the function that spells a label as the model will. */
  #add(examples: readonly Example[], keepActions: boolean): (label: string) => string {
    const core = this.#core();
    const isExample = (example?: Example) =>
      typeof example?.label === "string" && example.take instanceof Uint8Array;
    if (!Array.isArray(examples) || ![...examples].every(isExample)) {
      throw new TypeError("Give an array of { label, take }, each take from recognizer.take().");
    }
    core.clear();
    this.#keepCoded(new Set(examples.map(({ take }) => take)));
    const spell = speller(keepActions ? this.actions : []);
    for (const { label, take } of examples) {
      const coded = this.#coded.get(take) ?? core.prepare(take);
      this.#coded.set(take, coded);
      core.add(spell(label), coded);
    }
    return spell;
  }

  #keepCoded(takes: Set<Take>): void {
    for (const [take, coded] of this.#coded) {
      if (takes.has(take)) continue;
      coded.free();
      this.#coded.delete(take);
    }
  }
}
