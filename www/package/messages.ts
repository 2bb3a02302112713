import type { FrameEvent, Options, Reading, Take } from "./api.js";
import type { ActionEvents } from "./engine.js";
import type { Model } from "./load.js";

export interface Setup {
  wasm: WebAssembly.Module;
  model: Model;
  options: Options;
}

/** From a session to its watcher, which handles them in order. */
export type Request =
  | ({ type: "setup" } & Setup)
  | { type: "configure"; options: Options }
  | { type: "load"; model: Model; options: Options }
  | { type: "take"; from: number; to: number }
  | { type: "read"; frames: ReadableStream<VideoFrame> }
  | { type: "image"; image: VideoFrame | ImageBitmap; at: number }
  | { type: "beat"; intervalMs: number }
  | { type: "flush" }
  | { type: "close" };

/** From the watcher to its session. */
export type Reply =
  | { type: "ready" | "beat" | "silent" | "flushed" | "ended" | "closed" }
  | { type: "events"; events: ActionEvents }
  | { type: "frame"; frame: FrameEvent; reading: Reading | undefined }
  | { type: "take"; take: Take }
  | { type: "no-take"; message: string }
  | { type: "error"; message: string };

export type Send = (request: Request, transfer?: Transferable[]) => void;
