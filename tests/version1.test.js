// What users stored with format version 1 keeps opening. See version1/README.md.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { convert, frames } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import {
  dropFile,
  expectLearnt,
  expectShown,
  listedActions,
  openPage,
  openTab,
  pickFiles,
  press,
  replay,
  saveBy,
  takesIn,
  views,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";
import { kinelet, nativeEvents } from "./support/programs.js";

const stored = (name) => name && inRoot(`tests/version1/${name}`);
const linkIn = (name) => name && readFileSync(stored(name), "utf8").trim();
const hashOf = (name) => new URL(linkIn(name)).hash;
const CASES = JSON.parse(readFileSync(stored("results.json")));
/** A wave, a kick and a squat. */
const PROBE = stored("probe.mkv");
const playable = () => convert("probe.mp4", ["-i", PROBE, "-pix_fmt", "yuv420p", "-crf", "8"]);

/** The built-in actions of old links have been learnt again, so only the taught one is compared. */
const compared = ({ link, actions }) => (link === "link-with-built-in.txt" ? ["boot"] : actions);

function expectClose(found, expected, what) {
  const gaps = found.map((score, index) => Math.abs(score - expected[index]));
  expect(found, what).toHaveLength(expected.length);
  expect(Math.max(...gaps), what).toBeLessThanOrEqual(0.02);
}

for (const old of CASES) {
  const name = [old.model, old.link, old.view].filter(Boolean).join(", ");

  test(`the package gives the old results: ${name}`, async () => {
    const choice = { model: stored(old.model), link: linkIn(old.link), view: old.view };
    const recognizer = await createRecognizer(choice);
    expect([recognizer.actions, recognizer.views]).toEqual([old.actions, old.views]);
    expect(recognizer.terms).not.toMatch(/research/i);
    const fired = [];
    recognizer.on("action", ({ label }) => fired.push(label));
    const all = frames(PROBE).map((frame) => recognizer.push(...frame));
    for (const action of compared(old)) {
      const scores = all.filter((_, index) => index % 10 === 0).map((each) => each[action]);
      expectClose(scores, old.scores[action], action);
    }
    expect(fired).toEqual(old.fired);
  });

  // The binary opens links on shipped bases alone.
  if (!old.predicted) continue;
  test(`the binary gives the old results: ${name}`, () => {
    const view = old.view ? ["--view", old.view] : [];
    const args = ["-m", linkIn(old.link) ?? stored(old.model), ...view, PROBE];
    expect(labelsOf(nativeEvents(...args))).toEqual(old.fired);
    const { scores } = JSON.parse(kinelet("predict", "--json", ...args));
    expect(Object.keys(scores)).toEqual(old.actions);
    if (compared(old) === old.actions) {
      expectClose(Object.values(scores), Object.values(old.predicted), "predict");
    }
  });
}

test("a teacher turns old links into files, and teaches from old takes", async () => {
  const teacher = await createTeacher();
  for (const { link, fired } of CASES.filter(({ model }) => !model)) {
    const recognizer = await createRecognizer({ model: teacher.fromLink(linkIn(link)) });
    expect(labelsOf(eventsOf(recognizer, frames(PROBE)))).toEqual(fired);
  }
  const files = unzipSync(readFileSync(stored("project.kinelet-project")));
  const examples = ["hello", "dip"].map((label, index) => {
    return { label, take: files[`takes/${index + 1}.take`] };
  });
  const recognizer = await createRecognizer({ model: teacher.teach(examples) });
  expect(labelsOf(eventsOf(recognizer, frames(PROBE)))).toEqual(["hello", "dip"]);
});

test("the page opens every old model file", async ({ visit }) => {
  const page = await openPage(visit);
  await pickFiles(page, "Open a video", playable());
  for (const { model, actions } of CASES.filter(({ link }) => !link)) {
    await dropFile(page.locator("body"), model, readFileSync(stored(model)));
    await expect(listedActions(page)).toHaveText([...actions, "none"]);
    await openTab(page, "Share");
    // Many of them have the same actions, so the list may still have been the last one's.
    await expect(async () => {
      const saved = await saveBy(page, page.locator("#download"), test.info().outputDir);
      expect(readFileSync(saved).equals(readFileSync(stored(model))), model).toBe(true);
    }).toPass();
  }
  await dropFile(page.locator("body"), "old.kinelet", readFileSync(stored("taught.kinelet")));
  await replay(page);
  await expectShown(page, "boot");
});

test("the page fetches the old base only for a link that needs it", async ({ visit }) => {
  const fetched = [];
  const prepare = (page) => page.context().on("request", (request) => fetched.push(request.url()));
  const page = await openPage(visit, { prepare });
  await page.evaluate(() => navigator.serviceWorker.ready);
  await pickFiles(page, "Open a video", playable());
  await expectShown(page, "wave");
  expect(fetched.filter((address) => address.includes("version-1"))).toEqual([]);

  for (const { link, actions, fired } of CASES.filter(({ model }) => !model)) {
    await page.goto(page.url().split("#")[0] + hashOf(link));
    await expect(listedActions(page)).toHaveCount(actions.length + 1);
    await replay(page);
    for (const label of fired) await expectShown(page, label);
    await openTab(page, "Share");
    const model = await saveBy(page, page.locator("#download"), test.info().outputDir);
    expect(labelsOf(nativeEvents("-m", model, PROBE))).toEqual(fired);
  }
});

test("an exported project still teaches its actions", async ({ visit }) => {
  const page = await openPage(visit);
  const file = readFileSync(stored("project.kinelet-project"));
  await dropFile(page.locator("body"), "old.kinelet-project", file);
  await expectLearnt(page, 2);
  await expect(page.locator("#project-choice option")).toContainText(["Version 1"]);
  await expect(listedActions(page)).toHaveText(["dip", "¡hola!", "none"]);
  await pickFiles(page, "Open a video", playable());
  for (const label of ["¡hola!", "dip"]) {
    await expect(takesIn(page, label)).toHaveCount(1);
    await expectShown(page, label);
  }
});

test("a browser profile keeps its project and its adapted model", async ({ visit }) => {
  const profile = JSON.parse(gunzipSync(readFileSync(stored("browser-profile.json.gz"))));
  const page = await openPage(visit, { storage: profile.origins[0] });
  await openTab(page, "Teach");
  await expectLearnt(page, 2);
  await pickFiles(page, "Open a video", playable());
  for (const label of ["hello", "dip"]) {
    await expect(takesIn(page, label)).toHaveCount(1);
    await expectShown(page, label);
  }
  await openTab(page, "Cameras");
  await press(page, "Use My actions at roof");
  await expect(views(page).getByRole("option")).toHaveText(["roof", "default"]);
  await views(page).selectOption("default");
  await replay(page);
  await expectShown(page, "dip");
});
