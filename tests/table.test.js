import { readFileSync } from "node:fs";
import { drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import { openPage, pickFiles, saveBy } from "./support/page.js";
import { kinelet } from "./support/programs.js";

test("an opened video's actions are saved as the command line finds them, without playing it", async ({
  visit,
}) => {
  const video = drawn("wave,still,squat,still", "=lesson.mp4", ["-crf", "5"]);
  const page = await openPage(visit);
  await pickFiles(page, "Open a video", video);
  await page.getByRole("button", { name: "Pause" }).click();
  async function save(format) {
    await page.getByLabel("Kind of file").selectOption(format);
    const path = await saveBy(page, page.getByText("Save the table"), test.info().outputDir);
    expect(path.split("/").at(-1)).toBe(`=lesson.${format}`);
    return readFileSync(path, "utf8");
  }

  const rowsOf = (text) => text.trim().split("\n").map(JSON.parse);
  const rows = rowsOf(await save("json"));
  const native = rowsOf(kinelet("segments", video, "--format", "json"));
  const alike = ({ label, count, start, end }) => ({
    label,
    count,
    start: expect.closeTo(start, 0),
    end: expect.closeTo(end, 0),
  });
  expect(rows).toMatchObject(native.map(alike));
  expect(rows.map(({ label }) => label)).toEqual(["wave", "squat"]);
  expect(await save("csv")).toMatch(/^path,label,start,end,count,score\n'=lesson.mp4,wave,/);
  expect(await save("eaf")).toContain("<ANNOTATION_VALUE>squat</ANNOTATION_VALUE>");

  const cues = await page.evaluate(
    async (text) => {
      const src = URL.createObjectURL(new Blob([text], { type: "text/vtt" }));
      const element = Object.assign(document.createElement("track"), { src });
      document.createElement("video").append(element);
      element.track.mode = "hidden";
      await new Promise((resolve) => element.addEventListener("load", resolve));
      return Array.from(element.track.cues, (cue) => [cue.text, cue.startTime, cue.endTime]);
    },
    await save("vtt"),
  );
  expect(cues).toEqual(
    rows.map(({ label, start, end }) => [label, expect.closeTo(start), expect.closeTo(end)]),
  );
});
