import type { ActionEndEvent, ActionEvent } from "kinelet";

/** A shorter break than this is part of the set. */
const REST_MS = 3000;

export interface ExerciseSet {
  label: string;
  count: number;
}

/** A workout's sets. One is listed from its first repetition on. */
export class Sets {
  readonly all: ExerciseSet[] = [];
  /** The set that the next repetition belongs to, if it has begun. */
  #open: ExerciseSet | undefined;
  #lastEnd = -Infinity;

  begin({ label, start }: ActionEvent): void {
    const rest = start - this.#lastEnd;
    // A new video has a clock of its own, so its rest may be negative.
    if (label !== this.#open?.label || rest < 0 || rest > REST_MS) this.#open = undefined;
  }

  count(label: string): void {
    if (this.#open?.label !== label) {
      this.#open = { label, count: 0 };
      this.all.push(this.#open);
    }
    this.#open.count++;
  }

  end({ end }: ActionEndEvent): void {
    this.#lastEnd = end;
  }

  clear(): void {
    this.all.length = 0;
    this.#open = undefined;
  }
}
