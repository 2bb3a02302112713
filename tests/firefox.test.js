import { expect, test } from "@playwright/test";
import { launchFirefox, serve } from "./support/browser.js";
import { frames } from "./support/clips.js";
import { standInCamera } from "./support/package.js";
import { takeFile } from "./support/page.js";
import { inRoot } from "./support/paths.js";

test("Firefox recognises, teaches from videos and the camera, keeps, and opens a link", async () => {
  test.slow();
  const [server, browser] = await Promise.all([serve([inRoot("dist")]), launchFirefox()]);
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.setDefaultTimeout(45_000);
    const press = (selector) => page.locator(`${selector}:enabled`).click();
    const expectText = (selector, text) =>
      expect
        .poll(
          () => page.evaluate((one) => document.querySelector(one)?.textContent ?? "", selector),
          { intervals: [100] },
        )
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
    await standInCamera(page, frames(takeFile("wave", 2)));
    await press(".record");
    await expectText("#learning", "Learnt from 3 takes");

    await page.reload();
    await expectText("#scores .name", "hello");
    await press("#share-tab");
    const link = () => page.$eval("#link", (field) => field.value);
    await expect.poll(link).toContain("#model=");

    const stranger = await (await browser.createBrowserContext()).newPage();
    stranger.setDefaultTimeout(90_000);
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
