import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { launchFirefox, serve } from "./support/browser.js";
import { takeFile } from "./support/page.js";
import { inRoot } from "./support/paths.js";

/** Runs in the page. Firefox cannot play a file as its webcam, so a canvas stands in for one. */
async function standInCamera(base64) {
  const video = Object.assign(document.createElement("video"), { muted: true, loop: true });
  video.src = `data:video/mp4;base64,${base64}`;
  await video.play();
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 240 });
  const context = canvas.getContext("2d");
  setInterval(() => context.drawImage(video, 0, 0), 40);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
}

test("Firefox recognises, teaches from videos and the camera, keeps, and opens a link", async () => {
  const [server, browser] = await Promise.all([serve([inRoot("dist")]), launchFirefox()]);
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.setDefaultTimeout(45_000);
    const press = (selector) => page.locator(`${selector}:enabled`).click();
    const expectText = (selector, text) =>
      expect
        .poll(() => page.$eval(selector, (element) => element.textContent), { intervals: [100] })
        .toMatch(text);

    await page.goto(`${server.origin}/site/`);
    await press("#use-sample");
    await expectText("#current", "wave");
    await press("#stop");

    await press("#teach-tab");
    await page.type("#action-name", "hello");
    await press("#add-action button");
    const [chooser] = await Promise.all([page.waitForFileChooser(), press(".add-videos")]);
    await chooser.accept([takeFile("wave", 0), takeFile("wave", 1)]);
    await expectText("#learning", "Learnt from 2 takes");

    await press("#use-camera");
    await expectText("#timing", "ms a frame");
    await press("#stop");
    await page.evaluate(standInCamera, readFileSync(takeFile("wave", 2), "base64"));
    await press(".record");
    await expectText("#learning", "Learnt from 3 takes");

    await page.reload();
    await expectText("#scores .name", "hello");
    await press("#share-tab");
    const link = () => page.$eval("#link", (field) => field.value);
    await expect.poll(link).toContain("#model=");

    const stranger = await (await browser.createBrowserContext()).newPage();
    await stranger.goto(await link());
    await stranger.locator("#use-sample:enabled").click();
    await stranger.waitForFunction(
      () => document.querySelector("#current").textContent === "hello",
    );
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    server.close();
  }
});
