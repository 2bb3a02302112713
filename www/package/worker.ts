import instantiate from "#wasm";
import { Engine } from "./engine.js";
import type { Reply, Request } from "./messages.js";

/**
 * Chromium may leave a frame unclosed when it hands a camera's stream to a worker. After many starts,
 * such streams stay empty until the page collects its garbage, so this long a wait is given up.
 */
const SILENCE_MS = 2000;

let engine: Engine;
let reader: ReadableStreamDefaultReader<VideoFrame> | undefined;
let queue = Promise.resolve();

addEventListener("message", ({ data }: MessageEvent<Request>) => inTurn(() => handle(data)));

/** Copying a frame is asynchronous, and nothing else may touch the engine meanwhile. */
function inTurn(job: () => Promise<void>): Promise<void> {
  queue = queue.then(job).catch(fail);
  return queue;
}

async function handle(request: Request): Promise<void> {
  switch (request.type) {
    case "setup":
      await instantiate({ module_or_path: request.wasm });
      engine = new Engine(request.model, request.options);
      return reply({ type: "ready" });
    case "configure":
      engine.configure(request.options);
      return sendEvents();
    case "load":
      sendEvents(engine.load(request.model, request.options));
      return reply({ type: "flushed" });
    case "take":
      return sendTake(request.from, request.to);
    case "read":
      return void read(request.frames).catch(fail);
    case "image":
      return process(request.image, request.at);
    case "beat":
      return void setInterval(() => reply({ type: "beat" }), request.intervalMs);
    case "flush":
      return flush();
    case "close":
      flush();
      await reader?.cancel();
      return reply({ type: "closed" });
  }
}

async function read(frames: ReadableStream<VideoFrame>): Promise<void> {
  reader = frames.getReader();
  let isGivenUp = false;
  const silence = setTimeout(() => {
    isGivenUp = true;
    void reader?.cancel();
  }, SILENCE_MS);
  let firstMicroseconds: number | undefined;
  for (;;) {
    const { value: frame } = await reader.read();
    clearTimeout(silence);
    if (!frame) return reply({ type: isGivenUp ? "silent" : "ended" });
    firstMicroseconds ??= frame.timestamp;
    const at = (frame.timestamp - firstMicroseconds) / 1000;
    await inTurn(() => process(frame, at));
  }
}

async function process(image: VideoFrame | ImageBitmap, at: number): Promise<void> {
  const began = performance.now();
  try {
    if (image instanceof ImageBitmap) engine.picture.draw(image, image.width, image.height);
    else await engine.picture.captureVideoFrame(image);
  } finally {
    image.close();
  }
  engine.push(at);
  const frame = engine.describeFrame(at, performance.now() - began);
  sendEvents();
  reply({ type: "frame", frame, reading: engine.takeReading() });
}

function flush(): void {
  engine.flush();
  sendEvents();
  reply({ type: "flushed" });
}

function sendTake(from: number, to: number): void {
  try {
    const take = engine.cutTake(from, to);
    postMessage({ type: "take", take } satisfies Reply, { transfer: [take.buffer] });
  } catch (error) {
    reply({ type: "no-take", message: (error as Error).message });
  }
}

function sendEvents(events = engine.takeEvents()): void {
  if (events) reply({ type: "events", events });
}

function fail(error: unknown): void {
  reply({ type: "error", message: error instanceof Error ? error.message : String(error) });
}

function reply(message: Reply): void {
  postMessage(message);
}
