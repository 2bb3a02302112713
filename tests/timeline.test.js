import { drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import { addAction, expectLearnt, openPage, pickFiles, press, takesIn } from "./support/page.js";

const entries = (page) => page.locator("#events button");

test("a picked entry stays through later results, and its chips follow the actions", async ({
  visit,
}) => {
  const page = await openPage(visit, { camera: drawn("wave,squat", "wave-squat.y4m") });
  const correction = page.locator("#correction");
  await press(page, "Start the camera");
  await expect(entries(page)).toHaveCount(2);
  await entries(page).filter({ hasText: "wave" }).click();
  await addAction(page, "hello");
  await page.getByLabel("Name of hello").fill("hi");
  await page.keyboard.press("Enter");
  await expect(entries(page)).toHaveCount(4);
  await expect(entries(page).last()).toHaveAttribute("aria-pressed", "true");
  await expect(correction).toContainText("Not “wave”?");
  await expect(correction).not.toContainText("hello");
  await press(correction, "hi");
  await expect(takesIn(page, "hi")).toHaveCount(1);
  await expect(page.locator("#actions .action")).toHaveCount(1);
});

test("a video plays once, with its actions marked along it and open to correction", async ({
  visit,
}) => {
  const page = await openPage(visit);
  const video = page.locator("#video");
  await addAction(page, "dip");
  await pickFiles(page, "Open a video", drawn("wave,squat", "wave-squat.mp4"));
  await press(page, "Pause");
  await expect(page.locator("#marks span")).toHaveText(["wave", "squat"]);
  const listed = [/^wave.* · 0:0[01]$/, /^squat.* · 0:\d\d$/];
  await expect(entries(page)).toHaveText(listed);

  await entries(page).last().click();
  expect(await video.evaluate(({ currentTime }) => currentTime)).toBeGreaterThan(3);
  await press(page, "Play");
  await expect(video).toHaveJSProperty("ended", true);
  await page.getByLabel("Position in the video").fill("0");
  await expect(page.locator("#clock")).toHaveText(/^0:00/);
  await expect(entries(page)).toHaveText(listed);

  await press(page.locator("#correction"), "dip");
  await expectLearnt(page, 1);
  await expect(page.locator("#marks span")).toContainText(["wave", "dip"]);
});
