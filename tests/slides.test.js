import { writeFileSync } from "node:fs";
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
  await pickFiles(page, "Use my slides", ["10", "9"].map(picture));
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

test("a PDF becomes slides, and its reader is loaded only then", async ({ visit }) => {
  const page = await openPage(visit);
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const [talk, damaged] = ["talk.pdf", "damaged.pdf"].map((name) => test.info().outputPath(name));
  const source = await page.context().newPage();
  const slide = (colour) => `<h1 style="margin:0; height:100vh; background:${colour}">Title</h1>`;
  await source.setContent(`<body style="margin:0">${slide("#f00")}${slide("#00f")}`);
  await source.pdf({ path: talk, printBackground: true, width: 800, height: 450 });
  await source.close();
  writeFileSync(damaged, "%PDF-1.7 and no more");
  const middleOf = (number) =>
    page
      .getByRole("img", { name: `talk.pdf, page ${number}` })
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(999, 999, 1, 1).data]);

  await openTab(page, "Slides");
  await page.evaluate(() => navigator.serviceWorker.ready);
  expect(requests.join()).not.toContain("pdf");
  await pickFiles(page, "Use my slides", talk);
  expect(await middleOf(1)).toEqual([255, 0, 0, 255]);
  await press(page, "Next");
  await expect(page.locator("#slide-number")).toHaveText("2 of 2");
  await pickFiles(page, "Use my slides", damaged);
  await expect(problem(page)).toHaveText("“damaged.pdf” is damaged. Export it again.");

  await reload(page);
  await openTab(page, "Slides");
  expect(await middleOf(2)).toEqual([0, 0, 255, 255]);
});
