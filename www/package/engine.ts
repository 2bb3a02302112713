import { Picture, Pipeline } from "#wasm";
import type { ActionEndEvent, ActionEvent, FrameEvent, Options, Scores } from "./api.js";

export type ActionEvents = (ActionEvent | ActionEndEvent)[];

/** The wasm objects that follow one video, on the page's thread or in its worker. */
export class Engine {
  readonly pipeline: Pipeline;
  readonly picture: Picture;
  /** The actions, then `none`. */
  readonly labels: string[];
  readonly #values: Float32Array;
  readonly #blankScores: Scores;

  constructor(model: Uint8Array, options: Options) {
    this.pipeline = new Pipeline(model, options);
    this.picture = new Picture();
    this.labels = this.pipeline.labels();
    this.#values = new Float32Array(this.labels.length);
    this.#blankScores = Object.fromEntries(this.labels.map((label) => [label, 0]));
  }

  takeEvents(): ActionEvents | undefined {
    return this.pipeline.takeEvents();
  }

  scores(): Scores {
    this.pipeline.readScores(this.#values);
    // The copy already owns every key, so that a label such as __proto__ is a key like any other.
    const scores = { ...this.#blankScores };
    let index = 0;
    for (const label of this.labels) scores[label] = this.#values[index++] as number;
    return scores;
  }

  describeFrame(at: number, duration: number): FrameEvent {
    const flat = this.pipeline.points();
    const points = Array.from({ length: flat.length / 3 }, (_, index) => {
      const [x = 0, y = 0, radius = 0] = flat.subarray(3 * index);
      return { x, y, radius };
    });
    return {
      at,
      scores: this.scores(),
      current: this.pipeline.current() ?? null,
      points,
      focus: this.pipeline.focus() ?? null,
      hint: this.pipeline.hint() ?? null,
      duration,
    };
  }

  free(): void {
    this.pipeline.free();
    this.picture.free();
  }
}
