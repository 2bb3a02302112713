// Cuts pairs from two videos of one scene.
import { releaseProxy, transfer } from "comlink";
import type { ActionEndEvent, CreateOptions } from "kinelet";
import type { Recordings } from "kinelet/teach";
import { reasonOf } from "../plain-words.js";
import type { Task } from "../tasks.js";
import { withTeacher } from "../teach/client.js";
import { spanOf } from "../teach/span.js";
import { withVideo } from "../video/open.js";
import type { TimedImage, VideoReader } from "../video/reader.js";
import { scan } from "../video/scan.js";
import { cutFrom } from "../video/takes.js";
import { quoted } from "../words.js";
import { hasRoomFor, type LabelledPair } from "./pairs.js";

const MAX_MINUTES = 10;
/** A longer action gives several pairs. */
const LONGEST_PAIR_MS = 5000;

type Both<Value> = Record<keyof Recordings, Value>;

/** Whatever the model recognises in the source is cut from both. */
export function pairsFromVideos(files: Both<File>, setup: CreateOptions, task: Task) {
  return open(files.source, (source) =>
    open(files.target, async (target) => {
      const { actions, offset } = await lineUp({ source, target }, setup, task);
      const pieces = actions.flatMap(piecesOf);
      const pairs: LabelledPair[] = [];
      for (const [index, { label, ...piece }] of pieces.entries()) {
        task.say("Cutting the movements out…", index / pieces.length);
        const isInBoth = piece.start + offset >= 0 && piece.end + offset <= target.duration;
        if (!isInBoth || !hasRoomFor(pairs, label)) continue;
        const cuts = [cutFrom(source, spanOf(piece)), cutFrom(target, spanOf(piece, offset))];
        // A movement that only one camera saw makes no pair.
        const [known, fresh] = await Promise.all(cuts).catch(() => []);
        task.signal.throwIfAborted();
        if (known && fresh) pairs.push({ label, source: known, target: fresh });
      }
      return pairs;
    }),
  );
}

async function open<Result>(file: File, job: (video: VideoReader) => Promise<Result>) {
  let isOpen = false;
  try {
    return await withVideo(file, (video) => {
      if (video.duration > 60_000 * MAX_MINUTES) {
        throw new Error(`it is longer than ${MAX_MINUTES} minutes. Trim it`);
      }
      isOpen = true;
      return job(video);
    });
  } catch (cause) {
    if (isOpen) throw cause;
    throw new Error(`Could not read ${quoted(file.name)}: ${reasonOf(cause)}`, { cause });
  }
}

function lineUp(videos: Both<VideoReader>, setup: CreateOptions, task: Task) {
  return withTeacher(async (remote) => {
    const aligner = await remote.aligner();
    const actions: ActionEndEvent[] = [];
    function show(camera: keyof Recordings, { image, at }: TimedImage): Promise<void> {
      // Comlink would copy an ImageData.
      const { data, width, height, format, stride } = image;
      task.signal.throwIfAborted();
      const share = at / videos[camera].duration + Number(camera === "target");
      task.say("Reading the videos…", share / 2);
      return aligner.watch(
        camera,
        transfer({ data, width, height, format, stride }, [data.buffer]),
        at,
      );
    }
    try {
      await scan(videos.source, setup, {
        signal: task.signal,
        onAction: (action) => actions.push(action),
        onFrame: (frame) => show("source", frame),
      });
      for await (const frame of videos.target.frames({ from: 0, to: Infinity })) {
        await show("target", frame);
      }
      return { actions, offset: await aligner.offset() };
    } finally {
      await aligner.dispose();
      aligner[releaseProxy]();
    }
  });
}

function piecesOf({ label, start, end }: ActionEndEvent) {
  const count = Math.max(1, Math.ceil((end - start) / LONGEST_PAIR_MS));
  const at = (index: number) => start + (index * (end - start)) / count;
  return Array.from({ length: count }, (_, index) => ({
    label,
    start: at(index),
    end: at(index + 1),
  }));
}
