import type { EventMap, Options, Pixels, Recognizer, Scores, Source } from "./api.js";
import { type ActionEvents, Engine } from "./engine.js";
import { Listeners } from "./listeners.js";
import { checkSource, Session } from "./session.js";

export class WasmRecognizer implements Recognizer {
  readonly actions: readonly string[];
  readonly terms: string;
  readonly #wasm: WebAssembly.Module;
  readonly #model: Uint8Array;
  readonly #listeners = new Listeners();
  #options: Options = {};
  #engineUntilDisposed: Engine | undefined;
  #session: Session | undefined;

  constructor(wasm: WebAssembly.Module, model: Uint8Array, options: Options) {
    this.#wasm = wasm;
    this.#model = model;
    const engine = new Engine(model, {});
    this.#engineUntilDisposed = engine;
    this.actions = Object.freeze(engine.labels.slice(0, -1));
    this.terms = engine.pipeline.terms();
    try {
      this.configure(options);
    } catch (error) {
      engine.free();
      throw error;
    }
  }

  get running(): boolean {
    return this.#session?.running ?? false;
  }

  get stream(): MediaStream | null {
    return this.#session?.stream ?? null;
  }

  on<Type extends keyof EventMap>(type: Type, listener: (event: EventMap[Type]) => void) {
    this.#engine();
    return this.#listeners.add(type, listener);
  }

  configure(options: Options): void {
    const { pipeline } = this.#engine();
    if (typeof options !== "object" || options === null) {
      throw new TypeError("configure takes an object, such as { sensitivity: 0.7 }.");
    }
    const kept = this.#options;
    const {
      sensitivity = kept.sensitivity,
      allow = kept.allow,
      region = kept.region,
      ...others
    } = options;
    const [unknown] = Object.keys(others);
    if (unknown) {
      throw new TypeError(`There is no option "${unknown}". Use sensitivity, allow or region.`);
    }
    pipeline.setOptions({ sensitivity, allow, region });
    // Plain copies: the caller's may change later, or be proxies that cannot reach a worker.
    this.#options = {
      sensitivity,
      allow: allow && [...allow],
      region: region && { x: region.x, y: region.y, width: region.width, height: region.height },
    };
    this.#session?.configure(this.#options);
  }

  async start(source: Source = {}): Promise<void> {
    const engine = this.#engine();
    checkSource(source);
    this.stop();
    const setup = { wasm: this.#wasm, model: this.#model, options: this.#options };
    this.#session = new Session(setup, {
      events: (events) => this.#emit(events),
      frame: (frame) => this.#listeners.emit("frame", frame),
      error: (error) => {
        if (this.#listeners.has("error")) this.#listeners.emit("error", error);
        else console.error(error);
      },
    });
    const started = this.#session.start(source);
    // Last, because a listener may call stop().
    this.#flushPushed(engine);
    await started;
  }

  stop(): void {
    this.#session?.stop();
  }

  push(frame: Pixels, timestampMs: number): Scores {
    const engine = this.#engine();
    if (this.running) throw new Error("The recogniser has a source. Call stop() before push().");
    if (!ArrayBuffer.isView(frame?.data) || frame.data.BYTES_PER_ELEMENT !== 1) {
      throw new TypeError("push takes { data, width, height }, with data an array of bytes.");
    }
    if (!Number.isFinite(timestampMs)) {
      throw new TypeError("push needs the frame's time in milliseconds as its second argument.");
    }
    const began = this.#listeners.has("frame") ? performance.now() : undefined;
    engine.picture.setPixels(frame.data, frame.width, frame.height);
    engine.pipeline.push(engine.picture, timestampMs);

    // Everything is read before the first listener runs, since it may call dispose().
    const scores = engine.scores();
    const described =
      began !== undefined && engine.describeFrame(timestampMs, performance.now() - began);
    this.#emit(engine.takeEvents());
    if (described) this.#listeners.emit("frame", described);
    return scores;
  }

  flush(): void {
    const engine = this.#engine();
    if (this.running) this.#session?.flush();
    else this.#flushPushed(engine);
  }

  dispose(): void {
    this.#listeners.clear();
    this.stop();
    this.#engineUntilDisposed?.free();
    this.#engineUntilDisposed = undefined;
  }

  #engine(): Engine {
    if (this.#engineUntilDisposed) return this.#engineUntilDisposed;
    throw new Error("This recogniser was disposed. Make another with createRecognizer().");
  }

  #flushPushed(engine: Engine): void {
    engine.pipeline.flush();
    this.#emit(engine.takeEvents());
  }

  #emit(events: ActionEvents | undefined): void {
    if (events) for (const event of events) this.#listeners.emit(event.type, event);
  }
}
