// The packed package, installed in an empty folder, against the binary.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, createServer } from "vite";
import { serve } from "./support/browser.js";
import { convert, drawn, frames, hasRealVideo, real } from "./support/clips.js";
import { labelsOf } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { inRoot } from "./support/paths.js";
import { installPackage, nativeEvents, runtime } from "./support/programs.js";
import { serveWorker } from "./support/workerd.js";

const GREY = ["-pix_fmt", "gray"];
const UNBUNDLED = "./node_modules/kinelet/index.js";
const FETCH = 'new Uint8Array(await (await fetch("/clip.raw")).arrayBuffer())';
let folder, run, clip, camera, size, expected;

const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

/** A module that leaves the clip's events in `events`. */
const recognising = (from, bytes) => `
  import { createRecognizer } from "${from}";
  import { cutFrames, eventsOf } from "./events.js";
  const recognizer = await createRecognizer();
  const events = eventsOf(recognizer, cutFrames(${bytes}, ${JSON.stringify(size)}));`;

test.beforeAll(() => {
  // Outside the checkout, so that nothing can be found in the checkout's own node_modules.
  folder = mkdtempSync(join(tmpdir(), "kinelet-app-"));
  run = installPackage(folder);
  clip = hasRealVideo
    ? real("kth/handwaving/person15_handwaving_d1.mp4", "runtimes.y4m", ["-t", "11", ...GREY])
    : drawn("wave,still", "runtimes.y4m", GREY);
  camera = convert("runtimes-camera.y4m", ["-i", clip, "-pix_fmt", "yuv420p"]);
  const video = frames(clip).map(([frame]) => frame);
  size = { width: video[0].width, height: video[0].height };
  expected = nativeEvents(clip);
  expect(labelsOf(expected)).toContain("wave");
  write("clip.raw", Buffer.concat(video.map(({ data }) => data)));
  cpSync(`${folder}/clip.raw`, `${folder}/public/clip.raw`);
  cpSync(inRoot("tests/support/events.js"), `${folder}/events.js`);
  cpSync(inRoot("examples"), folder, { recursive: true });
});
test.afterAll(() => rmSync(folder, { recursive: true }));

async function expectInPage(visit, { origin }, path) {
  const page = await visit("/", { allow: origin, camera });
  await page.goto(origin + path);
  await expect.poll(() => page.evaluate(() => window.events)).toEqual(expected);
  return page;
}

test("publint finds nothing", () => {
  expect(run(runtime("publint"), "--strict", inRoot("dist/site/kinelet.tgz"))).toMatch(/All good/);
});

test("a script tag and a module worker give the binary's events; the page example runs", async ({
  visit,
}) => {
  write("tag.js", `${recognising(UNBUNDLED, FETCH)} window.events = events;`);
  write("tag.html", pageOf("tag.js"));
  write("in-worker.js", `${recognising(UNBUNDLED, FETCH)} postMessage(events);`);
  write(
    "boss.js",
    'new Worker("in-worker.js", { type: "module" }).onmessage = ({ data }) => (window.events = data);',
  );
  write("boss.html", pageOf("boss.js"));
  const server = await serve([folder]);
  await expectInPage(visit, server, "/tag.html");
  const page = await expectInPage(visit, server, "/boss.html");
  await page.goto(`${server.origin}/page.html`);
  await expect(page.getByRole("heading")).toHaveText("wave");
  server.close();
});

test("Vite, building and serving with no configuration, gives the binary's events", async ({
  visit,
}) => {
  write(
    "main.js",
    `import { createFusion } from "kinelet/fusion";
     import { createTeacher } from "kinelet/teach";
     ${recognising("kinelet", FETCH)}
     await createTeacher();
     (await createFusion([recognizer])).on("action", ({ label }) => (document.title = label));
     await recognizer.start();
     window.events = events;`,
  );
  write("index.html", pageOf("/main.js"));
  const options = { root: folder, configFile: false, logLevel: "error" };
  await build(options);
  const built = await serve([`${folder}/dist`]);
  await expect(await expectInPage(visit, built, "/index.html")).toHaveTitle("wave");
  built.close();

  const dev = await createServer({ ...options, server: { host: "127.0.0.1", port: 0 } });
  await dev.listen();
  try {
    const origin = `http://127.0.0.1:${dev.httpServer.address().port}`;
    await expect(await expectInPage(visit, { origin }, "/index.html")).toHaveTitle("wave");
  } finally {
    await dev.close();
  }
});

test("Node and Deno give the binary's events, and run the example", () => {
  write(
    "server.js",
    `import { readFileSync } from "node:fs";
     ${recognising("kinelet", 'readFileSync("clip.raw")')} console.log(JSON.stringify(events));`,
  );
  expect(JSON.parse(run(process.execPath, "server.js"))).toEqual(expected);
  expect(JSON.parse(run(runtime("deno"), "run", "--allow-read", "server.js"))).toEqual(expected);
  expect(run(process.execPath, "watch.mjs", clip)).toMatch(/^wave\n/);
  expect(run(runtime("deno"), "run", "--allow-all", "watch.mjs", clip)).toMatch(/^wave\n/);
  expect(() => run(process.execPath, "watch.mjs", "missing.mp4")).toThrow(/missing.mp4/);
});

test("workerd gives the binary's events from the edge example, and teaches and fuses", async () => {
  const server = await serveWorker(folder, "edge.js");
  try {
    const body = readFileSync(`${folder}/clip.raw`);
    const post = (query) =>
      fetch(`${server.origin}/?${new URLSearchParams(query)}`, { method: "POST", body });
    const heard = expected.filter(({ type }) => type !== "repetition");
    expect(await (await post({ ...size, fps: 25 })).json()).toEqual(heard);
    expect(await (await post({ fps: 25 })).text()).toMatch(/width and height/);
  } finally {
    server.close();
  }

  write(
    "all.js",
    `import { createRecognizer } from "kinelet";
     import { createFusion } from "kinelet/fusion";
     import { createTeacher } from "kinelet/teach";
     export default { async fetch() {
       await createTeacher();
       return Response.json((await createFusion([await createRecognizer()])).scores);
     } };`,
  );
  const all = await serveWorker(folder, "all.js");
  expect(await (await fetch(all.origin).finally(all.close)).json()).toMatchObject({ none: 1 });
});

test("importing it in server-side rendering loads nothing and changes no global", async () => {
  write(
    "ssr.js",
    `import * as main from "kinelet";
     import * as fusion from "kinelet/fusion";
     import * as teach from "kinelet/teach";
     export const names = [main, fusion, teach].flatMap(Object.keys);`,
  );
  const ssr = { noExternal: true };
  const bundled = { ssr: "ssr.js", outDir: "rendering" };
  await build({ root: folder, configFile: false, logLevel: "error", ssr, build: bundled });
  for (const entry of ["./ssr.js", "./rendering/ssr.js"]) {
    write(
      "render.js",
      `for (const name of ["fetch", "WebAssembly"]) delete globalThis[name];
       delete process.getBuiltinModule;
       const before = new Set(Reflect.ownKeys(globalThis));
       const { names } = await import("${entry}");
       console.log([...names, ...Reflect.ownKeys(globalThis).filter((key) => !before.has(key))].join());`,
    );
    expect(run(process.execPath, "render.js")).toBe(
      "createRecognizer,createFusion,createTeacher\n",
    );
  }
});

test("the example programs are those that were released, so the tests above run both", () => {
  // When an example changes, run its released copy beside it.
  for (const name of ["edge.js", "page.html", "watch.mjs"]) {
    const [now, released] = ["examples", "tests/version1/programs"].map((place) =>
      readFileSync(inRoot(`${place}/${name}`), "utf8"),
    );
    expect(now).toBe(released);
  }
});
