// Project files come from strangers.
import { expect, test } from "@playwright/test";
import { strToU8, Zip, ZipDeflate } from "fflate";
import { unpack } from "../www/page/project/archive.ts";
import { fuzzProjects, INDEX, zipOf } from "./support/fuzzing.js";

const open = (...parts) => unpack(new Blob(parts));
const zeros = (mebibytes) => new Uint8Array(mebibytes * 2 ** 20);
const numbered = (length, name) => Array.from({ length }, (_, index) => name(index));

test("a project that a zip program packed again, with its own files added, still opens", async () => {
  const pieces = [];
  // Streamed, so that each file's size follows its bytes.
  const zip = new Zip((_, piece) => pieces.push(piece));
  for (const [name, text] of [
    [".DS_Store", "junk"],
    ["takes/", ""],
    ["takes/1.take", "take"],
    ["project.json", `\ufeff${JSON.stringify({ ...INDEX, takes: ["dip"] })}`],
  ]) {
    const file = new ZipDeflate(name);
    zip.add(file);
    file.push(strToU8(text), true);
  }
  zip.end();
  const { project, footage } = await open(...pieces);
  expect(project.takes).toMatchObject([{ action: project.actions[1].id }]);
  expect([...footage.values()]).toEqual([strToU8("take")]);
});

test("a version 1 file with both “Jump” and “jump” opens, with every take", async () => {
  const index = { ...INDEX, actions: ["Jump", "jump"], takes: ["Jump", "none", "jump"] };
  const { project } = await open(zipOf(index));
  const [{ id }] = project.actions;
  expect(project.actions).toMatchObject([{ label: "Jump" }]);
  expect(project.takes.map(({ action }) => action)).toEqual([id, "none", id]);
});

test("each limit holds, whatever sizes the zip claims", async () => {
  const liar = Buffer.from(zipOf({}, { "project.json": zeros(17) }));
  liar.writeUInt32LE(100, 22);
  const many = numbered(4001, (index) => [`${index}`, zeros(0)]);
  const one = Buffer.from(zipOf({}, { "project.json": zeros(15) }, 9));
  const entry = one.subarray(0, one.indexOf("PK\x03\x04", 4));
  for (const [parts, message] of [
    [[zipOf(INDEX, { "takes/1.take": zeros(17) })], /a file over 16 MiB/],
    [[liar], /a file over 16 MiB/],
    [[zipOf(INDEX, Object.fromEntries(many))], /over 4000 files/],
    [numbered(900, () => entry), /over 1 GiB/],
    [[zipOf({ ...INDEX, actions: numbered(101, String) })], /at most 50 actions/],
    [[zipOf({ ...INDEX, takes: numbered(601, () => "dip") })], /300 takes/],
    [[zipOf({ ...INDEX, actions: ["hello", "dip", "a".repeat(41)] })], /damaged/],
    [[zipOf({ ...INDEX, actions: ["hello", "dip", "two\nlines"] })], /damaged/],
    [[zipOf({ ...INDEX, version: { valueOf: 1, toString: 1 } })], /damaged/],
  ]) {
    await expect(open(...parts)).rejects.toThrow(message);
  }
  await expect(unpack({ size: 2 ** 30 + 1 })).rejects.toThrow(/over 1 GiB/);
});

test("a changed project is refused in plain words, or is sound", async () => {
  expect(await fuzzProjects({ numRuns: 1000, seed: 1 })).toBe(1000);
});
