// What every part of the benchmark needs: the footage, a host and a way to print.
import { rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { serve } from "../support/browser.js";
import { convert, drawn, hasRealVideo, real } from "../support/clips.js";
import { inRoot } from "../support/paths.js";

export const PEERS = inRoot("tests/bench/node_modules");
/** Noise, as from a sensor, so that no frame is a copy of the last. */
export const NOISE = "noise=alls=4:allf=t";
export const STILL = "trim=end_frame=1,loop=-1:1,setpts=N/30/TB";
const HEADERS = {
  // Without these two, a browser's clock is too coarse to time one frame.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  // The peers may reach only this host.
  "content-security-policy": "default-src 'self' 'unsafe-eval' 'unsafe-inline' blob: data:",
};

const excerpt = (path, index) => real(path, `bench-${index}.y4m`, ["-t", "4"]);
/** People that no shipped model is trained on, who move all the time. */
export const MOVING = hasRealVideo
  ? [
      "kth/handwaving/person15_handwaving_d1.mp4",
      "ucf101/JumpingJack/v_JumpingJack_g25_c01.mp4",
      "ucf101/BodyWeightSquats/v_BodyWeightSquats_g24_c01.mp4",
    ].map(excerpt)
  : ["wave", "jumping-jack", "squat"].map((action) => drawn(action, `bench-${action}.y4m`));
/** MediaPipe Hands is at its fastest while it has a hand to follow. */
export const HANDS_IN_VIEW = hasRealVideo
  ? ["book", "milk", "thanks"].map((sign) => excerpt(`everyday/none/signing_${sign}.mp4`, sign))
  : MOVING;

export const server = await serve(
  [inRoot("dist"), inRoot("tests/bench"), PEERS, dirname(MOVING[0])],
  HEADERS,
);

/** An empty page in a new profile. */
export async function openPage(browser) {
  const page = await browser.newPage();
  await page.goto(server.origin);
  return page;
}

/** Runs one of `timers.js` in a page. */
export const inPage = (page, timer, job) =>
  page.evaluate(async ([timer, job]) => (await import("/timers.js"))[timer](job), [timer, job]);

/** Hosts three seconds of each clip as raw grey frames at 30 fps, while `use` has their addresses. */
export async function withRaw(clips, filter, use) {
  const raw = ["-vf", `fps=30,${filter},format=gray,${NOISE}`, "-t", "3", "-pix_fmt", "gray"];
  const files = clips.map((clip, index) =>
    convert(`bench-${index}.raw`, ["-i", clip, ...raw, "-f", "rawvideo"]),
  );
  try {
    return await use(files.map((file) => `${server.origin}/${basename(file)}`));
  } finally {
    for (const file of files) rmSync(file);
  }
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** Under the heading that it has in docs/performance.md. */
export function printTable(heading, header, rows) {
  console.log(`## ${heading}\n`);
  const rule = header.map((_, column) => (column ? "---:" : "---"));
  for (const row of [header, rule, ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}
