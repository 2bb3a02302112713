import { copyFileSync, readFileSync } from "node:fs";
import { createRecognizer } from "../dist/package/index.js";
import { convert, drawn, frames, hasRealVideo, real } from "./support/clips.js";
import { eventsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import {
  addAction,
  card,
  dropFile,
  expectLearnt,
  expectShown,
  forgetShown,
  hurry,
  listedActions,
  openPage,
  openTab,
  pickFiles,
  press,
  problem,
  readLink,
  reload,
  saveBy,
  shown,
  takeFile,
  takesIn,
  teachFromVideos,
} from "./support/page.js";
import { nativeEvents } from "./support/programs.js";

const HOLD = "tpad=start_mode=clone:start_duration=1.2:stop_mode=clone:stop_duration=6";
/** One turn of the page's recording: a second of countdown, and three of take. */
const TURN = ["-t", "4.04"];

/** Each gives a clip of an action that begins just after the countdown. */
const FOOTAGE = {
  "a real person": {
    actions: ["wave", "kick", "sit-down"],
    clip: (action, take, name, options) =>
      real(`ixmas/${action}/julien${take}_cam1.mp4`, name, [
        "-vf",
        `scale=180:240,${HOLD}`,
        ...options,
      ]),
  },
  "a drawn figure": {
    actions: ["wave", "punch", "squat"],
    clip: (action, take, name, options) =>
      drawn(action, name, [
        "-vf",
        `trim=0.9:3.5,setpts=(PTS-STARTPTS)*${[0.9, 1.1, 1][take - 1]},fps=25,${HOLD}`,
        ...options,
      ]),
  },
};

const who = hasRealVideo ? "a real person" : "a drawn figure";
test(`${who} teaches three actions at the camera, and the link and file agree`, async ({
  visit,
}) => {
  const { actions, clip } = FOOTAGE[who];
  const unseen = clip(actions[1], 3, "unseen.y4m", ["-t", "7"]);
  // Chromium opens this file afresh whenever the camera starts.
  const camera = test.info().outputPath("camera.y4m");
  copyFileSync(unseen, camera);
  const page = await openPage(visit, { camera });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openTab(page, "Teach");
  await hurry(page);

  for (const action of actions) {
    const turns = [1, 2].flatMap((take) => ["-i", clip(action, take, `turn-${take}.y4m`, TURN)]);
    copyFileSync(
      convert("turns.y4m", [...turns, "-filter_complex", `concat,${HOLD.replace("1.2", "0")}`]),
      camera,
    );
    await addAction(page, `my ${action}`);
    await page.keyboard.press("Enter");
    await expect(page.locator("#prompter-title")).toHaveText(`my ${action}, take 3 of 3`);
    await press(page, "Stop");
    await expect(takesIn(page, `my ${action}`)).toHaveCount(2);
  }
  await expectLearnt(page, 6);
  copyFileSync(unseen, camera);
  await forgetShown(page);
  await press(page, "Start the camera");
  await expectShown(page, `my ${actions[1]}`);
  expect(await shown(page)).toHaveLength(1);

  const linkBefore = await readLink(page);
  await reload(page);
  await readLink(page);
  await press(page, "Copy link");
  await expect(page.locator("#news")).toHaveText("Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(linkBefore);
  const download = page.getByRole("button", { name: "Download the model file" });
  const file = await saveBy(page, download, test.info().outputDir);

  const grey = convert("unseen-grey.y4m", ["-i", unseen, "-pix_fmt", "gray"]);
  const video = frames(grey);
  const fromFile = await createRecognizer({ model: file });
  const events = nativeEvents("-m", file, grey);
  expect(events[0].label).toBe(`my ${actions[1]}`);
  expect(eventsOf(fromFile, video)).toEqual(events);

  const fetched = [];
  const prepare = (page) => page.on("request", (request) => fetched.push(request.url()));
  const stranger = await openPage(visit, { camera, prepare }, new URL(link).hash);
  await press(stranger, "Start the camera");
  await expectShown(stranger, `my ${actions[1]}`);
  expect(fetched.filter((url) => /teach-/.test(url))).toEqual([]);
  const scores = await stranger.evaluate(
    async (video) => {
      const { createRecognizer } = await import("./package/index.js");
      const recognizer = await createRecognizer({ link: location.href });
      return video.map(([frame, at]) =>
        recognizer.push({ ...frame, data: Uint8Array.fromBase64(frame.data) }, at),
      );
    },
    video.map(([frame, at]) => [{ ...frame, data: frame.data.toString("base64") }, at]),
  );
  expect(scores).toEqual(video.map((frame) => fromFile.push(...frame)));
});

test("a take in the wrong action is pointed out, replayed, removed and brought back", async ({
  visit,
}) => {
  const page = await openPage(visit);
  await teachFromVideos(page, { hello: "wave", dip: "squat" }, 3);
  await expect(page.locator(".take.odd")).toHaveCount(0);
  await dropFile(card(page, "hello"), "wrong.mp4", readFileSync(takeFile("squat", 3)));
  await expect(card(page, "hello")).toContainText("Take 4 looks like “dip”.");
  await expect(page.getByRole("list", { name: "Confusions" })).toContainText("“dip” and “hello”");

  await takesIn(page, "hello").last().click();
  const picture = () => page.locator("dialog canvas").evaluate((canvas) => canvas.toDataURL());
  await expect(page.getByRole("dialog")).toBeVisible();
  await expect.poll(picture).not.toBe(await picture());
  await press(page, "Remove this take");
  await expectLearnt(page, 6);
  await expect(page.locator(".take.odd")).toHaveCount(0);
  await press(page, "Undo");
  await expectLearnt(page, 7);

  await press(page, "Remove hello");
  await expect(listedActions(page)).toHaveText(["dip", "none"]);
  await press(page, "Undo");
  await page.getByLabel("Name of hello").fill("hi");
  await page.keyboard.press("Enter");
  await expect(takesIn(page, "hi")).toHaveCount(4);
  await page.getByLabel("Keep the built-in actions too").check();
  await expect(listedActions(page)).toContainText(["hi", "wave"]);
});

test("one click corrects a live result, and the built-in actions stay", async ({ visit }) => {
  const page = await openPage(visit, { camera: drawn("wave,still", "wave.y4m") });
  const builtIn = await listedActions(page).count();
  await addAction(page, "hello");
  await press(page, "Start the camera");
  await press(page.getByRole("group", { name: "Not “wave”? It was:" }), "hello");
  await expect(takesIn(page, "hello")).toHaveCount(1);
  await expect(listedActions(page)).toHaveCount(builtIn + 1);
  await expectShown(page, "hello");
  await press(page, "Undo");
  await expect(listedActions(page)).toHaveCount(builtIn);
  await expect(page.getByLabel("Keep the built-in actions too")).not.toBeChecked();

  await press(page, "It missed one");
  await press(page.getByRole("group", { name: "It was:" }), "hello");
  await expectLearnt(page, 1);
});

test("bad names, bad videos and a motionless take are refused with the reason", async ({
  visit,
}) => {
  const frozen = drawn("still", "frozen.y4m", ["-vf", "trim=end_frame=1,loop=24:1,setpts=N/25/TB"]);
  const page = await openPage(visit, { camera: frozen });
  await addAction(page, "hello");
  for (const [name, reason] of [
    [" Hello ", /already/],
    ["None", /another name/],
    ["  ", /a name/],
  ]) {
    await addAction(page, name);
    const field = page.getByLabel("Name of a new action");
    expect(await field.evaluate((field) => field.validationMessage)).toMatch(reason);
  }

  const long = convert("long.mp4", [
    "-f",
    "lavfi",
    "-i",
    "testsrc=d=12:s=64x48:r=5",
    "-pix_fmt",
    "yuv420p",
  ]);
  // As a browser records it, with no duration in the file.
  const live = convert("live.webm", ["-i", takeFile("wave"), "-c:v", "libvpx", "-live", "1"]);
  const notes = convert("notes.wav", ["-f", "lavfi", "-i", "sine=d=1"]);
  await pickFiles(page, "Add videos", [long, live, notes], card(page, "hello"));
  await expect(problem(page)).toHaveText(
    /“long.mp4” .* at most 10 seconds.* “notes.wav” .* cannot play/,
  );
  await expect(takesIn(page, "hello")).toHaveCount(1);

  await hurry(page);
  await press(card(page, "hello"), "Record 2 more");
  await expect(page.locator("#prompter-title")).toHaveText(/Once more: hello, take 1 of 2/);
  await expect(problem(page)).toHaveText(/^Nothing moves/);
  await press(card(page, "hello"), "Record 2 more");
  await expect(page.locator("#prompter")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("#prompter")).toBeHidden();
  await expect(takesIn(page, "hello")).toHaveCount(1);
});
