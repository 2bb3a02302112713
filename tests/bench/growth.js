// Every call of the JavaScript API on a usual input, and on ten times as much.
import { drawn, frames } from "../support/clips.js";
import { eventsOf } from "../support/events.js";
import { watchWasmMemory } from "../support/memory.js";
import { NOISE, printTable } from "./stage.js";

const ACTIONS = ["wave", "punch", "squat"];
const TILTED = "transpose=clock";
const FOUR = "crop=160:240,split=4,hstack=4";
const clips = new Map();
let copies = 0;

/** Another copy of a module, with a wasm memory of its own. */
const fresh = (name) => import(`../../dist/package/${name}.js?${copies++}`);
const newTeacher = async () => (await fresh("teach")).createTeacher();
const newRecognizer = async (options) => (await fresh("index")).createRecognizer(options);

function clip(action, filter = "null") {
  const options = ["-vf", `${filter},${NOISE}`];
  if (!clips.has(action + filter))
    clips.set(action + filter, frames(drawn(action, "growth.y4m", options)));
  return clips.get(action + filter);
}

/** So many frames of the actions, in an order and at paces that never repeat. */
function routine(count, filter) {
  const video = [];
  for (let turn = 1; video.length < count; turn++) {
    const whole = clip(ACTIONS[Math.floor(3 * ((turn * turn * Math.SQRT2) % 1))], filter);
    const pace = 0.8 + 0.5 * ((turn * Math.E) % 1);
    for (let at = 0; at < whole.length; at += pace) video.push(whole[Math.floor(at)][0]);
  }
  return video.slice(0, count).map((frame, index) => [frame, 40 * index]);
}

/** Takes of the actions in turn, each at its own pace, under so many labels. */
async function examples(count, labels, filter) {
  const recognizer = await newRecognizer({ record: true });
  const all = [];
  for (let index = 0; index < count; index++) {
    const pace = 0.6 + 0.3 * ((index * Math.E) % 1);
    const action = ACTIONS[(index % labels) % 3];
    eventsOf(
      recognizer,
      clip(action, filter).map(([frame, at]) => [frame, pace * at]),
    );
    all.push({ label: `${action} ${index % labels}`, take: await recognizer.take() });
  }
  recognizer.dispose();
  return all;
}

async function taught(count, labels) {
  const [teacher, takes] = [await newTeacher(), await examples(count, labels)];
  return { teacher, takes, model: teacher.teach(takes) };
}

/** Each prepares an input of `times` the usual size, and gives the job to time. */
const JOBS = {
  async "`push`, 750 frames"(times) {
    const [recognizer, video] = [await newRecognizer(), routine(750 * times)];
    return () => eventsOf(recognizer, video);
  },
  async "`push`, 320×240 pixels"(times) {
    const side = Math.sqrt(times);
    const video = clip("wave", `scale=2*trunc(${side}*iw/2):-2`);
    const recognizer = await newRecognizer();
    return () => eventsOf(recognizer, video);
  },
  async "`push`, 750 frames, with `people: 4`"(times) {
    const [recognizer, video] = [await newRecognizer({ people: 4 }), routine(750 * times, FOUR)];
    return () => eventsOf(recognizer, video);
  },
  async "`push`, 750 frames, counting with `fitness`"(times) {
    const [recognizer, video] = [await newRecognizer({ model: "fitness" }), routine(750 * times)];
    return () => eventsOf(recognizer, video);
  },
  async "`createFusion` and `push`, 2 cameras"(times) {
    const [{ createFusion }, { createRecognizer }] = [await fresh("fusion"), await fresh("index")];
    const cameras = await Promise.all(Array.from({ length: 2 * times }, () => createRecognizer()));
    const video = clip("wave");
    return async () => {
      await createFusion(cameras);
      for (const frame of video) for (const camera of cameras) camera.push(...frame);
    };
  },
  async "`teach`, 9 takes"(times) {
    const [teacher, takes] = [await newTeacher(), await examples(9 * times, 3)];
    return () => teacher.teach(takes);
  },
  async "`teach`, 3 actions of 3 takes"(times) {
    const [teacher, takes] = [await newTeacher(), await examples(9 * times, 3 * times)];
    return () => teacher.teach(takes);
  },
  async "`review`, 9 coded takes"(times) {
    const { teacher, takes } = await taught(9 * times, 3);
    return () => teacher.review(takes);
  },
  async "`toLink` and `load`, 3 actions"(times) {
    const { teacher, model } = await taught(3 * times, 3 * times);
    const recognizer = await newRecognizer();
    return () => recognizer.load({ link: teacher.toLink(model) });
  },
  async "`adapt`, 6 pairs"(times) {
    const sources = await examples(6 * times, 3);
    const targets = await examples(6 * times, 3, TILTED);
    const pairs = sources.map(({ take }, index) => ({ source: take, target: targets[index].take }));
    const teacher = await newTeacher();
    return () => teacher.adapt(pairs, { to: "tilted" });
  },
  async "`record` and `adapt`, 40 seconds"(times) {
    const videos = ["null", TILTED].map((filter) => routine(1000 * times, filter));
    const teacher = await newTeacher();
    return () => {
      const [source, target] = videos.map((video) => {
        const recording = teacher.record();
        for (const frame of video) recording.push(...frame);
        return recording;
      });
      teacher.adapt({ source, target }, { to: "tilted" });
    };
  },
};

export async function benchGrowth() {
  watchWasmMemory();
  async function measure(prepare, times) {
    wasmMemories.length = 0;
    const job = await prepare(times);
    const began = performance.now();
    await job();
    const ms = performance.now() - began;
    return { ms, bytes: Math.max(...wasmMemories.map(({ buffer }) => buffer.byteLength)) };
  }
  const rows = [];
  for (const [name, prepare] of Object.entries(JOBS)) {
    // The first run compiles the code.
    await measure(prepare, 1);
    const both = [await measure(prepare, 1), await measure(prepare, 10)];
    const growth = (both[1].ms / both[0].ms).toFixed(1);
    const memory = both.map(({ bytes }) => (bytes / 1e6).toFixed(1));
    rows.push([name, ...both.map(({ ms }) => ms.toFixed(1)), growth, ...memory]);
  }
  printTable(
    "Larger inputs in JavaScript",
    [
      "Call, and its usual input",
      "ms",
      "With ten times as much",
      "Ratio",
      "Wasm memory, MB",
      "With ten times as much",
    ],
    rows,
  );
}
