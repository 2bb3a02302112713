// What a visitor waits for in the page, at the usual size and at ten times that.
import { convert, drawn } from "../support/clips.js";
import {
  addAction,
  card,
  listedActions,
  openTab,
  pickFiles,
  ready,
  reload,
  saveBy,
  takeFile,
} from "../support/page.js";
import { inRoot } from "../support/paths.js";
import { printTable, server } from "./stage.js";

const FOLDER = inRoot("target/bench-files");

async function seconds(job) {
  const began = performance.now();
  await job();
  return (performance.now() - began) / 1000;
}

async function measure(chromium, times) {
  const page = await chromium.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(`${server.origin}/site/`);
  await ready(page);
  const looped = [
    "-stream_loop",
    "-1",
    "-i",
    drawn("wave,squat,still", "bench-loop.mp4", ["-s", "640x480"]),
  ];
  const video = convert("bench-long.mp4", [...looped, "-t", `${30 * times}`, "-c", "copy"]);
  const takes = Array.from({ length: 3 * times }, (_, number) => takeFile("wave", number % 3));
  const results = {};

  results["Finding the actions in 30 s of 640×480 video, as it plays"] = await seconds(async () => {
    await pickFiles(page, "Open a video", video);
    await page.getByText("Save the table").waitFor();
  });
  results["Saving their table"] = await seconds(() =>
    saveBy(page, page.getByText("Save the table"), FOLDER),
  );
  await page.getByRole("button", { name: "Stop" }).click();
  await addAction(page, "hello");
  results["Learning from 3 videos"] = await seconds(async () => {
    await pickFiles(page, "Add videos", takes, card(page, "hello"));
    await page.getByText(`Learnt from ${takes.length} takes`).waitFor();
  });
  results["Reloading, until that model is in use"] = await seconds(async () => {
    await reload(page);
    await listedActions(page).getByText("hello").waitFor();
  });
  await openTab(page, "Teach");
  let file;
  results["Exporting the project"] = await seconds(async () => {
    file = await saveBy(page, page.locator("#keeping [data-export]"), FOLDER);
  });
  await page.getByText("Projects", { exact: true }).click();
  results["Importing it"] = await seconds(async () => {
    await pickFiles(page, "Import", file);
    await page.locator("#project-choice option").nth(1).waitFor({ state: "attached" });
  });
  await page.context().close();
  return results;
}

export async function benchPage(chromium) {
  const [usual, large] = [await measure(chromium, 1), await measure(chromium, 10)];
  printTable(
    "Larger inputs in the page",
    ["Job, and its usual input", "Seconds", "With ten times as much"],
    Object.keys(usual).map((job) => [job, usual[job].toFixed(2), large[job].toFixed(2)]),
  );
}
