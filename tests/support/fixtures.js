import { test as base, expect } from "@playwright/test";
import { launch, serve } from "./browser.js";
import { inRoot } from "./paths.js";

export { expect };

/** Runs in the page: keeps every camera track that is handed out, for `camerasOn`. */
function trackCameras() {
  const tracks = [];
  const { mediaDevices } = navigator;
  // An insecure page has none.
  if (!mediaDevices) return;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  let opening = 0;
  mediaDevices.getUserMedia = async (constraints) => {
    opening++;
    const stream = await open(constraints).finally(() => opening--);
    tracks.push(...stream.getTracks());
    return stream;
  };
  window.cameraTracks = tracks;
  window.camerasOn = () => opening + tracks.filter((track) => track.readyState === "live").length;
}

export const camerasOn = (page) => page.evaluate(() => window.camerasOn());

export const test = base.extend({
  /**
   * Opens a path of `dist/`, so the site is always under a sub-path. `without` names globals that
   * the browser is to lack, and `storage` is what the site has stored before.
   * Every test fails on an uncaught error or a request to an origin
   * other than the site's and `allow`.
   */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the dependencies from it.
  visit: async ({}, use) => {
    const plain = await serve([inRoot("dist")]);
    const withCors = await serve([inRoot("dist")], { "access-control-allow-origin": "*" });
    const browsers = [];
    const faults = [];
    await use(async (path, { without = [], prepare, allow, cors, storage, ...options } = {}) => {
      const server = cors ? withCors : plain;
      const browser = await launch(options);
      browsers.push(browser);
      const origins = storage ? [{ ...storage, origin: server.origin }] : [];
      const context = await browser.newContext({ storageState: { cookies: [], origins } });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.context().on("request", (request) => {
        const { origin, protocol } = new URL(request.url());
        if (
          ![server.origin, allow].flat().includes(origin) &&
          !["data:", "blob:", "file:"].includes(protocol)
        )
          faults.push(request.url());
      });
      await page.addInitScript(trackCameras);
      for (const name of without) await page.addInitScript((name) => delete window[name], name);
      await prepare?.(page);
      await page.goto(server.origin + path);
      return page;
    });
    for (const browser of browsers) await browser.close();
    for (const server of [plain, withCors]) server.close();
    expect(faults).toEqual([]);
  },
});
