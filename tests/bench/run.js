// `cargo xtask bench`: prints the tables of docs/performance.md.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { basename, dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, serve } from "../support/browser.js";
import { convert, drawn, hasRealVideo, real } from "../support/clips.js";
import { inRoot } from "../support/paths.js";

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
  const inPackage = (pattern) => filesIn("dist/package").filter((name) => pattern.test(name));
  printTable(
    ["Download", "KB, gzipped"],
    [
      ["WebAssembly", inPackage(/\.wasm$/)],
      ["JavaScript, with the worker", inPackage(/\.js$/)],
      ["Default model", inPackage(/\.kinelet$/)],
      ["**The package**", inPackage(/\.(wasm|js|kinelet)$/)],
      ["The page, without its sample", filesIn("dist/site").filter((n) => !/\.(mp4|txt)$/.test(n))],
      ["MoveNet Lightning", movenet.fetched.map((path) => folders[2] + path)],
    ].map(([name, files]) => [name, gzippedKilobytes(files)]),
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

function filesIn(folder) {
  const entries = readdirSync(inRoot(folder), { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((file) => `${file.parentPath}/${file.name}`);
}

function gzippedKilobytes(files) {
  const sizes = files.map((file) => gzipSync(readFileSync(file), { level: 9 }).length);
  return (sizes.reduce((sum, size) => sum + size) / 1000).toFixed(1);
}

function printTable(header, rows) {
  const rule = header.map((_, column) => (column ? "---:" : "---"));
  for (const row of [header, rule, ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}
