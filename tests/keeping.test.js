// Nothing that a visitor has made or chosen is lost.
import { readFileSync } from "node:fs";
import { drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import {
  addAction,
  addVideos,
  card,
  dropFile,
  expectLearnt,
  listedActions,
  openAnother,
  openPage,
  openTab,
  pickFiles,
  press,
  problem,
  reload,
  saveBy,
  takeFile,
  takesIn,
  teachFromVideos,
} from "./support/page.js";

const waving = () => drawn("wave", "wave-only.y4m");
const saveFile = (page) =>
  saveBy(page, page.getByRole("button", { name: "Save the file" }), test.info().outputDir);

async function bringBack(page, title) {
  await openTab(page, "Teach");
  await page.locator("#bin").evaluate((details) => details.toggleAttribute("open", true));
  await page.getByRole("button", { name: `Bring back ${title}` }).click();
}

test("a double click removes one action, and all that is removed comes back after a restart", async ({
  visit,
}) => {
  const page = await openPage(visit);
  await teachFromVideos(page, { hello: "wave", dip: "squat" });
  await page.getByRole("button", { name: "Remove hello" }).dblclick();
  await expect(listedActions(page)).toHaveText(["dip", "none"]);
  await openTab(page, "Try");
  await press(page, "Undo");
  await openTab(page, "Teach");
  await takesIn(page, "dip").click();
  await press(page, "Remove this take");
  await press(page, "Remove hello");
  await addAction(page, "Hello");
  await page.getByText("Projects", { exact: true }).click();
  await press(page, "Remove the project");
  await expect(page.locator("#teach-intro")).toBeVisible();

  await reload(page);
  for (const title of ["Project “My actions”", "“hello”, with 1 take", "A take of “dip”"]) {
    await bringBack(page, title);
  }
  await expect(listedActions(page)).toHaveText(["dip", "hello 2", "none"]);

  await press(page, "Remove dip");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete these for good");
  const storedTakes = async () => {
    const { origins } = await page.context().storageState({ indexedDB: true });
    return origins[0].indexedDB[0].stores.find(({ name }) => name === "takes").records.length;
  };
  await expect.poll(storedTakes).toBe(1);
});

test("an action can be renamed in another tab, or removed, while it is being recorded", async ({
  visit,
}) => {
  const page = await openPage(visit, { camera: waving() });
  await addAction(page, "hello");
  const other = await openAnother(page);
  await openTab(other, "Teach");
  await press(card(page, "hello"), "Record 3 takes");
  await other.getByLabel("Name of hello").fill("hi");
  await other.keyboard.press("Enter");
  await expect(takesIn(page, "hi")).toHaveCount(2);
  await expect(page.locator("#actions .action")).toHaveCount(1);
  await press(page, "Remove hi");
  await expect(page.locator("#prompter")).toBeHidden();
  await bringBack(page, "“hi”");
  await expect(takesIn(page, "hi")).toHaveCount(2);
});

test("videos that are being read are shown, and guard against leaving", async ({ visit }) => {
  const page = await openPage(visit);
  await addAction(page, "hello");
  await page.evaluate(() => {
    const { isConfigSupported } = VideoDecoder;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    VideoDecoder.isConfigSupported = (config) => released.then(() => isConfigSupported(config));
  });
  await pickFiles(
    page,
    "Add videos",
    [takeFile("wave", 0), takeFile("wave", 1)],
    card(page, "hello"),
  );
  await page.waitForTimeout(4500);
  await expect(page.getByText(/Reading “take-wave-0.mp4”, 1 of 2/)).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await page.evaluate(() => window.release());
  await expectLearnt(page, 2);
  await expect(page.locator("#tasks")).toBeEmpty();
});

test("a browser that may delete the takes says so, until they are in a file", async ({ visit }) => {
  const answering = (answer) => (page) =>
    page.addInitScript((answer) => {
      navigator.storage.persist = async () => answer;
    }, answer);
  const page = await openPage(visit, { prepare: answering(false) });
  const warning = page.locator("#at-risk");
  await teachFromVideos(page, { hello: "wave" });
  await press(warning, "Later");
  await reload(page);
  await expect(warning).toContainText("seven days");
  await saveFile(page);
  await expect(warning).toBeHidden();
  await openTab(page, "Teach");
  await addVideos(page, "hello", [takeFile("wave", 1)]);
  await expect(warning).toBeVisible();

  const safe = await openPage(visit, { prepare: answering(true) });
  await teachFromVideos(safe, { hello: "wave" });
  await expect(safe.locator("#at-risk")).toBeHidden();
});

test("a restart has the visitor's model at once, without the teacher", async ({ visit }) => {
  const page = await openPage(visit);
  await teachFromVideos(page, { hello: "wave" });
  const workers = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await reload(page);
  expect(await listedActions(page).allTextContents()).toEqual(["hello", "none"]);
  expect(workers).toEqual([]);
});

test("a correction to a built-in action joins the visitor's own of that name", async ({
  visit,
}) => {
  const page = await openPage(visit);
  await addAction(page, "Jump");
  await pickFiles(page, "Open a video", takeFile("wave"));
  await page.locator("#events button").first().click();
  await expect(page.locator("#correction").getByRole("button", { name: /^jump$/i })).toHaveText([
    "Jump",
  ]);
  await press(page.locator("#correction"), "Jump");
  await expectLearnt(page, 1);
  await dropFile(card(page, "Jump"), "mine.kinelet-project", readFileSync(await saveFile(page)));
  await expect(page.locator("#project-choice option")).toHaveCount(2);
  await expect(takesIn(page, "Jump")).toHaveCount(1);
  await expect(problem(page)).toBeEmpty();
});

test("ticks belong to their project, and every choice outlasts a reload", async ({ visit }) => {
  const page = await openPage(visit);
  const tick = page.getByRole("checkbox", { name: "Recognise wave" });
  await tick.uncheck();
  await page.locator("details").evaluateAll((all) => all.map((one) => one.toggleAttribute("open")));
  await page.getByLabel("Sensitivity", { exact: true }).fill("0.8");
  await page.getByRole("combobox", { name: "Where to look" }).selectOption("left");
  await openTab(page, "Teach");
  await page.getByRole("combobox", { name: "Countdown" }).selectOption("6");
  await reload(page);
  await expect(tick).not.toBeChecked();
  for (const [id, value] of Object.entries({
    sensitivity: "0.8",
    "region-choice": "left",
    countdown: "6",
  })) {
    await expect(page.locator(`#${id}`)).toHaveValue(value);
  }
  await press(page, "Start the camera");
  await expect(page.locator("#region")).toBeVisible();

  await openTab(page, "Teach");
  await page.getByText("Projects", { exact: true }).click();
  await press(page, "New");
  await openTab(page, "Try");
  await expect(tick).toBeChecked();
});
