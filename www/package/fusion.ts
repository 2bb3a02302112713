import { fusionWasm } from "#files";
import instantiate, { Room } from "#fusion-wasm";
import type { EventMap, Options, Reading, Recognizer, Scores } from "./api.js";
import { checkOptions } from "./checks.js";
import { Listeners } from "./listeners.js";
import { wasmLoader } from "./load.js";

/** The sensitivity comes on top of each recogniser's own. */
export type FusionOptions = Pick<Options, "sensitivity" | "allow">;
export type FusionEventMap = Pick<EventMap, "action" | "repetition" | "actionend" | "error">;

/** One stream of events from several cameras that watch one scene. */
export interface Fusion {
  /** The cameras' scores together, as of the latest moment that has been decided. */
  readonly scores: Scores;
  /** Adds a listener, and returns the function that removes it. */
  on<Type extends keyof FusionEventMap>(
    type: Type,
    listener: (event: FusionEventMap[Type]) => void,
  ): () => void;
  /** Drops the listeners and frees the memory. The recognisers go on. */
  dispose(): void;
}

const loadWasm = wasmLoader(fusionWasm, instantiate);

/** Follows recognisers whose models have the same actions. Each may start and stop at any time. */
export async function createFusion(
  recognizers: readonly Recognizer[],
  options: FusionOptions = {},
): Promise<Fusion> {
  const isRecognizer = (one?: Recognizer) => Array.isArray(one?.actions);
  if (!Array.isArray(recognizers) || !recognizers.length || ![...recognizers].every(isRecognizer)) {
    throw new TypeError("createFusion takes an array of recognisers.");
  }
  checkOptions(
    "After the recognisers, createFusion",
    options,
    ["sensitivity", "allow"],
    "{ sensitivity: 0.7 }",
  );
  const { sensitivity, allow } = options;
  await loadWasm();
  return new WasmFusion([...new Set<Recognizer>(recognizers)], { sensitivity, allow });
}

class WasmFusion implements Fusion {
  readonly #listeners = new Listeners<FusionEventMap>([
    "action",
    "repetition",
    "actionend",
    "error",
  ]);
  readonly #labels: string[];
  readonly #removers: (() => void)[] = [];
  /** The cameras whose model has been changed for one with other actions. */
  readonly #leftOut = new Set<string>();
  #roomUntilDisposed: Room | undefined;

  constructor(recognizers: Recognizer[], options: FusionOptions) {
    const actions = [...(recognizers[0] as Recognizer).actions];
    this.#labels = [...actions, "none"];
    if (!recognizers.every((other) => this.#hasSame([...other.actions, "none"]))) {
      throw new Error("The recognisers' models have different actions. Give them all one model.");
    }
    this.#roomUntilDisposed = new Room(actions, options);
    try {
      for (const [index, recognizer] of recognizers.entries()) {
        const camera = `${index}`;
        this.#removers.push(recognizer.on("reading", (reading) => this.#hear(camera, reading)));
        this.#removers.push(recognizer.on("end", () => this.#leave(camera)));
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get scores(): Scores {
    const values = this.#room().scores();
    return Object.fromEntries(this.#labels.map((label, index) => [label, values[index] as number]));
  }

  on<Type extends keyof FusionEventMap>(
    type: Type,
    listener: (event: FusionEventMap[Type]) => void,
  ) {
    this.#room();
    return this.#listeners.add(type, listener);
  }

  dispose(): void {
    this.#listeners.clear();
    for (const remove of this.#removers.splice(0)) remove();
    this.#roomUntilDisposed?.free();
    this.#roomUntilDisposed = undefined;
  }

  #hear(camera: string, reading: Reading): void {
    const { at, scores, moving, current, count, progress, pause, window } = reading;
    if (this.#hasSame(Object.keys(scores))) {
      this.#leftOut.delete(camera);
      const values = Float32Array.from(this.#labels, (label) => scores[label] as number);
      const action = current === null ? undefined : this.#labels.indexOf(current);
      const ignored = Uint32Array.from(reading.ignored, (label) => this.#labels.indexOf(label));
      this.#room().push(
        camera,
        at,
        values,
        moving,
        action,
        count,
        progress,
        pause,
        ignored,
        window,
      );
      this.#emit();
    } else if (!this.#leftOut.has(camera)) {
      this.#leftOut.add(camera);
      const fault = `The recogniser at index ${camera} now has other actions, and is left out.`;
      this.#listeners.report(new Error(`${fault} Make a new fusion for the new model.`));
    }
  }

  #leave(camera: string): void {
    this.#room().leave(camera);
    this.#emit();
  }

  #emit(): void {
    for (const event of this.#room().takeEvents() ?? []) this.#listeners.emit(event.type, event);
  }

  #hasSame(labels: string[]): boolean {
    const own = this.#labels;
    return labels.length === own.length && labels.every((label) => own.includes(label));
  }

  #room(): Room {
    if (this.#roomUntilDisposed) return this.#roomUntilDisposed;
    throw new Error("This fusion was disposed. Make another with createFusion().");
  }
}
