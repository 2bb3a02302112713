import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { serve } from "./support/browser.js";
import { drawn, frames } from "./support/clips.js";
import { eventsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import {
  card,
  dropFile,
  expectShown,
  listedActions,
  openPage,
  openTab,
  press,
  problem,
  readLink,
  reload,
  saveBy,
  teachFromVideos,
} from "./support/page.js";
import { installPackage, kinelet } from "./support/programs.js";

const MARKUP = '<img src=x onerror="alert(1)">';
const waving = () => drawn("wave,still", "wave.y4m");

/** A model that has a drawn wave under each of these labels, and its link's fragment. */
async function taught(...labels) {
  const [recognizer, teacher] = await Promise.all([
    createRecognizer({ record: true }),
    createTeacher(),
  ]);
  eventsOf(recognizer, frames(drawn("wave", "wave-only.y4m")));
  const take = await recognizer.take();
  const model = teacher.teach(labels.map((label) => ({ label, take })));
  return { model, hash: `#model=${teacher.toLink(model)}` };
}

test("a link's labels stay text, and the visitor's own project is left alone", async ({
  visit,
}) => {
  const { hash } = await taught(MARKUP);
  const page = await openPage(visit, { camera: waving() });
  await teachFromVideos(page, { dip: "squat" });
  await page.goto(page.url() + hash);
  await expect(listedActions(page)).toHaveText([MARKUP, "none"]);
  await openTab(page, "Slides");
  await press(page, "Start the camera");
  await expectShown(page, MARKUP);
  await expect(page.locator("#slide-number")).not.toHaveText("1 of 4");
  await expect(page.locator("#events")).toContainText(MARKUP);
  await expect(page.locator("#correction")).toBeHidden();
  await expect(page.locator("main img")).toHaveCount(0);

  await press(page, "Switch to my own actions");
  await expect(listedActions(page)).toHaveText(["dip", "none"]);
  expect(page.url()).not.toContain("#");
  await page.goBack();
  await expect(listedActions(page)).toHaveText([MARKUP, "none"]);
});

test("a model opens by drop or address, and a cut link or wrong file changes nothing", async ({
  visit,
}) => {
  const { model, hash } = await taught("hello");
  const page = await openPage(visit, {}, hash.slice(0, -20));
  await expect(problem(page)).toHaveText(
    /Could not open the link: it is cut short or changed. Ask its sender/,
  );
  await expect(listedActions(page)).toContainText(["wave"]);
  await dropFile(page.locator("body"), "hello.kinelet", model);
  await expect(listedActions(page)).toHaveText(["hello", "none"]);
  await dropFile(page.locator("body"), "notes.kinelet", "notes");
  await expect(problem(page)).toHaveText(/“notes.kinelet”: this is not a Kinelet model/);
  expect(new URL(await readLink(page)).hash).toBe(hash);

  await page.goto(new URL("#file=package/default.kinelet", page.url()).href);
  await expect(listedActions(page)).toContainText(["wave"]);
  await expect(page.locator("#shared")).toBeVisible();
});

test("a model on another site is fetched only when the visitor agrees", async ({ visit }) => {
  const folder = test.info().outputPath();
  writeFileSync(`${folder}/hello.kinelet`, (await taught("hello")).model);
  const other = await serve([folder], { "access-control-allow-origin": "*" });
  const page = await openPage(
    visit,
    { allow: other.origin },
    `#file=${other.origin}/hello.kinelet`,
  );
  // Longer than any message stays.
  await page.waitForTimeout(4500);
  await expect(page.locator("#proposal")).toBeVisible();
  expect(other.requests).toEqual([]);
  await press(page, "Open");
  await expect(listedActions(page)).toHaveText(["hello", "none"]);
  other.close();
});

test("a link opens with what messages put around it", async ({ visit }) => {
  const { hash } = await taught("hello");
  const page = await openPage(visit);
  const site = page.url();
  const expectOpened = async (action) => {
    await expect(page.locator("#shared")).toBeVisible();
    await expect(listedActions(page)).toContainText([action]);
    await press(page, "Switch to my own actions");
    await expect(page.locator("#shared")).toBeHidden();
  };
  for (const tail of [".", ")", "%20", "&utm_source=x"]) {
    await page.goto(site + hash.replace("=", tail === "." ? "%3D" : "=") + tail);
    await expectOpened("hello");
    await page.goto(`${site}#file=package/default.kinelet${tail}`);
    await expectOpened("wave");
  }
  const paste = async (text) => {
    await openTab(page, "Share");
    await page.locator("#opening").evaluate((details) => details.toggleAttribute("open", true));
    await page.locator("#address").fill(text);
    await press(page, "Open");
  };
  await paste(` <${site}${hash}>.`);
  await expectOpened("hello");
  await paste(`${site}#file=package/default.kinelet`);
  await expectOpened("wave");
  await paste("http://");
  await expect(problem(page)).toHaveText(/^That is no link to a model/);
});

test("a file that hangs blocks nothing, and one that fails can be tried again", async ({
  visit,
}) => {
  const { model } = await taught("hello");
  const answers = [
    () => {},
    (route) => route.abort(),
    (route) => route.fulfill({ body: Buffer.from(model) }),
  ];
  const prepare = (page) => page.route("**/slow.kinelet", (route) => answers.shift()(route));
  const page = await openPage(visit, { prepare }, "#file=slow.kinelet");
  await press(page.locator("#tasks"), "Cancel");
  await expect(problem(page)).toBeEmpty();
  await reload(page);
  await expect(problem(page)).toHaveText(/its site did not answer/);
  await press(page, "Try again");
  await expect(listedActions(page)).toHaveText(["hello", "none"]);
});

test("the model that was last chosen outlasts a reload, and earlier ones are listed", async ({
  visit,
}) => {
  const page = await openPage(visit, {}, (await taught("hello")).hash);
  await openTab(page, "Cameras");
  await press(page, "Try IXMAS");
  await expect(page.locator("#shared")).toContainText("IXMAS");
  await expect(page.locator("#try")).toBeVisible();
  await reload(page);
  await expect(listedActions(page)).toContainText(["check-watch"]);
  await openTab(page, "Teach");
  await expect(page.locator("#learning")).toHaveText(/takes over as soon as you teach/);
  await openTab(page, "Share");
  await press(page, "Use shared");
  await expect(listedActions(page)).toHaveText(["hello", "none"]);
  await teachFromVideos(page, { dip: "squat" });
  await expect(listedActions(page)).toHaveText(["dip", "none"]);

  await dropFile(card(page, "dip"), "attachment.bin", (await taught("bye")).model);
  await expect(listedActions(page)).toHaveText(["bye", "none"]);
});

test("the sender's line on how to do an action reaches the recipient", async ({ visit }) => {
  const page = await openPage(visit);
  await teachFromVideos(page, { hello: "wave" });
  await page.getByLabel("How to do hello").fill(MARKUP);
  await page.keyboard.press("Tab");
  await expect(page.locator("#scores .how").first()).toHaveText(MARKUP);
  const stranger = await openPage(visit, {}, new URL(await readLink(page)).hash);
  await expect(stranger.getByText(MARKUP)).toBeVisible();
});

test("a model too long for a link is offered as a file", async ({ visit }) => {
  const { model } = await taught(
    ...Array.from({ length: 50 }, (_, index) => `${index}`.padEnd(200, "é")),
  );
  const page = await openPage(visit);
  await dropFile(page.locator("body"), "-rf $(many).kinelet", model);
  await expect(page.locator("#shared")).toBeVisible();
  await openTab(page, "Share");
  await expect(page.locator("#no-link")).toHaveText(/too long for a link.*Send the file/);
  await expect(page.getByRole("button", { name: "Copy link" })).toBeHidden();
  const file = await saveBy(page, page.locator("#download"), test.info().outputDir);
  expect(file).toMatch(/\/rf-many\.kinelet$/);
  expect(readFileSync(file).equals(model)).toBe(true);
});

test("the three snippets work as they are copied", async ({ visit }) => {
  const folder = test.info().outputPath("app");
  mkdirSync(folder);
  const other = await serve([folder]);
  const camera = waving();
  const page = await openPage(visit, { camera, allow: other.origin }, (await taught("hello")).hash);
  await readLink(page);
  await saveBy(page, page.locator("#download"), folder);
  await page.getByText("Use it in your own code").click();
  const snippet = async (kind) => {
    await page.getByLabel("Where the code runs").selectOption(kind);
    return page.getByRole("textbox", { name: "Code" }).inputValue();
  };

  const [, ...args] = (await snippet("command")).trim().split(" ");
  const paths = { "shared.kinelet": `${folder}/shared.kinelet`, "video.mp4": camera };
  expect(kinelet(...args.map((word) => paths[word] ?? word))).toContain('"hello"');
  writeFileSync(`${folder}/watch.mjs`, await snippet("node"));
  expect(installPackage(folder)(process.execPath, "watch.mjs", camera)).toBe("hello\n");
  writeFileSync(`${folder}/mine.html`, await snippet("page"));
  // A model that fits no link goes inside the page.
  await openTab(page, "Cameras");
  await press(page, "Try IXMAS");
  await expect(page.locator("#shared")).toContainText("IXMAS");
  await openTab(page, "Share");
  await expect.poll(() => snippet("page")).toContain('model="data:');
  writeFileSync(`${folder}/whole.html`, await snippet("page"));

  // The site allows no CORS.
  for (const place of [other.origin, `file://${folder}`]) {
    await page.goto(`${place}/mine.html`);
    await expect(page.getByRole("heading")).toHaveText("hello");
  }
  await page.goto(`file://${folder}/whole.html`);
  const camerasActions = async () =>
    (await document.querySelector("kinelet-camera").recognizer).actions;
  expect(await page.evaluate(camerasActions)).toContain("kick");
  await page.route("**/kinelet.script.js", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText(/^Could not load http/);
  other.close();
});
