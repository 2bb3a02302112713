// One real build replaces another on a host. `cargo xtask soak` builds the release's site.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "../support/browser.js";
import { ENGINES, NEEDS_WEBKIT } from "../support/engines.js";
import { takeFile } from "../support/page.js";
import { inRoot } from "../support/paths.js";

for (const [name, launch] of Object.entries(ENGINES)) {
  test(`an update from the release keeps a project in ${name}`, async () => {
    test.skip(name === "WebKit" && !process.env.WEBKIT_DRIVER, NEEDS_WEBKIT);
    const site = test.info().outputPath("site");
    symlinkSync(inRoot("target/release-site"), site);
    const [host, page] = await Promise.all([serve([test.info().outputDir]), launch()]);
    const cacheNames = () => page.evaluate(() => caches.keys());
    try {
      await page.goto(`${host.origin}/site/`);
      await page.teach("hello", readFileSync(takeFile("wave")));
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      const [oldCache] = await cacheNames();

      rmSync(site);
      symlinkSync(inRoot("dist/site"), site);
      await page.goto(`${host.origin}/site/?again`);
      await page.expectText("#bin summary", "Removed");
      await page.expectText("#scores .name", "hello");
      await page.teach("dip", readFileSync(takeFile("squat")));

      // The new offline copy takes over once the old page's tabs are gone.
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await expect
        .poll(async () => (await cacheNames()).some((one) => one !== oldCache))
        .toBe(true);
      await page.replaceTab(host.origin);
      await expect.poll(cacheNames).not.toContain(oldCache);
      host.close();
      await page.goto(`${host.origin}/site/`);
      await page.expectText("#scores .name", "dip,hello");
      await page.drop("body", "wave.mp4", readFileSync(takeFile("wave", 1)));
      await page.expectText("#marks span", "hello");
    } finally {
      await page.close();
      host.close();
    }
  });
}
