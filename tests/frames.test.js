// Everything that `push` takes.
import { createRecognizer } from "../dist/package/index.js";
import { serve } from "./support/browser.js";
import { drawn, frames } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { giveClip, withPackage } from "./support/package.js";
import { inRoot } from "./support/paths.js";

const waving = () => frames(drawn("wave", "wave-only.y4m"));

test("raw planes, padded or with their chroma, give the action", async () => {
  const recognizer = await createRecognizer();
  const clip = waving();
  const laidOut = (layOut) => clip.map(([frame, at]) => [{ ...frame, ...layOut(frame) }, at]);
  const padded = laidOut(({ data, width, height }) => {
    const rows = Buffer.alloc((width + 7) * height, 255);
    for (let y = 0; y < height; y++) data.copy(rows, y * (width + 7), y * width, (y + 1) * width);
    return { data: rows, format: "GREY", stride: width + 7 };
  });
  expect(eventsOf(recognizer, padded)).toEqual(eventsOf(recognizer, clip));
  const i420 = laidOut(({ data }) => {
    const luma = data.map((value) => 16.5 + (value * 219) / 255);
    return { data: Buffer.concat([luma, Buffer.alloc(data.length / 2, 128)]), format: "I420" };
  });
  expect(labelsOf(eventsOf(recognizer, i420))).toEqual(["wave"]);
  expect(() => recognizer.push({ ...i420[0][0], format: undefined }, 0)).toThrow(/its format/);
  expect(() => recognizer.push({ ...i420[0][0], format: 420 }, 0)).toThrow(/as text/);
});

test("a canvas, bitmap or VideoFrame gives the scores of its ImageData", async ({ visit }) => {
  const page = await withPackage(visit);
  await giveClip(page, waving());
  const [expected, ...others] = await page.evaluate(async () => {
    const { width, height } = clip[0];
    const painted = (canvas) => (image) => {
      canvas.getContext("2d").putImageData(image, 0, 0);
      return canvas;
    };
    const results = [];
    for (const convert of [
      (image) => image,
      painted(Object.assign(document.createElement("canvas"), { width, height })),
      painted(new OffscreenCanvas(width, height)),
      (image) => createImageBitmap(image),
      async (image) => new VideoFrame(await createImageBitmap(image), { timestamp: 0 }),
    ]) {
      const scores = [];
      for (const [index, image] of clip.entries()) {
        const frame = await convert(image);
        scores.push(recognizer.push(frame, 40 * index).wave);
        frame.close?.();
      }
      recognizer.flush();
      results.push(scores);
    }
    return results;
  });
  expect(Math.max(...expected)).toBeGreaterThan(0.5);
  for (const scores of others) expect(scores).toEqual(expected);
});

test("a video is pushed as it shows, and one that cannot be read says why", async ({ visit }) => {
  const other = await serve([inRoot("www/page")]);
  const page = await withPackage(visit, { allow: other.origin });
  const messages = await page.evaluate(async (address) => {
    const video = Object.assign(document.createElement("video"), { muted: true });
    const attempt = (frame) => {
      try {
        return Object.keys(recognizer.push(frame, performance.now())).join();
      } catch (error) {
        return error.message;
      }
    };
    const messages = [attempt(video)];
    video.src = address;
    await video.play();
    messages.push(attempt(video));
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
    await video.play();
    const closed = new VideoFrame(video);
    closed.close();
    return [...messages, attempt(closed), attempt(video)];
  }, `${other.origin}/sample.mp4`);
  other.close();
  const expected = [/not loaded/, /needs CORS/, /closed/, /wave.*none/];
  expect(messages).toEqual(expected.map((message) => expect.stringMatching(message)));
});
