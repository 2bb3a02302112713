import { readFileSync } from "node:fs";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { convert, drawn, frames } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import {
  dropFile,
  expectShown,
  forgetShown,
  learnFromVideos,
  listedActions,
  openPage,
  openTab,
  pickFiles,
  press,
  problem,
  reload,
  saveBy,
  teachFromVideos,
  views,
} from "./support/page.js";

/** The new camera of the drawn tests lies on its side. */
const TILTED = "transpose=clock";
const ROUTINE = "wave,squat,punch,jump,squat,wave,jump,punch";

/** Runs in the page: adds a second camera, which sees the first one's scene on its side. */
function addTiltedCamera() {
  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  const list = mediaDevices.enumerateDevices.bind(mediaDevices);
  const tilted = { kind: "videoinput", deviceId: "tilted", label: "Tilted" };
  mediaDevices.enumerateDevices = async () => [...(await list()), tilted];
  mediaDevices.getUserMedia = async (constraints) => {
    if (constraints.video.deviceId?.exact !== "tilted") return open(constraints);
    const [scene] = (await open({ video: true })).getTracks();
    const track = new MediaStreamTrackGenerator({ kind: "video" });
    const turn = new TransformStream({
      transform(frame, next) {
        next.enqueue(new VideoFrame(frame, { rotation: 90 }));
        frame.close();
      },
    });
    const { readable } = new MediaStreamTrackProcessor({ track: scene });
    readable
      .pipeThrough(turn)
      .pipeTo(track.writable)
      .catch(() => {});
    const stop = track.stop.bind(track);
    track.stop = () => [stop(), scene.stop()];
    return new MediaStream([track]);
  };
}

test("acting for two cameras adds the second, which outlives a reload and further teaching", async ({
  visit,
}) => {
  test.slow();
  const camera = drawn("wave,still,squat,still", "two-cameras.y4m");
  const prepare = (page) => page.addInitScript(addTiltedCamera);
  const page = await openPage(visit, { camera, prepare });
  await openTab(page, "Cameras");
  await press(page, "Start both cameras");
  await expect(page.locator("#new-picture")).toBeVisible();
  expect(await camerasOn(page)).toBe(2);
  await openTab(page, "Try");
  await expect.poll(() => camerasOn(page)).toBe(1);

  await openTab(page, "Cameras");
  await press(page, "Start both cameras");
  await expect(page.getByRole("button", { name: "Learn the new camera" })).toBeDisabled();
  for (const label of ["wave", "squat"]) {
    const enough = new RegExp(`${label} ×[2-9]`);
    await expect(page.locator("#pairs")).toHaveText(enough, { timeout: 120_000 });
  }
  await press(page, "Learn the new camera");
  await expect(page.locator("#adapted")).toHaveText(/Added “second”/);
  await expect(views(page).getByRole("option")).toHaveText(["second", "default"]);
  await expect(page.locator("#video")).toHaveJSProperty("videoWidth", 240);
  await forgetShown(page);
  await expectShown(page, "squat");
  expect(await camerasOn(page)).toBe(1);

  await reload(page);
  await expect(views(page)).toHaveValue("second");
  await teachFromVideos(page, { boot: "kick" });
  await expect(listedActions(page)).toContainText(["boot", "squat"]);
  await press(page, "Start the camera");
  await expectShown(page, "squat");
  await page.getByRole("combobox", { name: "Camera", exact: true }).selectOption({ index: 0 });
  await expect(views(page)).toHaveValue("default");

  await openTab(page, "Cameras");
  await press(page, "Remove camera second");
  await expect(views(page)).toBeHidden();
  await press(page, "Undo");
  await expect(views(page).getByRole("option")).toHaveText(["second", "default"]);
});

test("a camera from two videos travels with its project, and no other can take its name", async ({
  visit,
}) => {
  test.slow();
  const page = await openPage(visit);
  const known = drawn(ROUTINE, "routine.mp4");
  await learnFromVideos(
    page,
    "door",
    known,
    drawn(ROUTINE, "tilted.mp4", ["-ss", "2", "-vf", TILTED]),
  );
  await expect(page.locator("#adapted")).toHaveText(/Added “door”/, { timeout: 180_000 });
  for (const name of ["default", "Door"]) {
    await learnFromVideos(page, name, known, known);
    await expect(page.locator("#view-name:invalid")).toBeFocused();
  }
  const save = page.getByRole("button", { name: "Save the file" });
  const file = readFileSync(await saveBy(page, save, test.info().outputDir));
  const other = await openPage(visit);
  await dropFile(other.locator("body"), "mine.kinelet-project", file);
  await expect(views(other)).toHaveValue("door");
  await pickFiles(other, "Open a video", drawn("squat", "squat.mp4", ["-vf", TILTED]));
  await expect(other.locator("#marks span")).toHaveText(["squat"]);
});

test("a phone's front and back cameras are not offered as a pair", async ({ visit }) => {
  const page = await openPage(visit, { cameras: 2 });
  await page.evaluate(() => {
    InputDeviceInfo.prototype.getCapabilities = () => ({ facingMode: ["user"] });
  });
  await openTab(page, "Cameras");
  await press(page, "Start both cameras");
  await expect(problem(page)).toHaveText(/one of its own cameras at a time. Use two videos/);
  expect(await camerasOn(page)).toBe(1);
});

test("the page says why a camera cannot be added, and keeps its model", async ({ visit }) => {
  const page = await openPage(visit);
  const builtIn = await listedActions(page).allTextContents();
  await openTab(page, "Cameras");
  await press(page, "Start both cameras");
  await expect(problem(page)).toHaveText(/only one camera. Connect another, or use two videos/);
  await press(page, "Stop");

  const [wave, still] = ["wave", "still"].map((one) => drawn(one, `${one}.mp4`, ["-g", "5"]));
  const notes = { name: "notes.mp4", mimeType: "video/mp4", buffer: Buffer.from("notes") };
  const long = convert("hour.mp4", ["-f", "lavfi", "-i", "color=d=3600:s=64x48:r=0.01"]);
  for (const [fresh, message] of [
    [notes, /Could not read “notes.mp4”: this browser cannot play it/],
    [long, /“hour.mp4”: it is longer than 10 minutes/],
    [still, /cannot be lined up/],
  ]) {
    await learnFromVideos(page, "door", wave, fresh);
    await expect(problem(page)).toHaveText(message);
  }
  await learnFromVideos(page, "Default", wave, wave);
  await expect(page.locator("#view-name:invalid")).toBeFocused();
  const routine = drawn(ROUTINE, "routine.mp4");
  await learnFromVideos(page, "door", routine, routine);
  await press(page.locator("#tasks"), "Cancel");
  await expect(page.getByLabel("Name of the new camera")).toBeEnabled();
  await expect(problem(page)).toBeEmpty();
  await expect(listedActions(page)).toHaveText(builtIn);
  await expect(views(page)).toBeHidden();
});

function record(teacher, clip) {
  const recording = teacher.record();
  for (const frame of clip) recording.push(...frame);
  return recording;
}

test("the package lines two recordings up, and the model keeps both views", async () => {
  const teacher = await createTeacher();
  const source = record(teacher, frames(drawn(ROUTINE, "routine.y4m")));
  const target = record(teacher, frames(drawn(ROUTINE, "tilted.y4m", ["-ss", "2", "-vf", TILTED])));
  const adapted = teacher.adapt({ source, target }, { from: "front", to: "tilted" });
  expect(Math.abs(adapted.offset + 2000)).toBeLessThanOrEqual(80);
  expect(adapted.after).toBeGreaterThan(adapted.before);

  const recognizer = await createRecognizer({ model: adapted.model });
  expect(recognizer.views).toEqual(["tilted", "front"]);
  const squat = (filter) => frames(drawn("squat", "squat.y4m", ["-vf", filter]));
  expect(labelsOf(eventsOf(recognizer, squat(TILTED)))).toEqual(["squat"]);
  expect(() => recognizer.configure({ view: "roof" })).toThrow(/no view "roof".*tilted, front/);
  recognizer.configure({ view: "front" });
  expect(eventsOf(recognizer, squat("null"))).toEqual(
    eventsOf(await createRecognizer(), squat("null")),
  );
  expect(() => teacher.adapt({ source, target }, { to: "again" })).toThrow(/used or disposed/);
});

async function tiltedPairs() {
  const recognizer = await createRecognizer({ record: true });
  const take = (action, filters) => {
    eventsOf(recognizer, frames(drawn(action, "pair.y4m", ["-vf", filters])));
    return recognizer.take();
  };
  const pairs = [];
  for (const action of ["wave", "squat"]) {
    for (const pace of ["setpts=PTS*0.85,fps=25", "null"]) {
      pairs.push({
        source: await take(action, pace),
        target: await take(action, `${pace},${TILTED}`),
      });
    }
  }
  return pairs;
}

test.fail("known failure: four pairs are enough to name every one held out", async () => {
  const [teacher, pairs] = [await createTeacher(), await tiltedPairs()];
  expect(teacher.adapt(pairs, { to: "tilted" }).after).toBe(1);
});

test("the package adapts on unlabelled pairs, and names what it cannot use", async () => {
  const [teacher, pairs] = [await createTeacher(), await tiltedPairs()];
  const adapted = teacher.adapt(pairs, { to: "tilted" });
  expect(adapted).toMatchObject({ pairs: 4, fellBack: false, offset: null });
  expect(adapted.after).toBeGreaterThan(adapted.before);

  const second = await createTeacher({ model: adapted.model });
  const [pair] = pairs;
  const clip = frames(drawn("wave", "wave-only.y4m"));
  for (const [call, message] of [
    [() => teacher.adapt(pairs), /takes an object/],
    [() => teacher.adapt(pairs, {}), /Name the new view/],
    [() => teacher.adapt(pairs, { to: "default" }), /another name/],
    [() => teacher.adapt([pair], { to: "door" }), /too few pairs/],
    [() => teacher.adapt([pair, { source: pair.source }], { to: "door" }), /index 1 is not a pair/],
    [() => teacher.adapt([{ ...pair, label: "kick it" }], { to: "door" }), /knows only/],
    [() => teacher.adapt({ source: second.record() }, { to: "door" }), /this teacher's recordings/],
    [() => second.adapt([pair], { from: "roof", to: "door" }), /no view "roof"/],
    [() => record(teacher, [clip[1], clip[0]]), /in order/],
    [() => record(teacher, [clip[0], clip[50]]), /a second apart/],
    [
      () => teacher.adapt({ source: teacher.record(), target: teacher.record() }, { to: "door" }),
      /lined up/,
    ],
  ]) {
    expect(call).toThrow(message);
  }
});
