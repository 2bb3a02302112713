// Takes docs/page.png: the page as it recognises the drawn sample.
import { renameSync } from "node:fs";
import { launch, serve } from "./support/browser.js";
import { convert } from "./support/clips.js";
import { inRoot } from "./support/paths.js";

const server = await serve([inRoot("dist")]);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 790 } });
  await page.goto(`${server.origin}/site/`);
  await page.getByRole("button", { name: "Play a sample" }).click();
  await page.locator("#current", { hasText: "punch" }).waitFor();
  await page.locator("#count", { hasText: "2" }).waitFor();
  await page.locator("#video").evaluate((video) => video.pause());
  await page.mouse.move(0, 0);
  const fewColours = "split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none";
  const small = convert("page.png", ["-i", "-", "-vf", fewColours], await page.screenshot());
  renameSync(small, inRoot("docs/page.png"));
} finally {
  await browser.close();
  server.close();
}
