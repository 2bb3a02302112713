import { createRecognizer } from "../dist/package/index.js";
import { convert, drawn, frames, hasRealVideo, real } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { openPage, openTab, press } from "./support/page.js";
import { nativeEvents } from "./support/programs.js";

const sideBySide = (clips, format) =>
  convert("two.y4m", [
    ...clips.flatMap((clip) => ["-i", clip]),
    ...["-filter_complex", "hstack", "-pix_fmt", format],
  ]);
const twoDrawn = (format) =>
  sideBySide([drawn("wave", "left.y4m"), drawn("jumping-jack", "right.y4m")], format);

test("each person has their own events and scores, as in the binary", async () => {
  const path = twoDrawn("gray");
  const recognizer = await createRecognizer({ people: 2 });
  const reports = [];
  recognizer.on("frame", ({ people }) => reports.push(people));
  const events = eventsOf(recognizer, frames(path));
  expect(events).toEqual(nativeEvents("--people", "2", path));
  expect(labelsOf(events.filter(({ box }) => box.x < 0.5))).toEqual(["wave"]);
  expect(labelsOf(events.filter(({ box }) => box.x > 0.5))).toEqual(["jumping-jack"]);
  const isBusy = ({ current, scores }) => scores[current] > 0.5;
  expect(reports.some((people) => people.filter(isBusy).length === 2)).toBe(true);

  expect(() => recognizer.configure({ people: 1.5 })).toThrow("whole number");
  expect(() => recognizer.configure({ people: 9 })).toThrow("from 1 to 8");
  recognizer.configure({ people: 1 });
  expect(eventsOf(recognizer, frames(path))).toEqual(nativeEvents(path));
});

async function expectBoxes(visit, camera) {
  const page = await openPage(visit, { camera });
  await page.getByText("People, sensitivity").click();
  await page.getByLabel("Follow").selectOption("2");
  await press(page, "Start the camera");
  const labels = page.locator(".person.active");
  const both = async () =>
    (await labels.allTextContents()).map((text) => text.split(" ")[1]).sort();
  await expect.poll(both, { intervals: [100] }).toEqual(["jumping-jack", "wave"]);
  await page.screenshot({ path: test.info().outputPath("people.png") });
  await openTab(page, "Teach");
  await expect(page.locator(".person")).toHaveCount(0);
}

test("the page gives each person a box and a label", ({ visit }) =>
  expectBoxes(visit, twoDrawn("yuv420p")));

test("the page tells two real people apart", ({ visit }) => {
  test.skip(!hasRealVideo, "needs ../shared/data");
  const clips = ["wave2/daria_wave2.avi", "jack/eli_jack.avi"];
  const paths = clips.map((clip, index) => real(`weizmann/${clip}`, `person-${index}.y4m`));
  return expectBoxes(visit, sideBySide(paths, "yuv420p"));
});
