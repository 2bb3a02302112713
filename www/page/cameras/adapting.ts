import { type Remote, releaseProxy, transfer } from "comlink";
import type { Adaptation, Pair, Recordings, Views } from "kinelet/teach";
import { type Active, choiceOf } from "../models.js";
import { withTeacher } from "../teach/client.js";
import { framesOf } from "../video-frames.js";
import { quoted } from "../words.js";
import type { Adapter } from "./adapter.js";

const MAX_MINUTES = 10;

export interface AdaptJob {
  model: Active;
  views: Views;
  signal: AbortSignal;
  /** Told the share of the videos that has been read. */
  onProgress(share: number): void;
}

export function adaptOnPairs(pairs: Pair[], { model, views }: AdaptJob): Promise<Adaptation> {
  return withApprentice(model, (adapter) => adapter.adapt(views, pairs));
}

export function adaptOnVideos(
  files: Record<keyof Recordings, File>,
  { model, views, signal, onProgress }: AdaptJob,
): Promise<Adaptation> {
  return withApprentice(model, async (adapter) => {
    const read = { source: 0, target: 0 };
    let failed = false;
    async function show(camera: keyof Recordings): Promise<void> {
      try {
        for await (const { image, at, duration } of framesOf(files[camera])) {
          if (failed || signal.aborted) return;
          if (duration > 60 * MAX_MINUTES) {
            throw new Error(`it is longer than ${MAX_MINUTES} minutes. Trim it`);
          }
          const { data, width, height } = image;
          await adapter.watch(camera, transfer({ data, width, height }, [data.buffer]), at);
          read[camera] = at / 1000 / duration;
          onProgress((read.source + read.target) / 2);
        }
      } catch (cause) {
        failed = true;
        const { message } = cause as Error;
        throw new Error(`Could not read ${quoted(files[camera].name)}: ${message}`, { cause });
      }
    }
    await Promise.all([show("source"), show("target")]);
    signal.throwIfAborted();
    onProgress(1);
    return adapter.adapt(views);
  });
}

function withApprentice<Result>(
  model: Active,
  job: (adapter: Remote<Adapter>) => Promise<Result>,
): Promise<Result> {
  return withTeacher(async (remote) => {
    const adapter = await remote.adapter(choiceOf(model));
    try {
      return await job(adapter);
    } finally {
      await adapter.dispose();
      adapter[releaseProxy]();
    }
  });
}
