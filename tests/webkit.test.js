import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "./support/browser.js";
import { drawn, frames } from "./support/clips.js";
import { standInCamera } from "./support/package.js";
import { takeFile } from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { nativeEvents } from "./support/programs.js";
import { launchWebKit } from "./support/webkit.js";

test.skip(
  !process.env.WEBKIT_DRIVER,
  "needs Debian's webkit2gtk-driver, xvfb and gstreamer1.0-libav",
);

let server, page;
test.beforeAll(async () => {
  server = await serve([inRoot("dist"), inRoot("tests/support")]);
  page = await launchWebKit();
});
test.afterAll(async () => {
  await page?.close();
  server?.close();
});

const textOf = (selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
const expectText = (selector, text) =>
  expect.poll(() => textOf(selector), { intervals: [100] }).toMatch(text);
const press = (selector) =>
  expect(() => page.click(`${selector}:enabled`)).toPass({ timeout: 45_000 });

test("WebKit gives the binary's events", async () => {
  const path = drawn("wave,punch", "webkit.y4m", ["-s", "160x120", "-pix_fmt", "gray"]);
  const grey = Buffer.concat(frames(path).map(([{ data }]) => data));
  await page.goto(server.origin);
  const events = await page.evaluate(async (base64) => {
    const { createRecognizer } = await import("/package/index.js");
    const { cutFrames, eventsOf } = await import("/events.js");
    const clip = cutFrames(Uint8Array.fromBase64(base64), { width: 160, height: 120 });
    return JSON.stringify(eventsOf(await createRecognizer(), clip));
  }, grey.toString("base64"));
  expect(JSON.parse(events).length).toBeGreaterThan(1);
  expect(JSON.parse(events)).toEqual(nativeEvents(path));
});

test("WebKit recognises a file and a camera, teaches from a video, and keeps it", async () => {
  await page.goto(`${server.origin}/site/`);
  await press("#use-sample");
  await expectText("#current", "wave");
  await press("#stop");
  await press("#use-camera");
  await expectText("#timing", "ms a frame");
  await press("#stop");

  await press("#teach-tab");
  await page.type("#action-name", "hello");
  await press("#add-action button");
  const take = readFileSync(takeFile("wave"), "base64");
  await page.evaluate((base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], "take.mp4"));
    document.querySelector(".action").dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, take);
  await expectText("#learning", "Learnt from 1 take");

  await page.goto(`${server.origin}/site/`);
  await expectText("#scores .name", "hello");
  await standInCamera(page, frames(takeFile("wave")));
  await press("#use-camera");
  await expectText("#current", "hello");
});
