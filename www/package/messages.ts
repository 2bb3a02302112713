import type { FrameEvent, Options } from "./api.js";
import type { ActionEvents } from "./engine.js";

export interface Setup {
  wasm: WebAssembly.Module;
  model: Uint8Array;
  options: Options;
}

/** From the page to its worker, which handles them in order. */
export type Request =
  | ({ type: "setup" } & Setup)
  | { type: "configure"; options: Options }
  | { type: "read"; frames: ReadableStream<VideoFrame> }
  | { type: "image"; image: VideoFrame | ImageBitmap; at: number }
  | { type: "beat"; intervalMs: number }
  | { type: "flush" }
  | { type: "close" };

/** From the worker to the page. */
export type Reply =
  | { type: "ready" | "beat" | "ended" | "closed" }
  | { type: "events"; events: ActionEvents }
  | { type: "frame"; frame: FrameEvent }
  | { type: "error"; message: string };

export type Send = (request: Request, transfer?: Transferable[]) => void;
