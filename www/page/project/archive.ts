// A project as one file: a zip of project.json and takes/N.take.
import { strFromU8, strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { NONE } from "../words.js";
import {
  type Footage,
  labelFault,
  MAX_NAME,
  MAX_TAKES,
  newProject,
  type Project,
} from "./project.js";

const VERSION = 1;
const INDEX = "project.json";
const MAX_BYTES = 2 ** 30;
const DAMAGED = "it is not a Kinelet project, or it is damaged. Export it again";
const TOO_LARGE = "it holds more than the 1 GiB that a project may";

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
  if (file.size > MAX_BYTES) throw new Error(TOO_LARGE);
  const zip = new Uint8Array(await file.arrayBuffer());
  let size = 0;
  const filter = ({ originalSize }: UnzipFileInfo) => {
    size += originalSize;
    return size <= MAX_BYTES;
  };
  let files: Record<string, Uint8Array>;
  let index: Index;
  try {
    files = unzipSync(zip, { filter });
    index = JSON.parse(strFromU8(files[INDEX] ?? new Uint8Array()));
  } catch {
    throw new Error(size > MAX_BYTES ? TOO_LARGE : DAMAGED);
  }
  if (size > MAX_BYTES) throw new Error(TOO_LARGE);
  if (index?.version > VERSION) throw new Error("a newer Kinelet made it. Reload this page");
  if (!isIndex(index)) throw new Error(DAMAGED);

  const { keepDefaults, actions } = index;
  const project = { ...newProject(index.name.slice(0, MAX_NAME)), keepDefaults, actions };
  const footage: Footage = new Map();
  for (const [place, label] of index.takes.entries()) {
    const id = `${project.id}-${`${place}`.padStart(4, "0")}`;
    const bytes = files[takeFile(place)];
    if (!bytes) throw new Error(DAMAGED);
    project.takes.push({ id, label });
    footage.set(id, bytes);
  }
  return { project, footage };
}

function isIndex(index: Index | null): index is Index {
  if (index?.version !== VERSION) return false;
  const { name, keepDefaults, actions, takes } = index;
  const isLabel = (label: unknown, place: number) =>
    typeof label === "string" && !labelFault(label, actions.slice(0, place));
  return (
    typeof name === "string" &&
    typeof keepDefaults === "boolean" &&
    Array.isArray(actions) &&
    actions.every(isLabel) &&
    Array.isArray(takes) &&
    takes.length <= MAX_TAKES &&
    takes.every((label) => label === NONE || actions.includes(label))
  );
}
