// The benchmark's half that runs in a browser, or in Node.
import { SUBJECTS } from "./subjects.js";

const FRAME_MS = 1000 / 30;
const WARM_UP_MS = 2000;
/** A subject goes through the clips again until it has been timed for this long. */
const LEAST_MS = 3000;

const download = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());

/** The milliseconds that each frame takes. The clips are addresses of raw grey video. */
export async function timeFrames({ subject, clips, width, height }) {
  const { process, reset } = await SUBJECTS[subject]();
  const videos = await Promise.all(clips.map(download));
  const data = new Uint8ClampedArray(4 * width * height);
  const image = globalThis.ImageData ? new ImageData(data, width) : { data, width, height };
  const pixels = new Uint32Array(data.buffer);

  async function pass(mostMs) {
    const durations = [];
    const end = performance.now() + mostMs;
    for (const grey of videos) {
      for (let frame = 0; frame < grey.length / pixels.length && performance.now() < end; frame++) {
        const offset = frame * pixels.length;
        for (let at = 0; at < pixels.length; at++) {
          pixels[at] = 0xff000000 | (grey[offset + at] * 0x10101);
        }
        const began = performance.now();
        const result = process(image, frame * FRAME_MS);
        if (result instanceof Promise) await result;
        durations.push(performance.now() - began);
      }
      reset();
    }
    return durations;
  }

  await pass(WARM_UP_MS);
  const durations = [];
  for (const began = performance.now(); performance.now() - began < LEAST_MS;) {
    durations.push(...(await pass(Infinity)));
  }
  return durations;
}

/** Gives the page's video to a peer, frame after frame as fast as it takes them, or else to the package. */
export async function watchLive(peer) {
  const video = document.querySelector("video");
  if (!peer) {
    const { createRecognizer } = await import("/package/index.js");
    return (await createRecognizer()).start(video.srcObject);
  }
  const { process } = await SUBJECTS[peer]();
  const next = () => video.requestVideoFrameCallback(() => process(video).then(next));
  next();
}

/** The milliseconds from the first request for a subject's code until it has processed a frame. */
export async function timeStart(subject) {
  const image = new ImageData(640, 480);
  const began = performance.now();
  await (await SUBJECTS[subject]()).process(image, 0);
  return performance.now() - began;
}

/** The milliseconds of each part of teaching: the median of five rounds. */
export async function timeTeaching({ clips, width, height }) {
  const { createRecognizer } = await import("/package/index.js");
  const { createTeacher } = await import("/package/teach.js");
  const recognizer = await createRecognizer({ record: true });
  const examples = [];
  for (const { label, file } of clips) {
    const grey = await download(file);
    const area = width * height;
    for (let frame = 0; frame < grey.length / area; frame++) {
      const data = grey.subarray(frame * area, (frame + 1) * area);
      recognizer.push({ data, width, height }, frame * FRAME_MS);
    }
    recognizer.flush();
    examples.push({ label, take: await recognizer.take() });
  }

  const time = (job) => {
    const began = performance.now();
    job();
    return performance.now() - began;
  };
  const rounds = [];
  while (rounds.length < 5) {
    // A teacher codes a take the first time it meets it.
    const teacher = await createTeacher();
    const cold = time(() => teacher.teach(examples));
    const train = time(() => teacher.teach(examples));
    const review = time(() => teacher.review(examples));
    rounds.push({ cold, train, review, code: (cold - train) / examples.length });
    teacher.dispose();
  }
  const median = (part) => rounds.map((round) => round[part]).sort((a, b) => a - b)[2];
  return Object.fromEntries(Object.keys(rounds[0]).map((part) => [part, median(part)]));
}
