import { createFusion } from "../dist/package/fusion.js";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { drawn, frames } from "./support/clips.js";
import { eventsDuring, eventsOf, labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { nativeEvents } from "./support/programs.js";

const view = (filter) =>
  drawn("wave,still,punch", `fused-${filter}.y4m`, ["-vf", filter, "-pix_fmt", "gray"]);

/** Plays a clip to each recogniser. `lags` are in frames, and a clip may end early. */
async function fuse(clips, lags = [], options = undefined) {
  const recognizers = await Promise.all(clips.map(() => createRecognizer()));
  const fusion = await createFusion(recognizers, options);
  return eventsDuring(fusion, () => {
    for (let tick = 0; tick < clips[0].length + Math.max(0, ...lags); tick++) {
      for (const [index, clip] of clips.entries()) {
        const frame = clip[tick - (lags[index] ?? 0)];
        if (frame) recognizers[index].push(...frame);
      }
    }
    for (const recognizer of recognizers) recognizer.flush();
  });
}

test("two cameras give the events that the binary fuses from them", async () => {
  const paths = ["null", "hflip"].map(view);
  const events = await fuse(paths.map((path) => frames(path)));
  expect(labelsOf(events)).toEqual(["wave", "punch"]);
  expect(events).toEqual(nativeEvents(...paths));
});

test("a camera that is late, gone or covered does no harm, and the allow list holds", async () => {
  const [front, mirror, covered] = ["null", "hflip", "lutyuv=y=16"].map((one) => frames(view(one)));
  for (const [other, lag] of [
    [mirror, 5],
    [mirror.slice(0, 20), 0],
    [covered, 0],
  ]) {
    const events = await fuse([front, other], [0, lag]);
    const ends = events.filter(({ type }) => type === "actionend");
    expect([labelsOf(events), ends.length]).toEqual([["wave", "punch"], 2]);
  }
  expect(labelsOf(await fuse([front, mirror], [], { allow: ["punch"] }))).toEqual(["punch"]);
});

test("what cannot be fused is refused, and a changed model is left out", async () => {
  const clip = frames(drawn("wave", "wave-only.y4m"));
  const [one, other] = [await createRecognizer({ record: true }), await createRecognizer()];
  eventsOf(one, clip);
  const model = (await createTeacher()).teach([{ label: "hello", take: await one.take() }]);
  for (const [args, message] of [
    [[one], /array of recognisers/],
    [[[]], /array of recognisers/],
    [[[one, null]], /array of recognisers/],
    [[[one, await createRecognizer({ model })]], /different actions/],
    [[[one], { view: "side" }], /no option "view"/],
    [[[one], { allow: ["hello"] }], /no action "hello"/],
  ]) {
    await expect(createFusion(...args)).rejects.toThrow(message);
  }

  const fusion = await createFusion([one, other]);
  const errors = [];
  fusion.on("error", ({ message }) => errors.push(message));
  await other.load({ model });
  expect(eventsDuring(fusion, () => eventsOf(other, clip))).toEqual([]);
  expect(errors).toEqual([expect.stringMatching(/index 1 now has other actions/)]);

  let hasFired = false;
  fusion.on("action", () => {
    hasFired = true;
  });
  const events = eventsDuring(fusion, () => {
    clip.some((frame) => one.push(...frame) && hasFired);
    expect(fusion.scores.wave).toBeGreaterThan(fusion.scores.none);
    one.dispose();
  });
  expect([...new Set(events.map(({ type }) => type))]).toEqual([
    "action",
    "repetition",
    "actionend",
  ]);
  fusion.dispose();
  expect(() => fusion.scores).toThrow(/disposed/);
  expect(labelsOf(eventsOf(other, clip))).toEqual(["hello"]);
});

test("live cameras that start apart share a clock, and the last to stop ends the action", async ({
  visit,
}) => {
  const page = await visit("/", { camera: drawn("wave,still", "wave.y4m") });
  const { events, clocks, stopped } = await page.evaluate(async () => {
    const { createRecognizer } = await import("/package/index.js");
    const { createFusion } = await import("/package/fusion.js");
    const cameras = [await createRecognizer(), await createRecognizer()];
    const fusion = await createFusion(cameras);
    const next = (source, type) => new Promise((resolve) => source.on(type, resolve));
    await cameras[0].start();
    await next(cameras[0], "actionend");
    await cameras[1].start();
    const clocks = await Promise.all(
      cameras.map(async (camera) => (await next(camera, "reading")).at),
    );
    const events = [await next(fusion, "action")];
    const stopped = performance.now();
    for (const camera of cameras) camera.stop();
    return { events: [...events, await next(fusion, "actionend")], clocks, stopped };
  });
  expect(events.map(({ label }) => label)).toEqual(["wave", "wave"]);
  expect(Math.abs(clocks[0] - clocks[1])).toBeLessThan(2000);
  expect(Math.abs(events[0].at - stopped)).toBeLessThan(2000);
});
