import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "./support/browser.js";
import { drawn, frames } from "./support/clips.js";
import { ENGINES, NEEDS_WEBKIT } from "./support/engines.js";
import { standInCamera } from "./support/package.js";
import { takeFile } from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { nativeEvents } from "./support/programs.js";

test.skip(!process.env.WEBKIT_DRIVER, NEEDS_WEBKIT);

let server, page;
test.beforeAll(async () => {
  server = await serve([inRoot("dist"), inRoot("tests/support")]);
  page = await ENGINES.WebKit();
});
test.afterAll(async () => {
  await page?.close();
  server?.close();
});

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
  await page.press("#use-sample");
  await page.expectText("#current", "wave");
  await page.press("#stop");
  await page.press("#use-camera");
  await page.expectText("#timing", "ms a frame");
  await page.press("#stop");

  await page.teach("hello", readFileSync(takeFile("wave")));

  await page.goto(`${server.origin}/site/`);
  await page.expectText("#scores .name", "hello");
  await standInCamera(page, frames(takeFile("wave")));
  await page.press("#use-camera");
  await page.expectText("#current", "hello");
});
