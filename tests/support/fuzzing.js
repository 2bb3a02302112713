// Fuzzes the one parser that is written in TypeScript: the project file's.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { pack, unpack } from "../../www/page/project/archive.ts";

export const INDEX = {
  version: 1,
  name: "Mine",
  keepDefaults: false,
  actions: ["hello", "dip"],
  takes: ["hello", "none", "dip"],
};
const TAKES = Object.fromEntries(
  INDEX.takes.map((label, place) => [`takes/${place + 1}.take`, strToU8(label.repeat(40))]),
);
const OWN_REFUSAL = /^(it is not a Kinelet project|it holds more|a newer|a project holds)/;

export const zipOf = (index, files = {}, level = 1) =>
  zipSync({ "project.json": strToU8(JSON.stringify(index)), ...TAKES, ...files }, { level });

const label = fc.oneof(
  fc.constantFrom("hello", "dip", "none", "Hello", "__proto__", "", " a", "\ud800"),
  fc.string({ unit: "binary" }),
);
const labels = fc.array(fc.oneof({ arbitrary: label, weight: 9 }, fc.jsonValue()));
const cameras = fc.array(fc.record({ name: label, from: label, pairs: labels }), { maxLength: 3 });
const VERSION_2 = {
  ...INDEX,
  version: 2,
  takes: ["hello"],
  instructions: ["Wave.", ""],
  cameras: [{ name: "door", from: "default", pairs: ["dip"] }],
};
const changes = fc.dictionary(
  fc.constantFrom(...Object.keys(VERSION_2)),
  fc.oneof(label, labels, cameras, fc.jsonValue()),
  { maxKeys: 2 },
);
const changedIndex = fc
  .tuple(fc.constantFrom(INDEX, VERSION_2), changes)
  .map(([index, changes]) => ({ ...index, ...changes }));

/** Overwrites, inserts and cuts, with the values that a zip's headers hold among the bytes. */
const edit = fc.tuple(
  fc.nat(),
  fc.oneof(fc.nat(4), fc.nat(2000)),
  fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom([255, 255, 255, 255], [0, 0, 0, 0], [80, 75, 3, 4], [80, 75, 7, 8], [8]),
  ),
  fc.boolean(),
);
const edited = fc
  .tuple(fc.constantFrom(0, 1), fc.array(edit, { minLength: 1, maxLength: 4 }))
  .map(([level, edits]) => {
    const bytes = [...zipOf(INDEX, {}, level)];
    for (const [place, cut, added, inPlace] of edits) {
      bytes.splice(place % (bytes.length + 1), inPlace ? added.length : cut, ...added);
    }
    return Uint8Array.from(bytes);
  });

/** A file is refused in our own words, or gives a sound project that survives being exported. */
async function isRefusedOrSound(bytes) {
  const result = await unpack(new Blob([bytes])).catch((error) => error);
  if (result instanceof Error) return assert.match(result.message, OWN_REFUSAL);
  const { project, footage } = result;
  assert.notEqual(project.name, "");
  const names = ({ actions, cameras }) => [...actions, ...cameras].map(({ label }) => label);
  for (const name of names(project)) assert.match(name, /^[^\p{Cc}\p{Cs}]{1,40}$/u);
  for (const { id, action } of project.takes) {
    assert([...project.actions.map(({ id }) => id), "none"].includes(action));
    assert(footage.get(id) instanceof Uint8Array);
  }
  const again = await unpack(new Blob([pack(project, footage)]));
  assert.deepEqual(names(again.project), names(project));
  assert.deepEqual([...again.footage.values()], [...footage.values()]);
}

/** Takes fast-check's parameters, and gives the number of files tried. */
export async function fuzzProjects(parameters) {
  const zips = fc.oneof(changedIndex, fc.jsonValue()).map((index) => zipOf(index));
  let tried = 0;
  const property = fc.asyncProperty(fc.oneof(edited, zips), (bytes) => {
    tried++;
    return isRefusedOrSound(bytes);
  });
  await fc.assert(property, parameters);
  return tried;
}
