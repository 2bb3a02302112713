// What the live page costs the whole browser, and its main thread.
import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { launch } from "../support/browser.js";
import { convert } from "../support/clips.js";
import { inPage, MOVING, mean, NOISE, percentile, printTable, STILL, server } from "./stage.js";

const SECONDS = 9;
const FRAME_US = 1e6 / 30;

const showPicture = (page) =>
  page.evaluate(async () => {
    const video = document.querySelector("#video");
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
    document.querySelector("#picture").hidden = false;
    document.querySelector("#picture").classList.add("mirrored");
    await video.play();
  });
const recognise = (page) => page.getByRole("button", { name: "Start the camera" }).click();

/** Each is a name, what starts it, and a filter for the camera. */
const PAGES = [
  ["The picture only", showPicture],
  ["**Recognising**", recognise],
  ["Recognising, in a still room", recognise, STILL],
  [
    "With “What it sees”",
    (page) => recognise(page).then(() => page.getByLabel("What it sees").check()),
  ],
  [
    "The picture and the package alone",
    (page) => showPicture(page).then(() => inPage(page, "watchLive")),
  ],
  [
    "The picture and MoveNet alone",
    (page) => showPicture(page).then(() => inPage(page, "watchLive", "movenet")),
  ],
];

export async function benchLive() {
  const rows = [];
  for (const [name, start, filter = "null"] of PAGES) {
    const filters = `${filter},fps=30,scale=640:480,${NOISE}`;
    const camera = convert("bench-camera.y4m", ["-i", MOVING[0], "-t", "3", "-vf", filters]);
    const browser = await launch({ camera });
    try {
      const page = await browser.newPage();
      await page.goto(`${server.origin}/site/`);
      await page.locator("#use-camera:enabled").waitFor();
      await start(page);
      await setTimeout(5000);
      const share = await shareOfCore(browser);
      const { frames, tasks } = await mainThread(browser, page);
      const times = [mean(frames), percentile(frames, 0.99), Math.max(...tasks)];
      rows.push([name, (100 * share).toFixed(1), ...times.map((ms) => ms.toFixed(2))]);
    } finally {
      await browser.close();
      rmSync(camera);
    }
  }
  printTable(
    "The live page",
    [
      "The page with a camera",
      "All processes, % of a core",
      "Main thread, ms a frame",
      "99th percentile",
      "Longest task, ms",
    ],
    rows,
  );
}

async function shareOfCore(browser) {
  const devtools = await browser.newBrowserCDPSession();
  async function used() {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    const cpu = new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime]));
    return { cpu, at: performance.now() / 1000 };
  }
  const before = await used();
  await setTimeout(1000 * SECONDS);
  const after = await used();
  let seconds = 0;
  for (const [id, cpu] of after.cpu) seconds += cpu - (before.cpu.get(id) ?? 0);
  return seconds / (after.at - before.at);
}

/** The CPU milliseconds of the page's main thread in each of the camera's frames, and in each task. */
async function mainThread(browser, page) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await setTimeout(1000 * SECONDS);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const started = traceEvents.find(({ name }) => name === "TracingStartedInBrowser");
  const { processId } = started.args.data.frames.find(({ url }) => url === page.url());
  const { tid } = traceEvents.find(
    ({ pid, args }) => pid === processId && args?.name === "CrRendererMain",
  );
  // The first and last moments hold the tracing's own work.
  const [from, count] = [started.ts + 1e6, 30 * (SECONDS - 2)];
  const [frames, tasks] = [new Array(count).fill(0), []];
  for (const event of traceEvents) {
    const frame = Math.floor((event.ts - from) / FRAME_US);
    const isOurs = event.name === "RunTask" && event.pid === processId && event.tid === tid;
    if (!isOurs || !(frame in frames)) continue;
    tasks.push((event.tdur ?? 0) / 1000);
    frames[frame] += tasks.at(-1);
  }
  return { frames, tasks };
}
