import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createRecognizer } from "../dist/package/index.js";
import { drawn, frames, hasRealVideo, real } from "./support/clips.js";
import { eventsOf } from "./support/events.js";
import { inRoot } from "./support/paths.js";
import { installPackage, kinelet, nativeEvents } from "./support/programs.js";

const MODEL = inRoot("dist/package/default.kinelet");
const GREY = ["-pix_fmt", "gray"];
const waving = (format) => frames(drawn("wave", "wave-only.y4m"), format);
const summary = (events) =>
  events.filter(({ type }) => type !== "repetition").map(({ type, label }) => `${type} ${label}`);
const ONE_WAVE = ["action wave", "actionend wave"];

async function expectSameAsNative(path, options = {}, flags = []) {
  const native = nativeEvents(...flags, path);
  expect(native.length).toBeGreaterThan(1);
  expect(eventsOf(await createRecognizer(options), frames(path))).toEqual(native);
}

test("drawn frames give the same events in wasm as natively", async () => {
  const path = drawn("wave,still,punch", "parity.y4m", GREY);
  await expectSameAsNative(path);
  await expectSameAsNative(path, { sensitivity: 0.9 }, ["--sensitivity", "0.9"]);
});

test("real frames give the same events in wasm as natively", async () => {
  test.skip(!hasRealVideo, "needs ../shared/data");
  await expectSameAsNative(real("kth/handwaving/person15_handwaving_d1.mp4", "kth.y4m", GREY));
});

test("grey and RGBA frames both give the action, video after video", async () => {
  const recognizer = await createRecognizer();
  const grey = eventsOf(recognizer, waving());
  expect(summary(grey)).toEqual(ONE_WAVE);
  expect(summary(eventsOf(recognizer, waving("rgba")))).toEqual(ONE_WAVE);
  expect(eventsOf(recognizer, waving())).toEqual(grey);
});

test("push returns a score for each action and none, as the frame event does", async () => {
  const recognizer = await createRecognizer();
  const reports = [];
  recognizer.on("frame", (report) => reports.push(report));
  const pushed = waving().map(([frame, time]) => recognizer.push(frame, time));
  for (const scores of pushed) {
    expect(Object.keys(scores)).toEqual([...recognizer.actions, "none"]);
    expect(Object.values(scores).reduce((sum, score) => sum + score)).toBeCloseTo(1, 4);
  }
  expect(reports.map(({ scores }) => scores)).toEqual(pushed);
  expect(reports.some(({ current, points }) => current === "wave" && points.length)).toBe(true);
});

test("the allow list and the region silence an action until they are lifted", async () => {
  const clip = waving();
  const recognizer = await createRecognizer({ allow: ["punch"] });
  recognizer.configure({ sensitivity: 0.5 });
  expect(summary(eventsOf(recognizer, clip))).not.toContain("action wave");
  recognizer.configure({ allow: null, region: { x: 0, y: 0.8, width: 0.15, height: 0.2 } });
  expect(eventsOf(recognizer, clip)).toEqual([]);
  recognizer.configure({ region: null });
  expect(summary(eventsOf(recognizer, clip))).toEqual(ONE_WAVE);
});

test("bad arguments throw, and change nothing even in the middle of a video", async () => {
  const clip = waving();
  const expected = eventsOf(await createRecognizer(), clip);
  const recognizer = await createRecognizer();
  const [frame] = clip[0];
  for (const [pixels, time] of clip.slice(0, 3)) recognizer.push(pixels, time);
  for (const [call, message] of [
    [() => recognizer.push(), /data, width, height/],
    [() => recognizer.push({ ...frame, data: new Float32Array(frame.data) }, 0), /array of bytes/],
    [() => recognizer.push({ ...frame, width: 100 }, 0), /as RGBA or/],
    [() => recognizer.push({ ...frame, height: undefined }, 0), /whole numbers/],
    [() => recognizer.push({ ...frame, width: 2 ** 32 + 320 }, 0), /whole numbers/],
    [() => recognizer.push(frame), /milliseconds/],
    [() => recognizer.push(frame, Number.NaN), /milliseconds/],
    [() => recognizer.on("wave", () => {}), /Choose from: action/],
    [() => recognizer.on("action"), /function/],
    [() => recognizer.configure(0.5), /takes an object/],
    [() => recognizer.configure({ sensitivity: "high" }), /as a number/],
    [() => recognizer.configure({ sensitivity: Number.NaN }), /sensitivity/i],
    [() => recognizer.configure({ sensitivty: 0.9 }), /no option "sensitivty"/],
    [() => recognizer.configure({ allow: "wave" }), /as an array/],
    [() => recognizer.configure({ allow: ["wav"] }), /wav/],
    [() => recognizer.configure({ region: { x: 0, y: 0, width: 320, height: 240 } }), /region/i],
  ]) {
    expect(call).toThrow(Error);
    expect(call).toThrow(message);
  }
  await expect(recognizer.start()).rejects.toThrow(/give frames to push/);
  expect(eventsOf(recognizer, clip.slice(3))).toEqual(expected);
});

test("a listener may dispose of the recogniser, and others carry on", async () => {
  const [first, second] = await Promise.all([createRecognizer(), createRecognizer()]);
  first.on("action", () => first.dispose());
  expect(() => eventsOf(first, waving())).toThrow(/was disposed/);
  first.stop();
  first.dispose();
  expect(summary(eventsOf(second, waving()))).toEqual(ONE_WAVE);
});

test("a model comes as a path, a URL or bytes, and a bad one names the cause", async () => {
  const bytes = readFileSync(MODEL);
  const padded = Buffer.concat([Buffer.alloc(3), bytes]);
  const url = new URL("../dist/package/default.kinelet", import.meta.url);
  for (const model of [MODEL, url, padded.subarray(3), new Uint8Array(bytes).buffer]) {
    expect((await createRecognizer({ model })).actions).toContain("wave");
  }
  for (const [options, message] of [
    [{ model: bytes.subarray(0, -100) }, /damaged/],
    [{ model: "missing.kinelet" }, /Could not load missing.kinelet/],
    [{ model: 7 }, /address of a .kinelet file/],
    [MODEL, /takes an object/],
  ]) {
    await expect(createRecognizer(options)).rejects.toThrow(message);
  }
});

test("labels such as __proto__ are ordinary keys", async () => {
  const rows = [];
  for (const [label, action] of [
    ["__proto__", "wave"],
    ["constructor", "squat"],
  ]) {
    for (const filter of ["null", "hflip", "negate"]) {
      rows.push(`${drawn(action, `${action}-${filter}.y4m`, ["-vf", filter])},${label}`);
    }
  }
  const [list, model] = ["clips.csv", "odd.kinelet"].map((name) => test.info().outputPath(name));
  writeFileSync(list, ["path,label", ...rows].join("\n"));
  kinelet("train", list, "-o", model);

  const scores = (await createRecognizer({ model })).push(...waving()[0]);
  expect(Object.getPrototypeOf(scores)).toBe(Object.prototype);
  expect(Object.keys(scores).sort()).toEqual(["__proto__", "constructor", "none"]);
  expect(Object.values(scores).every(Number.isFinite)).toBe(true);
});

test("the packed package installs, type-checks and runs by its name", () => {
  const cwd = test.info().outputPath("app");
  const run = installPackage(cwd);
  writeFileSync(
    `${cwd}/app.ts`,
    `import { createRecognizer } from "kinelet";
     import { createTeacher } from "kinelet/teach";
     (await createTeacher()).dispose();
     const recognizer = await createRecognizer({ sensitivity: 0.6 });
     recognizer.on("actionend", (event) => event.count.toFixed());
     recognizer.on("repetition", (event) => event.count.toFixed());
     // @ts-expect-error: an action that has just begun has no count.
     recognizer.on("action", (event) => event.count);
     const scores = recognizer.push({ data: new Uint8Array(64 * 48), width: 64, height: 48 }, 0);
     console.log(Object.keys(scores).join());`,
  );
  run(inRoot("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "app.ts");
  expect(run(process.execPath, "app.js")).toMatch(/wave.*none/);
  const installed = (name) => readFileSync(`${cwd}/node_modules/kinelet/${name}`, "utf8");
  expect(JSON.parse(installed("package.json")).license).toBe("MIT OR Apache-2.0");
  expect(installed("MODEL.md")).toContain("MIT or Apache-2.0");
});
