// Runs in the teaching worker.
import type { Pixels } from "kinelet";
import type { Pair, Recordings, Teacher, Views } from "kinelet/teach";

/** One model on its way to another camera. */
export class Adapter {
  readonly #teacher: Teacher;
  readonly #recordings: Recordings;

  constructor(teacher: Teacher) {
    this.#teacher = teacher;
    this.#recordings = { source: teacher.record(), target: teacher.record() };
  }

  watch(camera: keyof Recordings, frame: Pixels, at: number): void {
    this.#recordings[camera].push(frame, at);
  }

  /** Learns from the pairs, or else from what it has watched. */
  adapt(views: Views, pairs?: Pair[]) {
    return this.#teacher.adapt(pairs ?? this.#recordings, views);
  }

  dispose(): void {
    for (const recording of Object.values(this.#recordings)) recording.dispose();
    this.#teacher.dispose();
  }
}
