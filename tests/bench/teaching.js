// How long the page makes a teacher wait.
import { rmSync } from "node:fs";
import { basename } from "node:path";
import { drawn } from "../support/clips.js";
import { inPage, NOISE, openPage, printTable } from "./stage.js";

/** Each take is three seconds of an action, at a speed of its own. */
export async function benchTeaching(chromium) {
  const clips = ["wave", "punch", "clap", "squat", "jump"].flatMap((label) =>
    [0.8, 0.9, 1, 1.1, 1.2].map((pace) => {
      const filters = `trim=0.9,setpts=(PTS-STARTPTS)*${pace},fps=30,format=gray,${NOISE}`;
      const raw = ["-vf", filters, "-t", "3", "-pix_fmt", "gray", "-f", "rawvideo"];
      return { label, file: drawn(label, `${label}-${pace}.raw`, raw) };
    }),
  );
  const page = await openPage(chromium);
  const served = clips.map(({ label, file }) => ({ label, file: `/${basename(file)}` }));
  const times = await inPage(page, "timeTeaching", { clips: served, width: 320, height: 240 });
  await page.close();
  for (const { file } of clips) rmSync(file);
  printTable(
    "Teaching",
    ["Teaching 5 actions × 5 takes", "ms"],
    [
      ["Coding one take, as it is recorded", times.code],
      ["**Training**", times.train],
      ["Finding odd takes", times.review],
      ["Coding all 25 and training, as after a reload", times.cold],
    ].map(([name, ms]) => [name, ms.toFixed(0)]),
  );
}
