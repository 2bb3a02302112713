import { linkFits } from "#wasm";
import type {
  Drawable,
  EventMap,
  ModelChoice,
  Options,
  Pixels,
  Recognizer,
  Scores,
  Source,
  Span,
  Take,
} from "./api.js";
import { checkObject, checkPixels, TimeCheck } from "./checks.js";
import { draw, isDrawable } from "./drawing.js";
import { type ActionEvents, Engine } from "./engine.js";
import { Listeners } from "./listeners.js";
import { findBase, loadModel, type Model } from "./load.js";
import { copyOptions, mergeOptions } from "./options.js";
import { checkSource, Session } from "./session.js";

export class WasmRecognizer implements Recognizer {
  actions: readonly string[] = [];
  instructions: ReadonlyMap<string, string> = new Map();
  views: readonly string[] = [];
  terms = "";
  readonly #wasm: WebAssembly.Module;
  readonly #listeners = new Listeners<EventMap>([
    "action",
    "repetition",
    "actionend",
    "frame",
    "reading",
    "end",
    "error",
  ]);
  #model: Model;
  #options: Options = {};
  readonly #times = new TimeCheck();
  #inPushedVideo = false;
  #loadsBegun = 0;
  #loadInUse = 0;
  #engineUntilDisposed: Engine | undefined;
  #session: Session | undefined;

  constructor(wasm: WebAssembly.Module, model: Model, options: Options) {
    this.#wasm = wasm;
    this.#model = model;
    const engine = new Engine(model, {});
    this.#engineUntilDisposed = engine;
    this.#describeModel();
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
    const merged = mergeOptions(this.#options, options);
    this.#engine().configure(merged);
    this.#options = copyOptions(merged);
    this.#session?.configure(this.#options);
  }

  async load(choice: ModelChoice = {}): Promise<void> {
    this.#engine();
    checkObject("load", choice);
    const turn = ++this.#loadsBegun;
    const model = await findBase(await loadModel(choice), linkFits);
    // A slow download must not replace a model that was asked for after it.
    if (turn < this.#loadInUse) return;
    const options = { ...this.#options, allow: null, view: null };
    const events = this.#engine().load(model, options);
    this.#loadInUse = turn;
    this.#model = model;
    this.#options = options;
    this.#describeModel();
    this.#session?.load(model, options);
    this.#endPushedVideo(events);
  }

  async start(source: Source = {}): Promise<void> {
    const engine = this.#engine();
    checkSource(source);
    this.stop();
    const setup = { wasm: this.#wasm, model: this.#model, options: this.#options };
    this.#session = new Session(setup, {
      events: (events) => this.#emit(events),
      frame: (frame, reading) => {
        if (reading) this.#listeners.emit("reading", reading);
        this.#listeners.emit("frame", frame);
      },
      end: () => this.#listeners.emit("end", undefined),
      error: (error) => this.#listeners.report(error),
    });
    const started = this.#session.start(source);
    // Last, because a listener may call stop().
    this.#flushPushed(engine);
    await started;
  }

  stop(): void {
    this.#session?.stop();
  }

  push(frame: Pixels | Drawable, timestampMs: number): Scores {
    const engine = this.#engine();
    if (this.running) throw new Error("The recogniser has a source. Call stop() before push().");
    const began = this.#listeners.has("frame") ? performance.now() : undefined;
    copyFrame(engine, frame);
    this.#times.check(timestampMs);
    engine.push(timestampMs);
    this.#inPushedVideo = true;

    // Everything is read before the first listener runs, since it may call dispose().
    const scores = engine.scores();
    const described =
      began !== undefined && engine.describeFrame(timestampMs, performance.now() - began);
    const reading = this.#listeners.has("reading") && engine.takeReading();
    this.#emit(engine.takeEvents());
    if (reading && this.#inPushedVideo) this.#listeners.emit("reading", reading);
    if (described) this.#listeners.emit("frame", described);
    return scores;
  }

  flush(): void {
    const engine = this.#engine();
    if (this.running) this.#session?.flush();
    else this.#flushPushed(engine);
  }

  async take({ from = -Infinity, to = Infinity }: Span = {}): Promise<Take> {
    const engine = this.#engine();
    if (typeof from !== "number" || typeof to !== "number" || !(from < to)) {
      throw new TypeError("take needs { from, to } in milliseconds, with from before to.");
    }
    return this.#session?.running ? this.#session.take(from, to) : engine.cutTake(from, to);
  }

  dispose(): void {
    this.stop();
    this.#engineUntilDisposed?.free();
    this.#engineUntilDisposed = undefined;
    const wasInVideo = this.#inPushedVideo || this.#session?.inVideo;
    this.#inPushedVideo = false;
    this.#session = undefined;
    // A fusion must not wait for this camera.
    if (wasInVideo) this.#listeners.emit("end", undefined);
    this.#listeners.clear();
  }

  #engine(): Engine {
    if (this.#engineUntilDisposed) return this.#engineUntilDisposed;
    throw new Error("This recogniser was disposed. Make another with createRecognizer().");
  }

  #describeModel(): void {
    const { labels, instructions, views, terms } = this.#engine();
    this.actions = Object.freeze(labels.slice(0, -1));
    this.views = Object.freeze(views);
    this.instructions = instructions;
    this.terms = terms;
  }

  #flushPushed(engine: Engine): void {
    engine.flush();
    this.#endPushedVideo(engine.takeEvents());
  }

  #endPushedVideo(events: ActionEvents | undefined): void {
    const wasInVideo = this.#inPushedVideo;
    this.#inPushedVideo = false;
    this.#emit(events);
    if (wasInVideo) this.#listeners.emit("end", undefined);
  }

  #emit(events: ActionEvents | undefined): void {
    if (events) for (const event of events) this.#listeners.emit(event.type, event);
  }
}

function copyFrame({ picture }: Engine, frame: Pixels | Drawable): void {
  if (isDrawable(frame)) {
    draw(picture, frame);
  } else {
    checkPixels(frame);
    picture.setPixels(frame.data, frame.width, frame.height, frame.format, frame.stride);
  }
}
