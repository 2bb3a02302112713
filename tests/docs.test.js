// Runs every JavaScript example in the README and the docs, and in those of format version 1, in a page.
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { serve } from "./support/browser.js";
import { convert, drawn, frames } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import { inRoot } from "./support/paths.js";

const PAGES = [".", "docs", "tests/version1/programs"]
  .flatMap((folder) => readdirSync(inRoot(folder)).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".md"));
const ROUTINE = "wave,squat,punch,jump,squat,wave,jump,punch";
const IMPORTS = {
  kinelet: "/package/index.js",
  "kinelet/teach": "/package/teach.js",
  "kinelet/fusion": "/package/fusion.js",
};

/** Writes a drawn clip where the page can fetch it. */
function raw(actions, name, filter = "null") {
  const video = frames(drawn(actions, "example.y4m", ["-vf", `scale=160:160,${filter}`]));
  const input = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", "160x160", "-i", "-"];
  return convert(
    name,
    [...input, "-f", "rawvideo"],
    Buffer.concat(video.map(([{ data }]) => data)),
  );
}

/** Runs in the page: gives what the examples leave to the reader. */
async function defineNames({ imports, origin }) {
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);
  const { cutFrames } = await import(`${origin}/events.js`);
  const load = async (name) =>
    cutFrames(await (await fetch(`${origin}/${name}.raw`)).bytes(), { width: 160, height: 160 });
  const { createRecognizer } = await import("kinelet");
  const devices = await navigator.mediaDevices.enumerateDevices();
  const { deviceId } = devices.find(({ kind }) => kind === "videoinput");
  Object.assign(window, {
    createRecognizer,
    recognizer: await createRecognizer(),
    imageData: new ImageData(640, 480),
    timestampMs: 0,
    clips: [{ label: "hello", frames: await load("wave") }],
    knownFrames: await load("known"),
    newFrames: await load("new"),
    frontId: deviceId,
    doorId: deviceId,
  });
}

test("the examples in the docs run", async ({ visit }) => {
  const examples = PAGES.flatMap((path) => {
    const text = readFileSync(inRoot(path), "utf8");
    return [...text.matchAll(/^```(?:js|javascript)\n(.*?)^```/gms)].map(([, code]) => code);
  });
  expect(examples.length).toBeGreaterThanOrEqual(5);
  raw(ROUTINE, "known.raw");
  raw(ROUTINE, "new.raw", "transpose=clock");
  const folders = [dirname(raw("wave", "wave.raw")), inRoot("tests/support")];
  const server = await serve(folders, { "access-control-allow-origin": "*" });
  const page = await visit("/", { allow: server.origin });
  for (const code of new Set(examples)) {
    await page.reload();
    await page.evaluate(defineNames, { imports: IMPORTS, origin: server.origin });
    const ran = page.evaluate(async (code) => {
      await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    }, code);
    await expect(ran, code).resolves.toBeUndefined();
  }
  server.close();
});
