import { convert, drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import { openPage, openTab, pickFiles, press, problem, reload } from "./support/page.js";

test("swipes turn the slides, one slide each", async ({ visit }) => {
  const page = await openPage(visit);
  await openTab(page, "Slides");
  await pickFiles(
    page,
    "Open a video",
    drawn("swipe-left,swipe-left,swipe-right,still", "swipes.mp4"),
  );
  for (const slide of [2, 3, 2]) {
    await expect(page.locator("#slide-number")).toHaveText(`${slide} of 4`, { timeout: 15_000 });
  }
});

test("slides turn on two different actions that can fire, and all outlasts a reload", async ({
  visit,
}) => {
  const page = await openPage(visit);
  const [next, back] = [page.getByLabel("Next slide on"), page.getByLabel("Back on")];
  await page.getByRole("checkbox", { name: "Recognise swipe-left" }).uncheck();
  await openTab(page, "Slides");
  await expect(next).not.toContainText("swipe-left");
  await back.selectOption("clap");
  await next.selectOption("clap");
  await expect(back).toHaveValue("");
  const picture = (name) =>
    convert(`${name}.png`, ["-f", "lavfi", "-i", "testsrc", "-frames:v", "1"]);
  await pickFiles(page, "Use my pictures", ["10", "9"].map(picture));
  await expect(page.getByAltText("9.png")).toBeVisible();
  await press(page, "Next");

  await reload(page);
  await openTab(page, "Slides");
  await expect(page.getByAltText("10.png")).toBeVisible();
  await expect(next).toHaveValue("clap");
  await expect(back).toHaveValue("");
});

test("in full screen the keys turn slides, the ends hold, and a camera failure shows", async ({
  visit,
}) => {
  const page = await openPage(visit, { refuse: true, camera: drawn("still", "still.y4m") });
  await page.context().grantPermissions(["camera"]);
  await press(page, "Start the camera");
  await expect(page.locator("#timing")).toHaveText(/ms a frame/);
  await openTab(page, "Slides");
  await press(page, "Full screen");
  await expect(page.locator("#deck:fullscreen")).toBeVisible();
  for (const [key, slide] of [
    ["ArrowLeft", 1],
    ["Space", 2],
    ["PageDown", 3],
    ["ArrowRight", 4],
    ["Space", 4],
    ["PageUp", 3],
  ]) {
    await page.keyboard.press(key);
    await expect(page.locator("#slide-number")).toHaveText(`${slide} of 4`);
  }
  await page.context().clearPermissions();
  await expect(problem(page)).toHaveText(/camera stopped/);
  await press(page.locator("#deck"), "Dismiss");
  await expect(page.getByRole("button", { name: "The camera is off" })).toBeVisible();
});
