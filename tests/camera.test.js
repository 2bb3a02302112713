import { drawn, wavingCamera } from "./support/clips.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import { seen, withPackage } from "./support/package.js";

const waving = () => drawn("wave,still", "wave.y4m");

test("stop() puts the camera out at once, and closes the open action", async ({ visit }) => {
  const page = await withPackage(visit, { camera: waving() });
  const stillOn = await page.evaluate(async () => {
    await recognizer.start();
    await next("action");
    recognizer.stop();
    return camerasOn();
  });
  expect(stillOn).toBe(0);
  await expect.poll(() => seen(page)).toEqual(["action wave", "actionend wave"]);
  await expect.poll(() => page.workers().length).toBe(0);
});

test("start and stop in any order leave on only what was last asked for", async ({ visit }) => {
  const page = await withPackage(visit);
  const orders = [
    "stop",
    "start stop",
    "start start",
    "start start stop stop",
    "start stop start",
    "start pause stop start pause start stop",
    "start await start await",
    "start await stop start dispose",
  ];
  for (const order of orders) {
    const running = await page.evaluate(async (steps) => {
      const starts = [];
      for (const step of steps) {
        if (step === "pause") await new Promise((resolve) => setTimeout(resolve, 10));
        else if (step === "await") await Promise.all(starts);
        else starts.push(recognizer[step]());
      }
      await Promise.all(starts);
      if (recognizer.running) await next("frame");
      return recognizer.running;
    }, order.split(" "));
    expect(running, order).toBe(/(start|await)$/.test(order));
    await expect.poll(() => camerasOn(page), order).toBe(Number(running));
    await expect.poll(() => page.workers().length, order).toBe(Number(running));
  }
  expect(await seen(page)).not.toContainEqual(expect.stringMatching(/camera|worker/i));
});

for (const without of [[], ["MediaStreamTrackProcessor"]]) {
  const browser = without.length ? "through a video element" : "read from its track";

  test(`a stream of the caller's own, ${browser}, stays theirs`, async ({ visit }) => {
    const page = await withPackage(visit, { without });
    await page.evaluate(async () => {
      const stream = await navigator.mediaDevices.getUserMedia({ video: true });
      for (let round = 0; round < 2; round++) {
        recognizer.stop();
        await recognizer.start(stream);
        await next("frame");
      }
    });
    expect(await camerasOn(page)).toBe(1);
    await page.evaluate(() => cameraTracks[0].stop());
    await page.waitForFunction(() => !recognizer.running);
  });

  test(`a camera that goes away, ${browser}, is an error`, async ({ visit }) => {
    const page = await withPackage(visit, { without });
    await page.evaluate(async () => {
      await recognizer.start();
      await next("frame");
      cameraTracks[0].stop();
    });
    await expect.poll(() => seen(page)).toContainEqual(expect.stringMatching(/camera stopped/));
    expect(await page.evaluate(() => recognizer.running)).toBe(false);
  });

  test(`a camera ${browser} needs no painting or timers on the page`, async ({ visit }) => {
    const page = await withPackage(visit, { camera: waving(), without });
    // What a background tab withholds. A headless tab never really is in the background.
    await page.evaluate(() => {
      const never = () => 0;
      HTMLVideoElement.prototype.requestVideoFrameCallback = never;
      Object.assign(window, {
        requestAnimationFrame: never,
        setTimeout: never,
        setInterval: never,
      });
      Object.defineProperty(document, "hidden", { value: true });
      return recognizer.start();
    });
    await expect.poll(() => seen(page)).toContain("action wave");
  });
}

test("a camera starts even while unclosed frames of it block its stream", async ({ visit }) => {
  const page = await withPackage(visit, { camera: waving() });
  await page.evaluate(async () => {
    const [track] = (await navigator.mediaDevices.getUserMedia({ video: true })).getTracks();
    const reader = new MediaStreamTrackProcessor({ track }).readable.getReader();
    const pause = () => new Promise((resolve) => setTimeout(resolve, 3000));
    window.unclosed = [];
    do unclosed.push(await Promise.race([reader.read(), pause()]));
    while (unclosed.at(-1));
    track.stop();
    await recognizer.start();
  });
  await expect.poll(() => seen(page)).toContain("action wave");
  expect(await camerasOn(page)).toBe(1);
});

test("without its worker it recognises on the page's thread, and stops as usual", async ({
  visit,
}) => {
  const prepare = (page) => page.route("**/worker.js", (route) => route.fulfill({ status: 404 }));
  const page = await withPackage(visit, { prepare, camera: wavingCamera() });
  await page.evaluate(async () => {
    await recognizer.start();
    await next("action");
    recognizer.stop();
    await next("end");
  });
  expect(await seen(page)).toEqual(["action wave", "actionend wave"]);
  expect(await camerasOn(page)).toBe(0);
});

test("a bad call leaves a running recogniser running", async ({ visit }) => {
  const page = await withPackage(visit);
  await page.evaluate(() => recognizer.start());
  for (const [call, message] of [
    [() => recognizer.start("camera"), /start takes nothing/],
    [() => recognizer.start(new MediaStream()), /no live video track/],
    [() => recognizer.push(new ImageData(64, 48), 0), /Call stop\(\) before push\(\)/],
    [() => recognizer.configure({ sensitivity: 2 }), /sensitivity/i],
  ]) {
    await expect(page.evaluate(call)).rejects.toThrow(message);
  }
  await page.evaluate(() => next("frame"));
  expect(await camerasOn(page)).toBe(1);
});
