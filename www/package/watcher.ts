import instantiate from "#wasm";
import { Engine } from "./engine.js";
import type { Reply, Request } from "./messages.js";

/**
 * Chromium may leave a frame unclosed when it hands a camera's stream to a worker. After many starts,
 * such streams stay empty until the page collects its garbage, so this long a wait is given up.
 */
const SILENCE_MS = 2000;

/** Recognises one source's frames, as a session asks. */
export class Watcher {
  readonly #reply: (reply: Reply) => void;
  #engine!: Engine;
  #reader: ReadableStreamDefaultReader<VideoFrame> | undefined;
  #queue = Promise.resolve();
  #beat = 0;
  #isOver = false;

  constructor(reply: (reply: Reply) => void) {
    this.#reply = (message) => this.#isOver || reply(message);
  }

  postMessage(request: Request): void {
    void this.#inTurn(() => this.#handle(request));
  }

  terminate(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    void this.#queue.then(() => {
      clearInterval(this.#beat);
      this.#engine?.free();
      return this.#reader?.cancel();
    });
  }

  /** Copying a frame is asynchronous, and nothing else may touch the engine meanwhile. */
  #inTurn(job: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(job).catch(this.#fail);
    return this.#queue;
  }

  async #handle(request: Request): Promise<void> {
    switch (request.type) {
      case "setup":
        await instantiate({ module_or_path: request.wasm });
        this.#engine = new Engine(request.model, request.options);
        return this.#reply({ type: "ready" });
      case "configure":
        this.#engine.configure(request.options);
        return this.#sendEvents();
      case "load":
        this.#sendEvents(this.#engine.load(request.model, request.options));
        return this.#reply({ type: "flushed" });
      case "take":
        return this.#sendTake(request.from, request.to);
      case "read":
        return void this.#read(request.frames).catch(this.#fail);
      case "image":
        return this.#process(request.image, request.at);
      case "beat":
        this.#beat ||= setInterval(() => this.#reply({ type: "beat" }), request.intervalMs);
        return;
      case "flush":
        return this.#flush();
      case "close":
        this.#flush();
        await this.#reader?.cancel();
        return this.#reply({ type: "closed" });
    }
  }

  async #read(frames: ReadableStream<VideoFrame>): Promise<void> {
    const reader = frames.getReader();
    this.#reader = reader;
    let isGivenUp = false;
    const silence = setTimeout(() => {
      isGivenUp = true;
      void reader.cancel();
    }, SILENCE_MS);
    let firstMicroseconds: number | undefined;
    for (;;) {
      const { value: frame } = await reader.read();
      clearTimeout(silence);
      if (!frame) return this.#reply({ type: isGivenUp ? "silent" : "ended" });
      firstMicroseconds ??= frame.timestamp;
      const at = (frame.timestamp - firstMicroseconds) / 1000;
      await this.#inTurn(() => this.#process(frame, at));
    }
  }

  async #process(image: VideoFrame | ImageBitmap, at: number): Promise<void> {
    const [engine, began] = [this.#engine, performance.now()];
    try {
      if (image instanceof ImageBitmap) engine.picture.draw(image, image.width, image.height);
      else await engine.picture.captureVideoFrame(image);
    } finally {
      image.close();
    }
    engine.push(at);
    const frame = engine.describeFrame(at, performance.now() - began);
    this.#sendEvents();
    this.#reply({ type: "frame", frame, reading: engine.takeReading() });
  }

  #flush(): void {
    this.#engine.flush();
    this.#sendEvents();
    this.#reply({ type: "flushed" });
  }

  #sendTake(from: number, to: number): void {
    try {
      this.#reply({ type: "take", take: this.#engine.cutTake(from, to) });
    } catch (error) {
      this.#reply({ type: "no-take", message: (error as Error).message });
    }
  }

  #sendEvents(events = this.#engine.takeEvents()): void {
    if (events) this.#reply({ type: "events", events });
  }

  readonly #fail = (error: unknown): void => {
    this.#reply({ type: "error", message: error instanceof Error ? error.message : String(error) });
  };
}
