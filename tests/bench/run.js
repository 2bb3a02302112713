// `cargo xtask bench`: prints the browser's and Node's tables of docs/performance.md.
import { cpus } from "node:os";
import { launch } from "../support/browser.js";
import { hasRealVideo } from "../support/clips.js";
import { benchFrames } from "./frames.js";
import { benchGrowth } from "./growth.js";
import { benchLive } from "./live.js";
import { benchLoading } from "./loading.js";
import { benchPage } from "./page.js";
import { server } from "./stage.js";
import { benchTeaching } from "./teaching.js";

const PARTS = {
  frames: benchFrames,
  live: benchLive,
  loading: benchLoading,
  teaching: benchTeaching,
  growth: benchGrowth,
  page: benchPage,
};

const chromium = await launch();
try {
  const footage = hasRealVideo ? "real footage" : "a drawn figure (../shared/data is missing)";
  const machine = `${cpus().length} cores of ${cpus()[0].model}`;
  console.log(`Measured in Chromium ${chromium.version()} on ${machine}, with ${footage}.\n`);
  for (const part of process.argv.slice(2)) await PARTS[part](chromium);
} finally {
  await chromium.close();
  server.close();
}
