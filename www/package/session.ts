import { closeCamera, openCamera } from "#wasm";
import type { FrameEvent, Options, Reading, Source, Take } from "./api.js";
import type { ActionEvents } from "./engine.js";
import { type Feed, feedFromElement, feedFromStream } from "./feed.js";
import type { Model } from "./load.js";
import type { Reply, Send, Setup } from "./messages.js";
import { Thread } from "./thread.js";

interface Handlers {
  events(events: ActionEvents): void;
  frame(frame: FrameEvent, reading: Reading | undefined): void;
  end(): void;
  /** A failure after `start` has resolved. Before that, `start` rejects. */
  error(error: Error): void;
}

interface Promised<Value> {
  resolve(value: Value): void;
  reject(error: Error): void;
}

export function checkSource(source: Source): void {
  if (typeof document === "undefined") {
    throw new Error("start() needs a page. In a worker or on a server, give frames to push().");
  }
  if (source instanceof MediaStream) {
    if (source.getVideoTracks().some((track) => track.readyState === "live")) return;
    throw new Error("The stream has no live video track. Give one that has.");
  }
  if (source instanceof HTMLVideoElement || source?.constructor === Object) return;
  throw new TypeError("start takes nothing, camera constraints, a MediaStream or a <video>.");
}

/** No setting of the visitor's can help a frame that its page has not allowed the camera. */
function explainRefusal(error: Error): never {
  const policy = (document as { featurePolicy?: { allowsFeature(name: string): boolean } })
    .featurePolicy;
  const isRefused = error.name === "NotAllowedError" || error.name === "SecurityError";
  const frame =
    window === top ? "" : 'Give its <iframe> allow="camera", or open it in a tab of its own.';
  if (isRefused && policy?.allowsFeature("camera") === false) {
    error.message = `This page may not use the camera. ${frame || "Its Permissions-Policy header forbids that."}`;
  } else if (isRefused && frame && (!policy || origin === "null")) {
    error.message = `The camera was refused, perhaps because this page is inside another. ${frame}`;
  }
  throw error;
}

/** One `start` until its `stop`: a source, and the worker that watches it. Never reused. */
export class Session {
  running = true;
  stream: MediaStream | null = null;
  /** Whether frames have come that no `end` has followed yet. */
  inVideo = false;
  readonly #thread = new Thread((reply) => this.#receive(reply));
  readonly #send: Send = (request, transfer) => this.#thread.send(request, transfer);
  readonly #sink = {
    send: this.#send,
    ended: () => this.#ended(),
    fail: (error: Error) => this.#fail(error),
  };
  readonly #handlers: Handlers;
  /** In the order that they were asked for, which is the order of the worker's replies. */
  readonly #awaitedTakes: Promised<Take>[] = [];
  #camera: MediaStream | undefined;
  #feed: Feed | undefined;
  #workerReady: (() => void) | undefined;
  #starting: Promised<void> | undefined;

  constructor(setup: Setup, handlers: Handlers) {
    this.#handlers = handlers;
    this.#send({ type: "setup", ...setup });
  }

  /** Resolves once the source is being watched, or as soon as it is stopped. */
  start(source: Source): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#starting = { resolve, reject };
      this.#connect(source).catch((error) => this.#fail(error));
    });
  }

  configure(options: Options): void {
    if (this.running) this.#send({ type: "configure", options });
  }

  load(model: Model, options: Options): void {
    if (this.running) this.#send({ type: "load", model, options });
  }

  take(from: number, to: number): Promise<Take> {
    this.#send({ type: "take", from, to });
    return new Promise((resolve, reject) => this.#awaitedTakes.push({ resolve, reject }));
  }

  flush(): void {
    this.#send({ type: "flush" });
  }

  stop(): void {
    if (!this.running) return;
    this.running = false;
    this.stream = null;
    // First, because WebKitGTK can freeze if a camera stops while a video is playing it.
    this.#feed?.stop();
    if (this.#camera) closeCamera(this.#camera);
    this.#starting?.resolve();
    // A worker that has seen frames may have an action to close.
    if (this.#feed) this.#send({ type: "close" });
    else this.#terminate();
  }

  async #connect(source: Source): Promise<void> {
    const ready = new Promise<void>((resolve) => {
      this.#workerReady = resolve;
    });
    const isVideo = source instanceof HTMLVideoElement || source instanceof MediaStream;
    const video = isVideo ? source : await this.#openCamera(source);
    await ready;
    if (!this.running) return;

    if (video instanceof MediaStream) {
      this.stream = video;
      this.#feed = feedFromStream(video, this.#sink, true);
    } else {
      this.#feed = feedFromElement(video, this.#sink);
    }
    this.#starting?.resolve();
    this.#starting = undefined;
  }

  async #openCamera(constraints: MediaTrackConstraints): Promise<MediaStream> {
    // Without a choice of camera, a phone uses the one that faces its user.
    const facing = constraints.deviceId ? {} : { facingMode: "user" };
    this.#camera = await openCamera({ ...facing, ...constraints }).catch(explainRefusal);
    // stop() may have come while the browser was still asking for permission.
    if (!this.running) closeCamera(this.#camera);
    return this.#camera;
  }

  #receive(reply: Reply): void {
    switch (reply.type) {
      case "ready":
        this.#workerReady?.();
        break;
      case "events":
        this.#handlers.events(reply.events);
        break;
      case "frame":
        this.#feed?.processed?.();
        if (reply.reading && this.#feed?.isLive()) reply.reading.at = performance.now();
        this.inVideo ||= this.running;
        if (this.running) this.#handlers.frame(reply.frame, reply.reading);
        break;
      case "flushed":
        this.#endVideo();
        break;
      case "take":
        this.#awaitedTakes.shift()?.resolve(reply.take);
        break;
      case "no-take":
        this.#awaitedTakes.shift()?.reject(new Error(reply.message));
        break;
      case "beat":
        if (this.running) this.#feed?.beat?.();
        break;
      case "silent":
        this.#feedIndirectly();
        break;
      case "ended":
        this.#ended();
        break;
      case "error":
        if (!this.running) this.#terminate();
        this.#fail(new Error(reply.message));
        break;
      case "closed":
        this.#terminate();
    }
  }

  #feedIndirectly(): void {
    if (!this.stream) return;
    this.#feed?.stop();
    try {
      this.#feed = feedFromStream(this.stream, this.#sink, false);
    } catch {
      this.#ended();
    }
  }

  #terminate(): void {
    this.#thread.terminate();
    const stopped = new Error("The source stopped before the take was cut. Start it again.");
    for (const { reject } of this.#awaitedTakes.splice(0)) reject(stopped);
    this.#endVideo();
  }

  #endVideo(): void {
    if (!this.inVideo) return;
    this.inVideo = false;
    this.#handlers.end();
  }

  #ended(): void {
    if (!this.#camera) this.stop();
    this.#fail(new Error("The camera stopped. Check its cable and permission, then start again."));
  }

  #fail(error: Error): void {
    if (!this.running) return;
    const starting = this.#starting;
    starting?.reject(error);
    this.stop();
    if (!starting) this.#handlers.error(error);
  }
}
