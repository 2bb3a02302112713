import { teachWasm } from "#files";
import instantiate, { Course, Film, type Lesson } from "#teach-wasm";
import { adapt, WasmRecording } from "./adapting.js";
import type { ModelSource, Take } from "./api.js";
import { checkObject } from "./checks.js";
import { linkCode, loadModel, wasmLoader } from "./load.js";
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
  checkObject("createTeacher", options);
  const [, { bytes }] = await Promise.all([loadWasm(), loadModel({ model: options.model })]);
  return new WasmTeacher(new Course(bytes));
}

class WasmTeacher implements Teacher {
  #courseUntilDisposed: Course | undefined;
  /** Coding a take is most of the work, so those of the latest call are kept for the next. */
  readonly #lessons = new Map<Take, Lesson>();

  constructor(course: Course) {
    this.#courseUntilDisposed = course;
  }

  teach(examples: readonly Example[], { keepActions = false }: TeachOptions = {}): Uint8Array {
    return this.#courseOf(examples).teach(keepActions);
  }

  review(examples: readonly Example[], { keepActions = false }: TeachOptions = {}): string[] {
    return this.#courseOf(examples).review(keepActions);
  }

  adapt(footage: readonly Pair[] | Recordings, views: Views): Adaptation {
    return adapt(this.#course(), footage, views);
  }

  record(): Recording {
    return new WasmRecording(this.#course());
  }

  toLink(model: Uint8Array): string {
    if (!(model instanceof Uint8Array)) throw new TypeError("toLink takes what teach gives.");
    return this.#course().toLink(model);
  }

  fromLink(link: string): Uint8Array {
    return this.#course().fromLink(linkCode(link));
  }

  replay(take: Take): Replay {
    if (!(take instanceof Uint8Array)) throw new TypeError("replay takes a take's bytes.");
    const film = new Film(take);
    const [width, height, rate, all] = [film.width(), film.height(), film.rate(), film.pictures()];
    film.free();
    const area = width * height;
    const frames = Array.from({ length: all.length / area }, (_, index) => {
      return { data: all.subarray(index * area, (index + 1) * area), width, height };
    });
    return { frames, rate };
  }

  dispose(): void {
    this.#keepLessons(new Set());
    this.#courseUntilDisposed?.free();
    this.#courseUntilDisposed = undefined;
  }

  #course(): Course {
    if (this.#courseUntilDisposed) return this.#courseUntilDisposed;
    throw new Error("This teacher was disposed. Make another with createTeacher().");
  }

  #courseOf(examples: readonly Example[]): Course {
    const course = this.#course();
    const isExample = (example?: Example) =>
      typeof example?.label === "string" && example.take instanceof Uint8Array;
    if (!Array.isArray(examples) || ![...examples].every(isExample)) {
      throw new TypeError("Give an array of { label, take }, each take from recognizer.take().");
    }
    course.clear();
    this.#keepLessons(new Set(examples.map(({ take }) => take)));
    for (const { label, take } of examples) {
      const lesson = this.#lessons.get(take) ?? course.prepare(take);
      this.#lessons.set(take, lesson);
      course.add(label, lesson);
    }
    return course;
  }

  #keepLessons(takes: Set<Take>): void {
    for (const [take, lesson] of this.#lessons) {
      if (takes.has(take)) continue;
      lesson.free();
      this.#lessons.delete(take);
    }
  }
}
