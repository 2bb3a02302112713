import { onDemand } from "../plain-words.js";
import type { VideoReader } from "./reader.js";
import { openStepped } from "./stepped.js";

/** Reads a video for as long as the job takes. */
export async function withVideo<Result>(
  file: Blob,
  job: (video: VideoReader) => Promise<Result>,
): Promise<Result> {
  const video = (await decoded(file)) ?? (await openStepped(file));
  try {
    return await job(video);
  } finally {
    video.close();
  }
}

/** Insecure pages and some phones have no `VideoDecoder`. */
async function decoded(file: Blob): Promise<VideoReader | undefined> {
  if (typeof VideoDecoder === "undefined") return undefined;
  const { openDecoded } = await onDemand(import("./decoded.js"));
  return openDecoded(file);
}
