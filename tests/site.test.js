import { cpSync, readFileSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { launch, serve } from "./support/browser.js";
import { drawn, frames } from "./support/clips.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import { watchWasmMemory } from "./support/memory.js";
import { giveClip, seen, withPackage } from "./support/package.js";
import {
  expectShown,
  openPage,
  openTab,
  press,
  readLink,
  ready,
  reload,
  takesIn,
  teachFromVideos,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { firstLoad, gzippedKilobytes, toRecognise } from "./support/sizes.js";

test("recognising downloads at most 250 KB, and the page's first load 300", async () => {
  const [browser, server] = await Promise.all([launch(), serve([inRoot("dist")])]);
  const files = await firstLoad(browser, server);
  await browser.close();
  server.close();
  expect(files.filter((file) => /teach-|sample-|ixmas-|decoded-/.test(file))).toEqual([]);
  expect(gzippedKilobytes(files)).toBeLessThanOrEqual(300);
  expect(gzippedKilobytes(toRecognise())).toBeLessThanOrEqual(250);
});

test("the files that are counted are all that a running recogniser fetches", async ({ visit }) => {
  const server = await serve([inRoot("dist/package")]);
  const page = await visit("/", { allow: server.origin });
  await page.goto(server.origin);
  await page.evaluate(async () => (await (await import("/index.js")).createRecognizer()).start());
  const fetched = [...new Set(server.requests.slice(1))];
  server.close();
  expect(fetched.map((path) => inRoot(`dist/package${path}`)).sort()).toEqual(toRecognise().sort());
});

test("the wasm's memory stays under 6 MB at any size of frame", async ({ visit }) => {
  const page = await withPackage(visit, { prepare: (page) => page.addInitScript(watchWasmMemory) });
  await giveClip(page, frames(drawn("wave,punch", "memory.y4m", ["-s", "160x120"])));
  const bytes = await page.evaluate(async () => {
    for (const [index, image] of clip.entries()) {
      const large = await createImageBitmap(image, { resizeWidth: 640, resizeHeight: 480 });
      recognizer.push(large, 40 * index);
      large.close();
    }
    for (const size of [
      [1920, 1080],
      [3840, 2160],
      [7680, 4320],
    ]) {
      for (const at of [0, 40, 80]) recognizer.push(new ImageData(...size), at);
    }
    return wasmMemories[0].buffer.byteLength;
  });
  expect(await seen(page)).toContain("action wave");
  expect(bytes).toBeLessThan(6e6);
});

test("the page works with its host gone, and an update arrives with the next visit", async ({
  visit,
}) => {
  const folder = test.info().outputPath("host");
  cpSync(inRoot("dist/site"), `${folder}/site`, { recursive: true });
  const host = await serve([folder]);
  const page = await visit("/", { allow: host.origin });
  await page.goto(`${host.origin}/site/`);
  await openTab(await ready(page), "Teach");
  const kept = () =>
    page.evaluate(async () => {
      const names = await caches.keys();
      return (await (await caches.open(names.at(-1) ?? "")).keys()).map(({ url }) => url).join();
    });
  await page.evaluate(() => navigator.serviceWorker.ready);
  for (const name of ["teach-", "teach-worker-", "sample-"])
    await expect.poll(kept).toContain(name);

  const edit = (name, from, to) =>
    writeFileSync(
      `${folder}/site/${name}`,
      readFileSync(`${folder}/site/${name}`, "utf8").replace(from, to),
    );
  edit("index.html", "<title>", "<title>Newer ");
  edit("service-worker.js", /[0-9a-f]{64}/g, "newer");
  await reload(page);
  await expect(page).toHaveTitle(/^Newer/);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect
    .poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
    .toBe(true);
  await page.goto(host.origin);
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual([expect.stringMatching(/newer$/)]);

  host.close();
  await page.goto(`${host.origin}/site/`);
  await expect(await ready(page)).toHaveTitle(/^Newer/);
  await teachFromVideos(page, { hello: "wave" });
  await press(page, "Play a sample");
  await expectShown(page, "hello");
});

test("axe finds nothing serious in any tab, light or dark, and all fit a narrow phone", async ({
  visit,
}) => {
  const page = await openPage(visit, { camera: drawn("wave,still", "wave.y4m") });
  await page.setViewportSize({ width: 320, height: 640 });
  async function check(state) {
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        state,
      ).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth), state).toBe(320);
  }
  await page.locator("details").evaluateAll((all) => all.map((one) => one.toggleAttribute("open")));
  await check("first screen");
  await teachFromVideos(page, { ["W".repeat(40)]: "wave" });
  await press(page, "Start the camera");
  await expect(page.locator("#correction")).toBeVisible();
  await page.locator("#video").evaluate((video) => video.pause());
  await check("teaching");
  await press(page, "Stop");
  await takesIn(page, "W".repeat(40)).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await check("replay");
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Teach" }).press("ArrowRight");
  await expect(page.getByLabel("Exercise")).toHaveValue("squat");
  await check("workout");
  await openTab(page, "Cameras");
  await check("cameras");
  await page.getByText("With two videos").click();
  await check("two videos");
  await openTab(page, "Slides");
  await check("slides");
  await readLink(page);
  await check("sharing");
});

test("another camera can be chosen, and the first goes out", async ({ visit }) => {
  const page = await openPage(visit, { cameras: 2 });
  await press(page, "Start the camera");
  const choice = page.getByRole("combobox", { name: "Camera" });
  const [device] = await choice.selectOption({ index: 1 });
  await expect
    .poll(() => page.evaluate(() => cameraTracks[1]?.getSettings().deviceId))
    .toBe(device);
  await expect(page.locator("#timing")).toHaveText(/ms a frame/);
  expect(await camerasOn(page)).toBe(1);
  for (const restart of [() => press(page, "Stop"), () => reload(page)]) {
    await restart();
    await press(page, "Start the camera");
    await expect(page.locator("#timing")).toHaveText(/ms a frame/);
    expect(await page.evaluate(() => cameraTracks.at(-1).label)).toBe("fake_device_1");
  }
});
