// The worker that does all of teaching's slow work, so that the page never freezes.
import { expose, proxy, transfer } from "comlink";
import type { ModelChoice, Pixels, Take } from "kinelet";
import { createTeacher, type Pair, type Recordings, type Teacher, type Views } from "kinelet/teach";
import { pack, unpack } from "../project/archive.js";
import { FIRST_VIEW, type Footage, type Project } from "../project/project.js";
import { isSameName } from "../words.js";
import type { Outcome } from "./learner.js";
import type { Lesson } from "./lesson.js";

let footage: Footage = new Map();
let loaded: Teacher | undefined;

async function teacher(): Promise<Teacher> {
  loaded ??= await createTeacher();
  return loaded;
}

const takeOf = (id: string) => footage.get(id) as Take;
const examplesOf = ({ examples }: Lesson) =>
  examples.map(({ label, take }) => ({ label, take: takeOf(take) }));

/** Gives nothing if too few of the pairs show actions that the model still has. */
async function addCamera(model: Uint8Array | undefined, camera: Lesson["cameras"][number]) {
  const adapter = await createTeacher({ model });
  const pairs = camera.pairs.flatMap(({ source, target, ...pair }) => {
    const label = adapter.actions.find((action) => isSameName(action, pair.label));
    return label ? [{ label, source: takeOf(source), target: takeOf(target) }] : [];
  });
  try {
    return adapter.adapt(pairs, { from: camera.from, to: camera.to }).model;
  } catch (error) {
    if ((error as Error).message.includes("too few pairs")) return undefined;
    throw error;
  } finally {
    adapter.dispose();
  }
}

const remote = {
  /** Keeps the takes with these ids, of which `fresh` has those that it has not seen. */
  hold(ids: string[], fresh: Footage): void {
    footage = new Map(ids.map((id) => [id, (footage.get(id) ?? fresh.get(id)) as Take]));
  },
  async learn(lesson: Lesson): Promise<Outcome> {
    const { keepActions, instructions } = lesson;
    const outcome: Outcome = { model: undefined, link: undefined, unfitted: [] };
    if (lesson.examples.length > 0) {
      outcome.model = (await teacher()).teach(examplesOf(lesson), { keepActions, instructions });
      outcome.link = (await teacher()).toLink(outcome.model);
    }
    const views = [FIRST_VIEW];
    for (const camera of lesson.cameras) {
      const from = views.includes(camera.from) ? camera.from : FIRST_VIEW;
      const model = await addCamera(outcome.model, { ...camera, from });
      (model ? views : outcome.unfitted).push(camera.to);
      outcome.model = model ?? outcome.model;
    }
    return outcome;
  },
  async review(lesson: Lesson) {
    return (await teacher()).review(examplesOf(lesson), { keepActions: lesson.keepActions });
  },
  async adapt({ model, link }: ModelChoice, pairs: Pair[], views: Views) {
    const base = link === undefined ? model : (await teacher()).fromLink(link);
    const adapter = await createTeacher({ model: base });
    try {
      return adapter.adapt(pairs, views);
    } finally {
      adapter.dispose();
    }
  },
  /** Watches two videos of one scene, and tells how far out of step they are. */
  async aligner() {
    const own = await teacher();
    const recordings = { source: own.record(), target: own.record() };
    return proxy({
      watch: (camera: keyof Recordings, frame: Pixels, at: number) =>
        recordings[camera].push(frame, at),
      offset: () => own.align(recordings),
      dispose() {
        for (const recording of Object.values(recordings)) recording.dispose();
      },
    });
  },
  toLink: async (model: Uint8Array) => (await teacher()).toLink(model),
  fromLink: async (link: string) => (await teacher()).fromLink(link),
  replay: async (take: Take) => (await teacher()).replay(take),
  async poster(take: Take) {
    const { frames } = (await teacher()).replay(take);
    const middle = frames[frames.length >> 1];
    return middle && { ...middle, data: middle.data.slice() };
  },
  /** Needs no wasm, so that takes can be rescued whatever else has failed. */
  pack(project: Project) {
    const bytes = pack(project, footage);
    return transfer(bytes, [bytes.buffer]);
  },
  async unpack(file: Blob) {
    const contents = await unpack(file);
    // A damaged take is refused now, before it is stored.
    for (const take of contents.footage.values()) (await teacher()).replay(take);
    const buffers = new Set([...contents.footage.values()].map(({ buffer }) => buffer));
    return transfer(contents, [...buffers]);
  },
};

export type TeachWorker = typeof remote;
expose(remote);
