import { expect, test } from "@playwright/test";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { drawn, frames } from "./support/clips.js";
import { eventsOf, labelsOf } from "./support/events.js";

const clip = (action, pace = 1, filter = "null") =>
  frames(drawn(action, "taught.y4m", ["-vf", `${filter},setpts=PTS*${pace},fps=25`]));
const fired = (recognizer, video) => labelsOf(eventsOf(recognizer, video));

async function examplesOf(label, action, filter) {
  const recognizer = await createRecognizer({ record: true });
  const examples = [];
  for (const pace of [0.8, 0.9, 1.1]) {
    eventsOf(recognizer, clip(action, pace, filter));
    examples.push({ label, take: await recognizer.take() });
  }
  return examples;
}

test("actions taught from frames are recognised, alike from the file and the link", async () => {
  const teacher = await createTeacher();
  const examples = [...(await examplesOf("hello", "wave")), ...(await examplesOf("dip", "squat"))];
  const model = teacher.teach(examples);
  const link = teacher.toLink(model);
  expect(teacher.review(examples)).toEqual(examples.map(({ label }) => label));
  expect(teacher.fromLink(link)).toEqual(model);

  const fromFile = await createRecognizer({ model });
  const fromLink = await createRecognizer({ link: `https://example.com/#model=${link}\n` });
  expect(fromFile.actions.toSorted()).toEqual(["dip", "hello"]);
  expect(fired(fromFile, clip("wave"))).toEqual(["hello"]);
  const dipping = clip("squat");
  expect(fired(fromFile, dipping)).toEqual(["dip"]);
  const scores = (recognizer) => dipping.map((frame) => recognizer.push(...frame));
  expect(scores(fromLink)).toEqual(scores(fromFile));
  await expect(createRecognizer({ link: link.slice(0, -40) })).rejects.toThrow(/link/);
});

test("a model can keep its actions, and be loaded in the middle of one", async () => {
  const teacher = await createTeacher();
  const model = teacher.teach(await examplesOf("dip", "squat"), { keepActions: true });
  const recognizer = await createRecognizer({ allow: ["wave"] });
  const builtIn = recognizer.actions;
  const seen = [];
  for (const type of ["action", "actionend"]) recognizer.on(type, () => seen.push(type));
  clip("wave").some((frame) => recognizer.push(...frame) && seen.length);

  await expect(recognizer.load({ model: model.subarray(0, 99) })).rejects.toThrow(/damaged/);
  expect(seen).toEqual(["action"]);
  await recognizer.load({ model });
  expect(seen).toEqual(["action", "actionend"]);
  expect(recognizer.actions.toSorted()).toEqual([...builtIn, "dip"].sort());
  expect(fired(recognizer, clip("punch"))).toEqual(["punch"]);
});

test("a link to four actions is at most 8,000 characters", async () => {
  const teacher = await createTeacher();
  const examples = [];
  for (const action of ["wave", "punch", "squat", "jump"]) {
    examples.push(...(await examplesOf(`my ${action}`, action)));
  }
  const link = teacher.toLink(teacher.teach(examples));
  expect(link).toMatch(/^[\w.~-]+$/);
  expect(link.length).toBeLessThanOrEqual(8000);
});

test("a take is trimmed to its movement, and bad input names the remedy", async () => {
  const recognizer = await createRecognizer();
  const teacher = await createTeacher();
  await expect(recognizer.take()).rejects.toThrow(/record: true/);
  recognizer.configure({ record: true });
  const video = clip("wave", 0.6, "tpad=start_mode=clone:start_duration=4");
  eventsOf(recognizer, video);
  await expect(recognizer.take({ to: 2000 })).rejects.toThrow(/mov/);
  await expect(recognizer.take({ from: 5, to: 1 })).rejects.toThrow(/from before to/);

  const take = await recognizer.take();
  const replay = teacher.replay(take);
  expect(replay.frames.length / replay.rate).toBeGreaterThan(1);
  expect(replay.frames.length / replay.rate).toBeLessThan(video.length / 25 - 1.5);
  for (const [examples, message] of [
    [undefined, /array of \{ label, take \}/],
    [[{ label: "hello", take: "take" }], /array of \{ label, take \}/],
    [[{ label: "hello", take: take.subarray(0, 500) }], /damaged/],
    [[{ label: "", take }], /cannot learn/],
    [[], /cannot learn/],
  ]) {
    expect(() => teacher.teach(examples)).toThrow(message);
  }
  const model = teacher.teach([{ label: "hello", take }]);
  expect((await createRecognizer({ model })).actions).toEqual(["hello"]);
  teacher.dispose();
  expect(() => teacher.teach([{ label: "hello", take }])).toThrow(/disposed/);
});

test("labels are spelt alike, options are checked, and instructions travel", async () => {
  const teacher = await createTeacher();
  const takes = (await examplesOf("", "wave")).map(({ take }) => take);
  const examples = ["Hello", "hello ", "None"].map((label, index) => ({
    label,
    take: takes[index],
  }));
  const model = teacher.teach(examples, { instructions: { hello: "Raise a hand." } });
  const recognizer = await createRecognizer({ link: teacher.toLink(model) });
  expect([...recognizer.instructions]).toEqual([["Hello", "Raise a hand."]]);
  expect(recognizer.actions).toEqual(["Hello"]);
  expect(() => teacher.teach(examples, { keepAction: true })).toThrow('no option "keepAction"');
  expect(() => teacher.teach(examples, { instructions: { bye: "Go." } })).toThrow(
    'no action "bye"',
  );
  await expect(createTeacher({ modle: model })).rejects.toThrow('no option "modle"');
});

test("times in seconds, microseconds or frame numbers are refused", async () => {
  const video = clip("wave");
  for (const unit of [1 / 1000, 1000, 1 / 40]) {
    const recognizer = await createRecognizer();
    const pushAll = () => video.map(([frame, ms]) => recognizer.push(frame, ms * unit));
    expect(pushAll).toThrow("Give milliseconds");
  }
});
