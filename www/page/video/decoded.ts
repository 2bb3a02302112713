// Reads a video with WebCodecs, many times faster than it plays. It is downloaded on first use.
import type { Pixels } from "kinelet";
import {
  BlobSource,
  Input,
  MATROSKA,
  MP4,
  QTFF,
  type VideoSample,
  VideoSampleSink,
  WEBM,
} from "mediabunny";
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

  function draw(sample: VideoSample): Pixels {
    sample.draw(context, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  }

  return {
    duration: 1000 * (await track.computeDuration()),
    async *frames({ from, to }) {
      let last = -Infinity;
      for await (const sample of new VideoSampleSink(track).samples(from / 1000, to / 1000)) {
        const at = 1000 * sample.timestamp;
        const image = at - last >= LEAST_STEP_MS && ((await lumaOf(sample)) ?? draw(sample));
        sample.close();
        if (!image) continue;
        last = at;
        yield { image, at };
      }
    },
    close: () => input.dispose(),
  };
}

/** The decoder's own brightness, which is far quicker than a canvas, if it needs no turning or stretching. */
async function lumaOf(sample: VideoSample): Promise<Pixels | undefined> {
  const {
    format,
    rotation,
    flip,
    visibleRect,
    displayWidth: width,
    displayHeight: height,
  } = sample;
  const isPlain =
    !rotation && !flip && visibleRect.width === width && visibleRect.height === height;
  if (!isPlain || (format !== "I420" && format !== "NV12")) return undefined;
  const data = new Uint8Array(sample.allocationSize());
  const [plane] = await sample.copyTo(data);
  return {
    data,
    width,
    height,
    stride: plane?.stride,
    format: sample.colorSpace.fullRange ? "GREY" : format,
  };
}
