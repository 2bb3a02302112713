import { readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import {
  addAction,
  addVideos,
  card,
  dropFile,
  expectLearnt,
  listedActions,
  openPage,
  openTab,
  press,
  problem,
  readLink,
  ready,
  reload,
  saveBy,
  takeFile,
  takesIn,
  teachFromVideos,
} from "./support/page.js";

const exportFrom = (page, part) =>
  saveBy(page, page.locator(part).getByRole("button", { name: "Export" }), test.info().outputDir);

test("an exported project imports as a new one with the same model; a damaged one does not", async ({
  visit,
}) => {
  const page = await openPage(visit);
  await teachFromVideos(page, { hello: "wave", dip: "squat" });
  await expect(page.getByText("A private window forgets them")).toBeVisible();
  const file = readFileSync(await exportFrom(page, "#keeping"));
  const link = await readLink(page);

  const contents = unzipSync(file);
  const replacing = (name, text) => zipSync({ ...contents, [name]: Buffer.from(text) });
  for (const [index, [bytes, message]] of [
    [file.subarray(0, 1000), "not a Kinelet project"],
    [replacing("project.json", '{ "version": 1, "actions": 7 }'), "not a Kinelet project"],
    [replacing("project.json", '{ "version": 3 }'), "a newer Kinelet"],
    [replacing("takes/2.take", "text"), "not a Kinelet take"],
  ].entries()) {
    await dropFile(page.locator("body"), `${index}.kinelet-project`, bytes);
    await expect(problem(page)).toHaveText(new RegExp(`“${index}.kinelet-project”.*${message}`));
  }

  await dropFile(page.locator("body"), "mine.kinelet-project", file);
  await expect(page.locator("#project-choice option")).toHaveText(["My actions", "My actions 2"]);
  await reload(page);
  expect(await readLink(page)).toBe(link);
  await openTab(page, "Teach");
  await page.getByText("Projects", { exact: true }).click();
  await expect(page.getByLabel("Its name")).toHaveValue("My actions 2");
  await press(page, "Remove the project");
  await expect(page.locator("#project-choice option")).toHaveText(["My actions"]);
  await expectLearnt(page, 2);
  await press(page, "New");
  await expect(listedActions(page)).toContainText(["wave", "punch"]);
});

test("two tabs add to one project, even when neither hears of the other", async ({ visit }) => {
  const first = await openPage(visit);
  await addAction(first, "hello");
  const [second, deaf] = [await first.context().newPage(), await first.context().newPage()];
  await deaf.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  for (const page of [second, deaf]) {
    await page.goto(first.url());
    await openTab(await ready(page), "Teach");
  }
  await addVideos(first, "hello", [takeFile("wave", 0)]);
  await expect(takesIn(second, "hello")).toHaveCount(1);
  await expect(takesIn(deaf, "hello")).toHaveCount(0);

  await addAction(deaf, "dip");
  await addVideos(deaf, "dip", [takeFile("squat", 0)]);
  await expectLearnt(second, 2);
  await reload(first);
  await openTab(first, "Teach");
  await expectLearnt(first, 2);
});

test("closing the tab while recording loses only that take", async ({ visit }) => {
  const page = await openPage(visit, { camera: drawn("wave", "wave-only.y4m") });
  await addAction(page, "hello");
  await press(card(page, "hello"), "Record 3 takes");
  await expect(page.locator("#prompter-title")).toHaveText("hello, take 2 of 3");
  await expect(page.locator("#prompter-cue")).toHaveText("Go!");
  const next = await page.context().newPage();
  await page.close();
  await next.goto(page.url());
  await openTab(await ready(next), "Teach");
  await expectLearnt(next, 1);
  await expect(takesIn(next, "hello")).toHaveCount(1);
});

test("a full disk is announced, and the takes are saved once there is room", async ({ visit }) => {
  const page = await openPage(visit);
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await teachFromVideos(page, { hello: "wave" });
  await expect(page.locator("#unsaved")).toBeVisible();
  await expect(page.locator("#unsaved")).toContainText("no room left");
  expect(unzipSync(readFileSync(await exportFrom(page, "#unsaved")))).toHaveProperty([
    "takes/1.take",
  ]);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await press(page, "Try again");
  await expect(page.locator("#unsaved")).toBeHidden();
  await reload(page);
  await expect(listedActions(page)).toHaveText(["hello", "none"]);
});

test("a browser with no storage still teaches, and says that nothing is saved", async ({
  visit,
}) => {
  const page = await openPage(visit, { without: ["indexedDB"] });
  await expect(page.locator("#unsaved")).toBeHidden();
  await teachFromVideos(page, { hello: "wave" });
  await expect(page.locator("#unsaved")).toContainText("refused to store");
  await page.getByText("Projects", { exact: true }).click();
  await press(page, "New");
  await expect(problem(page)).toHaveText(/not saved. Export it/);
  await expect(takesIn(page, "hello")).toHaveCount(1);
});
