// A project as one file: a zip of project.json and takes/N.take.
import { strFromU8, strToU8, zipSync } from "fflate";
import { NONE } from "../words.js";
import {
  type Footage,
  labelFault,
  MAX_ACTIONS,
  MAX_NAME,
  MAX_TAKES,
  newProject,
  type Project,
  tidyLabel,
} from "./project.js";
import { DAMAGED, unzip } from "./unzip.js";

const VERSION = 1;
const INDEX = "project.json";
const TAKE_FILE = /^takes\/\d+\.take$/;

interface Index {
  version: number;
  name: string;
  keepDefaults: boolean;
  actions: string[];
  /** The label of each take's file, in order. */
  takes: string[];
}

const takeFile = (index: number) => `takes/${index + 1}.take`;

export function pack(
  { name, keepDefaults, actions, takes }: Project,
  footage: Footage,
): Uint8Array {
  const labels = takes.map(({ label }) => label);
  const index: Index = { version: VERSION, name, keepDefaults, actions, takes: labels };
  const files = takes.map(({ id }, place) => [takeFile(place), footage.get(id)]);
  const json = strToU8(JSON.stringify(index, null, 2));
  return zipSync({ [INDEX]: json, ...Object.fromEntries(files) }, { level: 1 });
}

/** Gives new ids, so that importing never overwrites a project. */
export async function unpack(file: Blob): Promise<{ project: Project; footage: Footage }> {
  const files = await unzip(file, (name) => name === INDEX || TAKE_FILE.test(name));
  const index = readIndex(files.get(INDEX));
  const { keepDefaults, actions } = index;
  const name = tidyLabel(index.name.slice(0, MAX_NAME)) || "Imported";
  const project = { ...newProject(name), keepDefaults, actions };
  const footage: Footage = new Map();
  for (const [place, label] of index.takes.entries()) {
    const id = `${project.id}-${`${place}`.padStart(4, "0")}`;
    const bytes = files.get(takeFile(place));
    if (!bytes) throw new Error(DAMAGED);
    project.takes.push({ id, label });
    footage.set(id, bytes);
  }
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
  const isOver = (list: unknown, most: number) => Array.isArray(list) && list.length > most;
  if (isOver(index?.actions, MAX_ACTIONS) || isOver(index?.takes, MAX_TAKES)) {
    throw new Error(`a project holds at most ${MAX_ACTIONS} actions and ${MAX_TAKES} takes`);
  }
  if (!isIndex(index)) throw new Error(DAMAGED);
  return index;
}

function isIndex(index: Index | null): index is Index {
  if (index?.version !== VERSION) return false;
  const { name, keepDefaults, actions, takes } = index;
  const isLabel = (label: unknown, place: number) =>
    typeof label === "string" &&
    label === tidyLabel(label) &&
    !labelFault(label, actions.slice(0, place));
  return (
    typeof name === "string" &&
    typeof keepDefaults === "boolean" &&
    Array.isArray(actions) &&
    actions.every(isLabel) &&
    Array.isArray(takes) &&
    takes.every((label) => label === NONE || actions.includes(label))
  );
}
