import { Picture, Pipeline, Recording } from "#wasm";
import type {
  ActionEndEvent,
  ActionEvent,
  FrameEvent,
  Options,
  Person,
  Reading,
  RepetitionEvent,
  Scores,
  Take,
} from "./api.js";
import type { Model } from "./load.js";

export type ActionEvents = (ActionEvent | RepetitionEvent | ActionEndEvent)[];

/** The wasm objects that follow one video, on the page's thread or in its worker. */
export class Engine {
  readonly picture: Picture;
  /** The actions, then `none`. */
  labels: string[] = [];
  instructions = new Map<string, string>();
  views: string[] = [];
  terms = "";
  #pipeline: Pipeline;
  #recording: Recording | undefined;
  #recordedRegion = "";
  #flushed = false;
  #readAt: number | undefined;
  #values = new Float32Array();
  #blankScores: Scores = {};

  constructor({ bytes, link }: Model, options: Options) {
    this.#pipeline = new Pipeline(bytes, link, options);
    this.picture = new Picture();
    this.#describeModel();
    this.#setRecording(options);
  }

  /** Changes the model, and gives the event that closes the old one's open action. */
  load({ bytes, link }: Model, options: Options): ActionEvents | undefined {
    const next = new Pipeline(bytes, link, options);
    this.#pipeline.flush();
    const events = this.takeEvents();
    this.#pipeline.free();
    this.#pipeline = next;
    this.#describeModel();
    return events;
  }

  configure(options: Options): void {
    this.#pipeline.setOptions(options);
    this.#setRecording(options);
  }

  /** Processes what `picture` holds. */
  push(at: number): void {
    this.#pipeline.push(this.picture, at);
    // Not in flush itself, since a take is often cut after its video has ended.
    if (this.#flushed) this.#recording?.clear();
    this.#flushed = false;
    this.#recording?.push(this.picture, at);
  }

  flush(): void {
    this.#pipeline.flush();
    this.#flushed = true;
    this.#readAt = undefined;
  }

  cutTake(from: number, to: number): Take {
    if (this.#recording) return this.#recording.take(from, to);
    throw new Error("Nothing was recorded. Set the option record: true before the frames come.");
  }

  takeEvents(): ActionEvents | undefined {
    return this.#pipeline.takeEvents();
  }

  scores(): Scores {
    this.#pipeline.readScores(this.#values);
    return this.#byLabel(this.#values);
  }

  #byLabel(values: ArrayLike<number>): Scores {
    // The copy already owns every key, so that a label such as __proto__ is a key like any other.
    const scores = { ...this.#blankScores };
    let index = 0;
    for (const label of this.labels) scores[label] = values[index++] as number;
    return scores;
  }

  /** There is one for each tick of the pipeline, so many frames have none. */
  takeReading(): Reading | undefined {
    const at = this.#pipeline.scoredAt();
    if (at === undefined || at === this.#readAt) return undefined;
    this.#readAt = at;
    return {
      at,
      scores: this.scores(),
      moving: this.#pipeline.moving(),
      current: this.#pipeline.current() ?? null,
      count: this.#pipeline.count(),
      progress: this.#pipeline.progress(),
      pause: this.#pipeline.pause(),
      ignored: Array.from(this.#pipeline.ignored(), (place) => this.labels[place] as string),
      window: this.#pipeline.window(),
    };
  }

  describeFrame(at: number, duration: number): FrameEvent {
    const flat = this.#pipeline.points();
    const points = Array.from({ length: flat.length / 3 }, (_, index) => {
      const [x = 0, y = 0, radius = 0] = flat.subarray(3 * index);
      return { x, y, radius };
    });
    const people = this.#pipeline.people().map((person: Person & { scores: number[] }) => ({
      ...person,
      scores: this.#byLabel(person.scores),
      current: person.current ?? null,
    }));
    return {
      at,
      scores: this.scores(),
      current: this.#pipeline.current() ?? null,
      count: this.#pipeline.count(),
      people,
      points,
      focus: this.#pipeline.focus() ?? null,
      hint: this.#pipeline.hint() ?? null,
      duration,
    };
  }

  free(): void {
    this.#pipeline.free();
    this.#recording?.free();
    this.picture.free();
  }

  #describeModel(): void {
    this.labels = this.#pipeline.labels();
    const lines = this.#pipeline.instructions();
    const entries = this.labels.map((label, index) => [label, lines[index] ?? ""] as const);
    this.instructions = new Map(entries.filter(([, line]) => line));
    this.views = this.#pipeline.views();
    this.terms = this.#pipeline.terms();
    this.#values = new Float32Array(this.labels.length);
    this.#blankScores = Object.fromEntries(this.labels.map((label) => [label, 0]));
  }

  #setRecording({ record, region }: Options): void {
    const wanted = record ? `${[region?.x, region?.y, region?.width, region?.height]}` : "";
    if (wanted === this.#recordedRegion) return;
    this.#recordedRegion = wanted;
    this.#recording?.free();
    this.#recording = record ? new Recording({ region }) : undefined;
  }
}
