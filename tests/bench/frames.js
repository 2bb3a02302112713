// The time of one frame, beside the peers'.
import { writeFileSync } from "node:fs";
import { launchFirefox } from "../support/browser.js";
import { watchWasmMemory } from "../support/memory.js";
import { inRoot } from "../support/paths.js";
import {
  HANDS_IN_VIEW,
  inPage,
  MOVING,
  mean,
  openPage,
  percentile,
  printTable,
  STILL,
  server,
  withRaw,
} from "./stage.js";
import { timeFrames } from "./timers.js";

/** The camera swings and rolls, and stays inside the picture. */
const SHAKEN = "scale=960:720,rotate=0.2*sin(5*t),crop=640:480:160+60*sin(7*t):120+30*cos(6*t)";

export async function benchFrames(chromium) {
  async function inChromium(job) {
    const page = await openPage(chromium);
    await page.evaluate(watchWasmMemory);
    const durations = await inPage(page, "timeFrames", job);
    const bytes = await page.evaluate(() => wasmMemories[0]?.buffer.byteLength);
    await page.close();
    return { durations, bytes };
  }

  const rows = [];
  async function add(name, { run = inChromium, clips = MOVING, filter = "null", ...more } = {}) {
    const job = { subject: "kinelet", width: 640, height: 480, ...more };
    const filters = `${filter},scale=${job.width}:${job.height}`;
    const { durations, bytes } = await withRaw(clips, filters, (clips) => run({ ...job, clips }));
    const megabytes = job.subject === "kinelet" && bytes ? (bytes / 1e6).toFixed(1) : "";
    rows.push({ name, ms: mean(durations), p99: percentile(durations, 0.99), megabytes });
    return rows.at(-1).ms;
  }

  await add("**Kinelet**");
  const movenet = await add("MoveNet Lightning", { subject: "movenet" });
  const hands = Math.min(
    await add("MediaPipe Hands lite", { subject: "hands" }),
    await add("MediaPipe Hands lite, hands close up", { subject: "hands", clips: HANDS_IN_VIEW }),
  );
  await add("**Kinelet, hands close up**", { clips: HANDS_IN_VIEW });
  await add("Kinelet, still scene", { filter: STILL });
  await add("Kinelet, everything moves", { filter: SHAKEN });
  await add("Kinelet, 1920×1080", { width: 1920, height: 1080 });
  await add("Kinelet, Firefox", { run: inFirefox });
  await add("MoveNet Lightning, Firefox", { run: inFirefox, subject: "movenet" });
  await add(`Kinelet, Node ${Number.parseInt(process.versions.node, 10)}`, { run: inNode });

  writeFileSync(inRoot("target/movenet-ms"), `${movenet}`);
  printTable(
    "A frame",
    [
      "Frame time",
      "Mean, ms",
      "99th percentile ÷ mean",
      "Times faster than MoveNet",
      "Than Hands lite",
      "Wasm memory, MB",
    ],
    rows.map(({ name, ms, p99, megabytes }) => [
      name,
      ms.toFixed(3),
      ...[p99, movenet, hands].map((other) => (other / ms).toFixed(1)),
      megabytes,
    ]),
  );
}

async function inFirefox(job) {
  const browser = await launchFirefox();
  try {
    const page = await browser.newPage();
    await page.goto(server.origin);
    return { durations: await inPage(page, "timeFrames", job) };
  } finally {
    await browser.close();
  }
}

async function inNode(job) {
  return { durations: await timeFrames(job) };
}
