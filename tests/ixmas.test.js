import { writeFileSync } from "node:fs";
import { createRecognizer } from "../dist/package/index.js";
import { convert, frames, hasRealVideo, real } from "./support/clips.js";
import { eventsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import {
  expectShown,
  learnFromVideos,
  openPage,
  openTab,
  pickFiles,
  press,
  saveBy,
  views,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { nativeEvents } from "./support/programs.js";

const IXMAS = inRoot("models/ixmas.kinelet");
const HELD = "tpad=start_mode=clone:start_duration=1:stop_mode=clone:stop_duration=2";

test.skip(!hasRealVideo, "needs ../shared/data");
const julien = (action, take, camera, name = "julien.y4m") =>
  real(`ixmas/${action}/julien${take}_cam${camera}.mp4`, name, ["-vf", HELD, "-crf", "5"]);

/** Two people's clips from one camera, joined as one recording. */
function joined(actions, camera, options = []) {
  const list = test.info().outputPath(`cam${camera}.txt`);
  const paths = ["alba1", "alba2", "alba3", "andreas1", "andreas2", "andreas3"].flatMap((take) =>
    actions.map((action) => inRoot(`../shared/data/ixmas/${action}/${take}_cam${camera}.mp4`)),
  );
  writeFileSync(list, paths.map((path) => `file '${path}'\n`).join(""));
  const input = ["-f", "concat", "-safe", "0", "-i", list];
  return convert(`joined-${camera}.mp4`, [...input, ...options, "-crf", "12", "-g", "10"]);
}

// The known failures at the end judge what the tests before them found.
test.describe.configure({ mode: "serial" });
const found = {};

test("the page adapts from the side to overhead, and then knows a stranger there", async ({
  visit,
}) => {
  test.slow();
  const { actions } = await createRecognizer({ model: IXMAS });
  const page = await openPage(visit);
  await openTab(page, "Cameras");
  await press(page, "Try IXMAS");
  await views(page).selectOption("side");
  await learnFromVideos(page, "roof", joined(actions, 1), joined(actions, 4, ["-ss", "2"]));
  await expect(page.locator("#adapted")).toHaveText(/Added “roof”/, { timeout: 240_000 });
  await expect(views(page)).toHaveValue("roof");
  await openTab(page, "Share");
  const model = await saveBy(page, page.locator("#download"), test.info().outputDir);

  const clips = actions.flatMap((action) =>
    [1, 2, 3].map((take) => ({ action, take, video: frames(julien(action, take, 4)) })),
  );
  async function named(view) {
    const recognizer = await createRecognizer({ model, view });
    const judged = clips.map((clip) => {
      const end = eventsOf(recognizer, clip.video).find(({ type }) => type === "actionend");
      return { clip, ...end };
    });
    return judged.filter(({ clip, label }) => label === clip.action);
  }
  const [before, after] = [await named("side"), await named("roof")];
  found.shareAfter = after.length / clips.length;
  console.log(
    `Named live from overhead: ${before.length} of ${clips.length}, then ${after.length}`,
  );
  expect(after.length).toBeGreaterThanOrEqual(2 * before.length);

  // Of the clips that it has gained, the one that it is surest of.
  const gained = after.filter(({ clip }) => !before.some((known) => known.clip === clip));
  const { action, take } = gained.sort((one, other) => other.score - one.score)[0].clip;
  await pickFiles(page, "Open a video", julien(action, take, 4, "julien.mp4"));
  await expectShown(page, action);
});

test("the shipped model runs live in each of its views, as it does natively", async ({ visit }) => {
  for (const [view, number] of [
    ["side", 1],
    ["overhead", 4],
  ]) {
    const recognizer = await createRecognizer({ model: IXMAS, view });
    const named = ["sit-down", "walk", "kick", "turn-around", "pick-up"].flatMap((action) => {
      const path = julien(action, 1, number, `julien-${action}.y4m`);
      const grey = convert("julien-grey.y4m", ["-i", path, "-pix_fmt", "gray"]);
      const events = eventsOf(recognizer, frames(grey));
      expect(events).toEqual(nativeEvents("-m", IXMAS, "--view", view, grey));
      const right = events.filter(({ type, label }) => type === "actionend" && label === action);
      return right.map((event) => ({ ...event, path }));
    });
    expect(new Set(named.map(({ label }) => label)).size).toBe(5);
    const [{ label, path: camera }] = named.sort((one, other) => other.score - one.score);

    const page = await openPage(visit, { camera });
    await openTab(page, "Cameras");
    await press(page, "Try IXMAS");
    await views(page).selectOption(view);
    await press(page, "Start the camera");
    await expectShown(page, label);
    await page.close();
  }
});

test.fail("known failure: the page's adapted model names 18 of 33 from overhead", () => {
  expect(found.shareAfter).toBeGreaterThanOrEqual(18 / 33);
});

test.fail("known failure: the page's adapted model names three quarters from overhead", () => {
  expect(found.shareAfter).toBeGreaterThanOrEqual(0.75);
});
