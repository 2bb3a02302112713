// The worker that does all of teaching's slow work, so that the page never freezes.
import { expose, proxy, transfer } from "comlink";
import type { ModelChoice, Take } from "kinelet";
import { createTeacher, type Example, type Teacher } from "kinelet/teach";
import { Adapter } from "../cameras/adapter.js";
import { pack, unpack } from "../project/archive.js";
import type { Footage, Project } from "../project/project.js";

let footage: Footage = new Map();
let loaded: Teacher | undefined;

async function teacher(): Promise<Teacher> {
  loaded ??= await createTeacher();
  return loaded;
}

function examples({ takes }: Project): Example[] {
  return takes.map(({ id, label }) => ({ label, take: footage.get(id) as Take }));
}

const remote = {
  /** Keeps the takes with these ids, of which `fresh` has those that it has not seen. */
  hold(ids: string[], fresh: Footage): void {
    footage = new Map(ids.map((id) => [id, (footage.get(id) ?? fresh.get(id)) as Take]));
  },
  async teach(project: Project) {
    return (await teacher()).teach(examples(project), { keepActions: project.keepDefaults });
  },
  async review(project: Project) {
    return (await teacher()).review(examples(project), { keepActions: project.keepDefaults });
  },
  async adapter({ model, link }: ModelChoice) {
    const base = link === undefined ? model : (await teacher()).fromLink(link);
    return proxy(new Adapter(await createTeacher({ model: base })));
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
