import { readFileSync } from "node:fs";
import { serve } from "./support/browser.js";
import { ENGINES, NEEDS_WEBKIT } from "./support/engines.js";
import { expect, test } from "./support/fixtures.js";
import {
  dropFile,
  listedActions,
  openPage,
  saveBy,
  takeFile,
  teachFromVideos,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";

for (const [name, launch] of Object.entries(ENGINES)) {
  test(`a project goes from Chromium to ${name}, is taught further, and comes back`, async ({
    visit,
  }) => {
    test.skip(name === "WebKit" && !process.env.WEBKIT_DRIVER, NEEDS_WEBKIT);
    test.slow();
    const page = await openPage(visit);
    await teachFromVideos(page, { hello: "wave" });
    const file = await saveBy(page, page.locator("#keeping button"), test.info().outputDir);

    const [server, other] = await Promise.all([serve([inRoot("dist")]), launch()]);
    try {
      await other.goto(`${server.origin}/site/`);
      await other.expectText("#use-camera:enabled", "Start");
      await other.drop("body", "mine.kinelet-project", readFileSync(file));
      await other.expectText("#learning", "Learnt from 1 take");
      await other.teach("dip", readFileSync(takeFile("squat")));
      await other.drop("body", "wave.mp4", readFileSync(takeFile("wave", 1)));
      await other.expectText("#marks span", "hello");
      await dropFile(page.locator("body"), "back.kinelet-project", await other.exported());
    } finally {
      await other.close();
      server.close();
    }
    await expect(listedActions(page)).toHaveText(["dip", "hello", "none"]);
  });
}
