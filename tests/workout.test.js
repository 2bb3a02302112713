import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { drawn, frames, hasRealVideo, real } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { listedActions, openPage, openTab, press } from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { nativeEvents } from "./support/programs.js";
import { gzippedKilobytes } from "./support/sizes.js";

const sets = (page) => page.getByRole("list", { name: "Sets" }).getByRole("listitem");

async function openWorkout(visit, camera, exercise) {
  const page = await openPage(visit, { camera });
  await page.evaluate(() => {
    window.beeps = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...args) {
      if (this.context.state === "running") window.beeps++;
      start.apply(this, args);
    };
  });
  await openTab(page, "Workout");
  await page.getByLabel("Exercise").selectOption(exercise);
  await press(page, "Start the camera");
  return page;
}

test("the fitness model is a small download, and gives the binary's events", async () => {
  expect(gzippedKilobytes([inRoot("dist/package/fitness.link")])).toBeLessThan(5);
  const path = drawn("squat,lunge", "exercises.y4m", ["-pix_fmt", "gray"]);
  const recognizer = await createRecognizer({ model: "fitness", record: true });
  const events = eventsOf(recognizer, frames(path));
  expect(labelsOf(events)).toEqual(["squat", "lunge"]);
  expect(events).toEqual(nativeEvents("-m", "fitness", path));

  const teacher = await createTeacher({ model: "fitness" });
  const examples = [{ label: "mine", take: await recognizer.take() }];
  await recognizer.load({ model: teacher.teach(examples, { keepActions: true }) });
  expect(recognizer.actions).toEqual(["jumping-jack", "lunge", "mine", "push-up", "squat"]);
});

test("the workout counts large, beeps for each repetition and keeps sets apart", async ({
  visit,
}) => {
  const camera = drawn("jumping-jack,still", "jacks.y4m");
  const { count } = nativeEvents("-m", "fitness", camera).at(-1);
  const page = await openWorkout(visit, camera, "jumping-jack");
  await expect(sets(page)).toHaveText(Array(2).fill(`${count} × jumping-jack`), {
    timeout: 40_000,
  });
  await expect(page.locator("#counter")).toHaveText(new RegExp(`set 2\\s+${count}\\s+${count}`));
  expect(await page.evaluate(() => window.beeps)).toBe(2 * count);
  const { height } = await page.locator("#counter-count").boundingBox();
  expect(height).toBeGreaterThan(0.3 * page.viewportSize().height);

  await press(page, "Clear the sets");
  await expect(sets(page)).toHaveCount(0);
  await openTab(page, "Try");
  await expect(listedActions(page)).toContainText(["wave"]);
  await expect(page.locator("#counter")).toBeHidden();
  await expect(page.locator("#current")).toHaveText("jumping-jack", { timeout: 20_000 });
});

test("the workout counts a real person's push-ups", async ({ visit }) => {
  test.skip(!hasRealVideo, "needs ../shared/data");
  const held = "tpad=start_mode=clone:start_duration=2:stop_mode=clone:stop_duration=4";
  const camera = real("ucf101/PushUps/v_PushUps_g19_c01.mp4", "push-ups.y4m", ["-vf", held]);
  const page = await openWorkout(visit, camera, "push-up");
  await expect(sets(page).first()).toHaveText("3 × push-up");
  await page.screenshot({ path: test.info().outputPath("workout.png") });
  await expect(page.locator("#counter")).not.toHaveClass(/going/);
  await expect(sets(page).first()).toHaveText("3 × push-up");
});
