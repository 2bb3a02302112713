// Reads a video with WebCodecs, many times faster than it plays. It is downloaded on first use.
import { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } from "mediabunny";
import { readingCanvas, type VideoReader } from "./reader.js";

/** Frames closer together than this add nothing at the pipeline's 15 ticks a second. */
const LEAST_STEP_MS = 30;

/** Gives nothing for a file that only the browser's player may know. */
export async function openDecoded(file: Blob): Promise<VideoReader | undefined> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track || !(await track.canDecode())) return void input.dispose();
  const context = readingCanvas(await track.getDisplayWidth(), await track.getDisplayHeight());
  const { width, height } = context.canvas;
  return {
    duration: 1000 * (await track.computeDuration()),
    async *frames({ from, to }) {
      let last = -Infinity;
      for await (const sample of new VideoSampleSink(track).samples(from / 1000, to / 1000)) {
        const at = 1000 * sample.timestamp;
        const isWanted = at - last >= LEAST_STEP_MS;
        if (isWanted) sample.draw(context, 0, 0, width, height);
        sample.close();
        if (!isWanted) continue;
        last = at;
        yield { image: context.getImageData(0, 0, width, height), at };
      }
    },
    close: () => input.dispose(),
  };
}
