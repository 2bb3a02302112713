// Films docs/page.gif: the page as it recognises the drawn sample.
import { renameSync } from "node:fs";
import { launch, serve } from "./support/browser.js";
import { convert } from "./support/clips.js";
import { inRoot } from "./support/paths.js";

const FPS = 10;
const FEW_COLOURS =
  "split[a][b];[a]palettegen=64[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";

const server = await serve([inRoot("dist")]);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 } });
  await page.goto(`${server.origin}/site/`);
  const painted = [];
  const session = await page.context().newCDPSession(page);
  session.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    painted.push({ png: Buffer.from(data, "base64"), seconds: metadata.timestamp });
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  await page.getByRole("button", { name: "Play a sample" }).click();
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => document.querySelector("video").currentTime > 0.3);
  await session.send("Page.startScreencast", { format: "png" });
  await page.waitForFunction(() => document.querySelector("video").currentTime > 8);
  await page.getByLabel("What it sees").check();
  await page.waitForFunction(() => document.querySelector("video").currentTime > 15);
  await session.send("Page.stopScreencast");

  const [first, last] = [painted[0].seconds, painted.at(-1).seconds];
  const pictures = Array.from({ length: (last - first) * FPS }, (_, index) => {
    return painted.findLast(({ seconds }) => seconds <= first + index / FPS).png;
  });
  const options = ["-framerate", `${FPS}`, "-i", "-", "-vf", `scale=770:-1,${FEW_COLOURS}`];
  renameSync(convert("page.gif", options, Buffer.concat(pictures)), inRoot("docs/page.gif"));
} finally {
  await browser.close();
  server.close();
}
