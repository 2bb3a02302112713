// What cameras and browsers do wrong. Each case recovers, or says what to do.
import { drawn, frames } from "./support/clips.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import { giveClip, seen, withPackage } from "./support/package.js";
import {
  addAction,
  card,
  expectShown,
  forgetShown,
  openPage,
  press,
  problem,
  ready,
  takesIn,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";

const waving = () => drawn("wave,still", "wave.y4m");
const ONE_WAVE = ["action wave", "actionend wave"];
const expectWatching = (page) => expect(page.locator("#timing")).toHaveText(/ms a frame/);

test("a busy, missing or unfit camera names the remedy, and the next try works", async ({
  visit,
}) => {
  const page = await openPage(visit);
  for (const [name, remedy] of [
    ["NotReadableError", /Close other programs/],
    ["AbortError", /Close other programs/],
    ["NotFoundError", /Connect one/],
    ["OverconstrainedError", /Connect it or choose another/],
  ]) {
    await page.evaluate((name) => {
      const { mediaDevices } = navigator;
      const { getUserMedia } = mediaDevices;
      mediaDevices.getUserMedia = async () => {
        mediaDevices.getUserMedia = getUserMedia;
        throw new DOMException("", name);
      };
    }, name);
    await press(page, "Start the camera");
    await expect(problem(page)).toHaveText(remedy);
  }
  await press(page, "Start the camera");
  await expectWatching(page);
  await expect(problem(page)).toBeEmpty();
});

test("a permission that is withdrawn stops the camera, and it starts once it is back", async ({
  visit,
}) => {
  const page = await openPage(visit, { refuse: true });
  await page.context().grantPermissions(["camera"]);
  await press(page, "Start the camera");
  await expectWatching(page);
  await page.context().clearPermissions();
  await expect(problem(page)).toHaveText(/camera stopped. Check its cable and permission/);
  expect(await camerasOn(page)).toBe(0);
  await page.context().grantPermissions(["camera"]);
  await press(page, "Start the camera");
  await expectWatching(page);
});

test("an insecure origin is told to use https, and still plays the sample", async ({ visit }) => {
  const origin = "http://insecure.test";
  // The test answers every request itself, so the name is never looked up.
  const prepare = (page) =>
    page.context().route(`${origin}/**`, (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill({ path: inRoot(`dist/site${pathname}`) });
    });
  const page = await visit("/", { allow: origin, prepare });
  await page.goto(`${origin}/index.html`);
  await press(await ready(page), "Start the camera");
  await expect(problem(page)).toHaveText(/address that begins with https:/);
  await press(page, "Play a sample");
  await expectShown(page, "wave");
  await expect(page.locator("#marks span")).toContainText(["wave"]);
});

test("a browser without wasm SIMD, or without wasm, is told what it needs", async ({ visit }) => {
  // V8 has no wasm SIMD on an x86 processor without SSE4.1.
  if (process.arch === "x64") {
    const page = await visit("/site/", { flags: ["--js-flags=--no-enable-sse4-1"] });
    await expect(problem(page)).toHaveText(/cannot run Kinelet. Use Chrome 91/);
    await expect(page.getByRole("button", { name: "Start the camera" })).toBeDisabled();
  }
  const page = await visit("/site/", { without: ["WebAssembly"] });
  await expect(problem(page)).toHaveText(/WebAssembly turned off. Allow it/);
});

/** Runs in the page: a camera whose frames `film` makes from the clip, one as each is processed. */
async function startScriptedCamera() {
  const track = new MediaStreamTrackGenerator({ kind: "video" });
  const writer = track.writable.getWriter();
  navigator.mediaDevices.getUserMedia = async () => new MediaStream([track]);
  await recognizer.start();
  window.film = async (from, to, shot) => {
    for (const [index, image] of [...clip.entries()].slice(from, to)) {
      const { ms, scale = 1, rotation = 0 } = shot(index);
      const [resizeWidth, resizeHeight] = [scale * image.width, scale * image.height];
      const bitmap = await createImageBitmap(image, { resizeWidth, resizeHeight });
      const frame = new VideoFrame(bitmap, { timestamp: 1000 * ms, rotation });
      await Promise.all([next("frame"), writer.write(frame)]);
    }
  };
  window.filmUntilAction = async (start) => {
    let count = 0;
    for (seen.length = 0; seen.length === 0; count++) {
      await film(count, count + 1, (index) => ({ ms: start + 40 * index }));
    }
    return count;
  };
}

test("a camera's changes of size, orientation and clock are all survived", async ({ visit }) => {
  const page = await withPackage(visit);
  await giveClip(page, frames(drawn("wave", "wave-only.y4m")));
  await page.evaluate(startScriptedCamera);
  const check = async (name, script, expected) => {
    await page.evaluate(script);
    await page.evaluate(() => Promise.all([next("end"), recognizer.flush()]));
    expect(await seen(page), name).toEqual(expected);
  };
  await check(
    "a larger picture continues the action",
    async () => {
      const count = await filmUntilAction(10_000);
      await film(count, undefined, (index) => ({ ms: 10_000 + 40 * index, scale: 2 }));
    },
    ONE_WAVE,
  );
  await check(
    "repeated timestamps are skipped",
    async () => {
      seen.length = 0;
      await film(0, undefined, (index) => ({ ms: 30_000 + 80 * (index >> 1) }));
    },
    ONE_WAVE,
  );
  for (const [name, change] of Object.entries({
    "turning the phone": { ms: 55_000, rotation: 90 },
    "an hour's sleep": { ms: 3_600_000 },
    "a clock that runs backwards": { ms: 1000 },
  })) {
    const closed = await page.evaluate(async ({ ms, rotation }) => {
      const count = await filmUntilAction(50_000);
      await film(count, count + 1, () => ({ ms: rotation ? 50_000 + 40 * count : ms, rotation }));
      const closed = [...seen];
      seen.length = 0;
      await film(0, undefined, (index) => ({ ms: ms + 40 * (index + 1) }));
      return closed;
    }, change);
    expect(closed, name).toEqual(ONE_WAVE);
    await check(`after ${name}`, () => {}, ONE_WAVE);
  }
  expect(await page.evaluate(() => recognizer.running)).toBe(true);
});

test("a camera that the system mutes ends the open action", async ({ visit }) => {
  const page = await withPackage(visit);
  await giveClip(page, frames(drawn("wave", "wave-only.y4m")));
  await page.evaluate(startScriptedCamera);
  await page.evaluate(async () => {
    await filmUntilAction(0);
    recognizer.stream.getVideoTracks()[0].dispatchEvent(new Event("mute"));
  });
  await expect.poll(() => seen(page)).toEqual(ONE_WAVE);
  expect(await page.evaluate(() => recognizer.running)).toBe(true);
});

test("a camera whose video was paused in sleep goes on after waking", async ({ visit }) => {
  const page = await withPackage(visit, {
    camera: waving(),
    without: ["MediaStreamTrackProcessor"],
  });
  await page.evaluate(async () => {
    const { play } = HTMLMediaElement.prototype;
    let hidden;
    HTMLMediaElement.prototype.play = function () {
      hidden = this;
      return play.call(this);
    };
    await recognizer.start();
    await next("frame");
    hidden.pause();
  });
  await expect.poll(() => seen(page)).toContain("action wave");
});

test("the page wakes from a freeze, and records the interrupted take again", async ({ visit }) => {
  const page = await openPage(visit, { camera: drawn("wave", "wave-only.y4m") });
  const devtools = await page.context().newCDPSession(page);
  await addAction(page, "hello");
  await press(card(page, "hello"), "Record 3 takes");
  await expect(page.locator("#prompter-cue")).toHaveText("Go!");
  await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
  await new Promise((resolve) => setTimeout(resolve, 3000));
  await devtools.send("Page.setWebLifecycleState", { state: "active" });
  await expect(takesIn(page, "hello")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(problem(page)).toBeEmpty();
  await forgetShown(page);
  await expectShown(page, "hello");
});

test("a phone's upside-down frames are not used where they say nothing of rotation", async ({
  visit,
}) => {
  function actAsWebKit() {
    const Real = VideoFrame;
    delete Real.prototype.rotation;
    window.VideoFrame = (video, options) => {
      const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
      const context = canvas.getContext("2d");
      context.setTransform(-1, 0, 0, -1, canvas.width, canvas.height);
      context.drawImage(video, 0, 0);
      return new Real(canvas, options);
    };
    window.VideoFrame.prototype = Real.prototype;
  }
  const page = await withPackage(visit, {
    camera: drawn("swipe-left,still", "swipe.y4m"),
    without: ["MediaStreamTrackProcessor"],
    prepare: (page) => page.addInitScript(actAsWebKit),
  });
  await page.evaluate(() => recognizer.start());
  await expect.poll(() => seen(page)).toContain("action swipe-left");
});

test("the page says that it waits for the camera prompt", async ({ visit }) => {
  const page = await openPage(visit);
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => new Promise(() => {});
  });
  await press(page, "Start the camera");
  await expect(page.getByText("Waiting for the camera")).toBeVisible();
  await press(page, "Stop");
  await expect(page.locator("#tasks")).toBeEmpty();
});
