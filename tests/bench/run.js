// `cargo xtask bench`: prints the tables of docs/performance.md.
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { basename, dirname } from "node:path";
import { launch, serve } from "../support/browser.js";
import { convert, drawn, hasRealVideo, real } from "../support/clips.js";
import { inRoot } from "../support/paths.js";
import { firstLoad, gzippedKilobytes, toRecognise } from "../support/sizes.js";

const STILL = "trim=end_frame=1,loop=-1:1,setpts=N/30/TB,";
const CASES = [
  { name: "MoveNet Lightning", subject: "movenet", passes: 1 },
  { name: "Kinelet" },
  { name: "Kinelet, still scene", filter: STILL },
  { name: "Kinelet, 1920×1080", width: 1920, height: 1080 },
];
/** Without these, the browser's clock is too coarse to time one frame. */
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

const clip = hasRealVideo
  ? real("kth/handwaving/person15_handwaving_d1.mp4", "bench.y4m", ["-t", "6"])
  : drawn("wave,punch", "bench.y4m");
const folders = ["dist", "tests/bench", "tests/bench/node_modules"].map(inRoot);
const server = await serve([...folders, dirname(clip)], ISOLATION);
const browser = await launch();

try {
  const footage = hasRealVideo ? "real footage" : "a drawn figure (../shared/data is missing)";
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model}, ${footage}\n`);
  const results = [];
  for (const benchCase of CASES) results.push({ ...benchCase, ...(await measure(benchCase)) });
  const [movenet, kinelet] = results;

  printTable(
    ["Frame time", "Mean, ms", "99th percentile, ms", "Times faster than MoveNet at 640×480"],
    results.map(({ name, mean, p99 }) => [
      name,
      mean.toFixed(3),
      p99.toFixed(3),
      (movenet.mean / mean).toFixed(1),
    ]),
  );
  const teaching = await measureTeaching();
  printTable(
    ["Teaching 5 actions × 5 takes", "ms", "MoveNet frames"],
    [
      ["Coding one take, as it is recorded", teaching.code],
      ["**Training**", teaching.train],
      ["Finding odd takes", teaching.review],
      ["Coding all 25 and training, as after a reload", teaching.cold],
    ].map(([name, ms]) => [name, ms.toFixed(0), (ms / movenet.mean).toFixed(1)]),
  );
  printTable(
    ["Download", "KB, gzipped"],
    [
      ["WebAssembly", toRecognise(/\.wasm$/)],
      ["JavaScript, with the worker", toRecognise(/\.js$/)],
      ["Default model", toRecognise(/\.kinelet$/)],
      ["**The package, to recognise**", toRecognise()],
      ["Teaching adds", ["js", "wasm"].map((type) => inRoot(`dist/package/teach.${type}`))],
      ["**The page's first load**", await firstLoad(browser, server)],
      ["MoveNet Lightning", movenet.fetched.map((path) => folders[2] + path)],
    ].map(([name, files]) => [name, gzippedKilobytes(files).toFixed(1)]),
  );
  console.log(`Kinelet is ${(movenet.mean / kinelet.mean).toFixed(0)} times as fast as MoveNet.`);
} finally {
  await browser.close();
  server.close();
}

async function measure({
  subject = "kinelet",
  width = 640,
  height = 480,
  filter = "",
  passes = 4,
}) {
  // Noise, as from a sensor, so that no frame is a copy of the last.
  const filters = `fps=30,${filter}scale=${width}:${height},format=gray,noise=alls=4:allf=t`;
  const raw = ["-frames:v", "150", "-pix_fmt", "gray", "-f", "rawvideo"];
  const file = convert("bench.raw", ["-i", clip, "-vf", filters, ...raw]);
  const page = await browser.newPage();
  const fetched = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await page.route(
    (url) => url.origin !== server.origin,
    (route) => route.abort(),
  );
  await page.goto(server.origin);
  const durations = await page.evaluate(
    async (job) => (await import("/in-page.js")).timeFrames(job),
    { subject, file: `/${basename(file)}`, width, height, passes },
  );
  await page.close();
  rmSync(file);

  durations.sort((a, b) => a - b);
  return {
    mean: durations.reduce((sum, duration) => sum + duration) / durations.length,
    p99: durations[Math.ceil(0.99 * durations.length) - 1],
    fetched: fetched.filter((path) => path.startsWith("/@")),
  };
}

/** Each take is three seconds of an action, at a speed of its own. */
async function measureTeaching() {
  const [width, height] = [320, 240];
  const clips = ["wave", "punch", "clap", "squat", "jump"].flatMap((label) =>
    [0.8, 0.9, 1, 1.1, 1.2].map((pace) => {
      const filters = `trim=0.9,setpts=(PTS-STARTPTS)*${pace},fps=30,format=gray,noise=alls=4:allf=t`;
      const raw = ["-vf", filters, "-t", "3", "-pix_fmt", "gray", "-f", "rawvideo"];
      return { label, file: drawn(label, `${label}-${pace}.raw`, raw) };
    }),
  );
  const page = await browser.newPage();
  await page.goto(server.origin);
  const served = clips.map(({ label, file }) => ({ label, file: `/${basename(file)}` }));
  const times = await page.evaluate(
    async (job) => (await import("/in-page.js")).timeTeaching(job),
    { clips: served, width, height },
  );
  await page.close();
  for (const { file } of clips) rmSync(file);
  return times;
}

function printTable(header, rows) {
  const rule = header.map((_, column) => (column ? "---:" : "---"));
  for (const row of [header, rule, ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}
