// A project as one file: a zip of project.json and takes/N.take. The cameras' takes come last.
import { strFromU8, strToU8, zipSync } from "fflate";
import { isWritten, receive, type Written, write } from "../outputs/output.js";
import { NONE } from "../words.js";
import { withIds } from "./by-label.js";
import { addCamera } from "./changes.js";
import {
  actionNamed,
  exported,
  type Footage,
  footageIds,
  keyOf,
  labelOf,
  MAX_ACTIONS,
  MAX_CAMERAS,
  MAX_HOW,
  MAX_LABEL,
  MAX_NAME,
  MAX_TAKES,
  newId,
  type Project,
  tidyLabel,
} from "./project.js";
import { DAMAGED, unzip } from "./unzip.js";

const VERSION = 2;
const INDEX = "project.json";
const TAKE_FILE = /^takes\/\d+\.take$/;
/** Two tabs together can pass a project's limits, and whatever was exported must open. */
const LEEWAY = 2;

interface Index {
  version: number;
  name: string;
  keepDefaults: boolean;
  actions: string[];
  /** The label of each take's file, in order. */
  takes: string[];
  /** From version 2: a line for each action. */
  instructions?: string[];
  /** From version 2. A pair is a label, and has two files: the source's, then the target's. */
  cameras?: { name: string; from: string; pairs: string[] }[];
  /** From version 2. */
  outputs?: Written[];
}

const takeFile = (index: number) => `takes/${index + 1}.take`;

/** What has been removed is left out. */
export function pack(project: Project, footage: Footage): Uint8Array {
  const { actions, cameras, takes, outputs = [] } = exported(project);
  const label = ({ action }: { action: string }) => labelOf(project, action);
  const index: Index = {
    version: VERSION,
    name: project.name,
    keepDefaults: project.keepDefaults,
    actions: actions.map(({ label }) => label),
    takes: takes.map(label),
    instructions: actions.map(({ how }) => how),
    cameras: cameras.map((one) => ({
      name: one.label,
      from: one.from,
      pairs: one.pairs.map(label),
    })),
    outputs: write(outputs, (key) => labelOf(project, key)),
  };
  const ids = footageIds(exported(project));
  const files = ids.map((id, place) => [takeFile(place), footage.get(id)]);
  const json = strToU8(JSON.stringify(index, null, 2));
  return zipSync({ [INDEX]: json, ...Object.fromEntries(files) }, { level: 1 });
}

/** Gives new ids, so that importing never overwrites a project. */
export async function unpack(file: Blob): Promise<{ project: Project; footage: Footage }> {
  const files = await unzip(file, (name) => name === INDEX || TAKE_FILE.test(name));
  const { name, keepDefaults, actions, ...index } = readIndex(files.get(INDEX));
  const projectId = newId();
  const footage: Footage = new Map();
  function nextTake(): string {
    const id = `${projectId}-${`${footage.size}`.padStart(4, "0")}`;
    const bytes = files.get(takeFile(footage.size));
    if (!bytes) throw new Error(DAMAGED);
    footage.set(id, bytes);
    return id;
  }

  const project = withIds({
    id: projectId,
    name: tidyLabel(name.slice(0, MAX_NAME)) || "Imported",
    keepDefaults,
    actions,
    takes: index.takes.map((label) => ({ id: nextTake(), label })),
  });
  for (const [place, label] of actions.entries()) {
    const action = actionNamed(project, label);
    if (action && action.id !== NONE) action.how = index.instructions?.[place] ?? "";
  }
  for (const camera of index.cameras ?? []) {
    const pairs = camera.pairs.map((label) => {
      return { action: keyOf(project, label), source: nextTake(), target: nextTake() };
    });
    addCamera({ id: newId(), label: camera.name, from: camera.from, pairs })(project);
  }
  project.outputs = receive(index.outputs ?? [], (label) => keyOf(project, label));
  return { project, footage };
}

function readIndex(json = new Uint8Array() as Uint8Array): Index {
  let index: Index;
  try {
    index = JSON.parse(strFromU8(json));
  } catch {
    throw new Error(DAMAGED);
  }
  if (typeof index?.version === "number" && index.version > VERSION) {
    throw new Error("a newer Kinelet made it. Reload this page");
  }
  for (const [things, most] of [
    ["actions", MAX_ACTIONS],
    ["takes", MAX_TAKES],
    ["cameras", MAX_CAMERAS],
  ] as const) {
    const list = index?.[things];
    if (Array.isArray(list) && list.length > LEEWAY * most) {
      throw new Error(`a project holds at most ${most} ${things}`);
    }
  }
  if (!isIndex(index)) throw new Error(DAMAGED);
  return index;
}

const isLine = (text: unknown, longest: number) =>
  typeof text === "string" && text === tidyLabel(text) && text.length <= longest;
const isLabel = (text: unknown) => isLine(text, MAX_LABEL) && text !== "";
const isListOf = <Item>(list: Item[] | undefined, isSound: (item: Item) => boolean) =>
  Array.isArray(list) && list.every(isSound);

function isIndex(index: Index | null): index is Index {
  if (index?.version !== 1 && index?.version !== VERSION) return false;
  const {
    name,
    keepDefaults,
    actions,
    takes,
    instructions = [],
    cameras = [],
    outputs = [],
  } = index;
  return (
    typeof name === "string" &&
    typeof keepDefaults === "boolean" &&
    isWritten(outputs) &&
    isListOf(actions, isLabel) &&
    isListOf(takes, (label) => label === NONE || actions.includes(label)) &&
    isListOf(instructions, (line) => isLine(line, MAX_HOW)) &&
    isListOf(
      cameras,
      (one) => isLabel(one?.name) && isLabel(one.from) && isListOf(one.pairs, isLabel),
    )
  );
}
