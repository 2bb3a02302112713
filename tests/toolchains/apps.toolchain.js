// The package in other people's tools, each with no configuration. `cargo xtask toolchains` runs it.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import esbuild from "esbuild";
import { rollup } from "rollup";
import webpack from "webpack";
import { chromiumOptions, serve } from "../support/browser.js";
import { frames, wavingCamera } from "../support/clips.js";
import { expect, test } from "../support/fixtures.js";
import { inRoot } from "../support/paths.js";
import { installPackage } from "../support/programs.js";

const TOOLS = inRoot("tests/toolchains/node_modules");
const VITES = {
  5: "vite5",
  6: "vite6",
  7: "vite7",
  8: inRoot("node_modules/vite/dist/node/index.js"),
};
const ICON = '<!doctype html><link rel="icon" href="data:,">';
const MODULE_PAGE = `${ICON}<h1></h1><script type="module" src="main.js"></script>`;

const program = (from = "kinelet", options = "") => `
  import { createRecognizer } from "${from}";
  const show = (text) => (document.querySelector("h1").textContent = text);
  createRecognizer(${options}).then((recognizer) => {
    recognizer.on("action", ({ label }) => show(label));
    return recognizer.start();
  }).catch(({ message }) => show(message));`;

let folder;
const servers = [];
// Outside the checkout, so that nothing can be found in the checkout's own node_modules.
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "kinelet-app-"));
});
test.afterEach(async () => {
  for (const server of servers.splice(0)) await server.close();
  rmSync(folder, { recursive: true });
});

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
}

async function host(path, headers) {
  servers.push(await serve([`${folder}/${path}`], headers));
  return servers.at(-1).origin;
}

/** All that a build ships, as text. */
function shipped(path) {
  const entries = readdirSync(`${folder}/${path}`, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
    .join("");
}

const PACKED_MODEL = readFileSync(inRoot("dist/package/packed/default.kinelet.js"), "utf8").slice(
  100,
  200,
);

async function expectWave(visit, address, other) {
  const page = await visit("/", {
    camera: wavingCamera(),
    allow: [new URL(address).origin, other],
  });
  await page.goto(address);
  await expect(page.getByRole("heading")).toHaveText("wave");
  expect(page.workers()).toHaveLength(1);
  await page.close();
}

for (const [version, name] of Object.entries(VITES)) {
  for (const from of ["dist/site/kinelet.tgz", "dist/package"]) {
    test(`Vite ${version} serves and builds, installed from ${from}`, async ({ visit }) => {
      const vite = await import(name);
      installPackage(folder, from);
      write({ "main.js": program(), "index.html": MODULE_PAGE });
      const options = { root: folder, configFile: false, logLevel: "error" };
      const dev = await vite.createServer({ ...options, server: { host: "127.0.0.1", port: 0 } });
      servers.push(await dev.listen());
      await expectWave(visit, dev.resolvedUrls.local[0]);
      // As in a process of its own.
      process.env.NODE_ENV = "production";
      await vite.build(options).finally(() => delete process.env.NODE_ENV);
      expect(shipped("dist").includes(PACKED_MODEL)).toBe(false);
      await expectWave(visit, `${await host("dist")}/index.html`);
    });
  }
}

const BUNDLERS = {
  esbuild: (format) =>
    esbuild.build({
      entryPoints: [`${folder}/main.js`],
      bundle: true,
      format,
      outfile: `${folder}/out/main.js`,
    }),
  async Rollup(format) {
    const bundle = await rollup({ input: `${folder}/main.js`, plugins: [nodeResolve()] });
    await bundle.write({ format, file: `${folder}/out/main.js` });
  },
  async webpack(_format, publicPath = "auto") {
    const output = { path: `${folder}/out`, publicPath };
    const stats = await promisify(webpack)({
      mode: "production",
      context: folder,
      entry: "./main.js",
      output,
    });
    expect(stats.toJson().errors).toEqual([]);
  },
};
const CLASSIC_PAGE = MODULE_PAGE.replace('type="module"', "");

for (const name of ["esbuild", "Rollup"]) {
  for (const [format, page] of [
    ["esm", MODULE_PAGE],
    ["iife", CLASSIC_PAGE],
  ]) {
    test(`${name} bundles it as ${format}`, async ({ visit }) => {
      installPackage(folder);
      write({ "main.js": program(), "out/index.html": page });
      await BUNDLERS[name](format);
      expect(shipped("out").includes(PACKED_MODEL)).toBe(true);
      await expectWave(visit, `${await host("out")}/index.html`);
    });
  }
}

test("webpack's files may be on another origin, and without CORS that is the message", async ({
  visit,
}) => {
  installPackage(folder);
  const [open, closed] = [
    await host("out", { "access-control-allow-origin": "*" }),
    await host("out"),
  ];
  const address = `${await host("site")}/index.html`;
  const build = (origin) => {
    write({
      "main.js": program(),
      "site/index.html": CLASSIC_PAGE.replace("main.js", `${origin}/main.js`),
    });
    return BUNDLERS.webpack("iife", `${origin}/`);
  };
  await build(open);
  await expectWave(visit, address, open);
  await build(closed);
  const page = await visit("/", { allow: [new URL(address).origin, closed] });
  await page.goto(address);
  await expect(page.getByRole("heading")).toHaveText(/its site allows CORS/);
});

for (const name of [...Object.keys(BUNDLERS), "Vite"]) {
  test(`with ${name}, an app that brings its own model ships none of ours`, async ({ visit }) => {
    installPackage(folder);
    const teaching =
      'import { createTeacher } from "kinelet/bare/teach"; window.createTeacher = createTeacher;';
    write({
      "main.js": teaching + program("kinelet/bare", '{ model: "mine.bin" }'),
      "index.html": MODULE_PAGE,
    });
    if (name === "Vite") {
      const { build } = await import(VITES[8]);
      await build({ root: folder, logLevel: "error", build: { outDir: "out" } });
    } else {
      await BUNDLERS[name]("iife");
      write({ "out/index.html": CLASSIC_PAGE });
    }
    const model = readFileSync(inRoot("models/default.kinelet"));
    const traces = [PACKED_MODEL, model.toString("latin1", 1000, 1100), "version-1"];
    expect(traces.filter((trace) => shipped("out").includes(trace))).toEqual([]);
    write({ "out/mine.bin": model });
    await expectWave(visit, `${await host("out")}/index.html`);
  });
}

test("Jest recognises under jsdom and Node, with require and with import", () => {
  const run = installPackage(folder);
  const video = frames(wavingCamera()).map(([frame]) => frame);
  const [{ width, height }] = video;
  const body = `test("wave", async () => {
    const [recognizer, labels, clip] = [await createRecognizer(), [], readFileSync("clip.raw")];
    recognizer.on("action", ({ label }) => labels.push(label));
    for (let at = 0; at < ${video.length}; at++) {
      const data = clip.subarray(at * ${width * height}, (at + 1) * ${width * height});
      recognizer.push({ data, width: ${width}, height: ${height} }, 40 * at);
    }
    expect(labels[0]).toBe("wave");
  });`;
  write({
    "clip.raw": Buffer.concat(video.map(({ data }) => data)),
    "package.json": "{}",
    "a.test.js": `const { createRecognizer } = require("kinelet"); const { readFileSync } = require("node:fs"); ${body}`,
    "b.test.mjs": `import { createRecognizer } from "kinelet"; import { readFileSync } from "node:fs"; ${body}`,
  });
  for (const environment of ["jsdom", "node"]) {
    const jest = [
      `${TOOLS}/jest/bin/jest.js`,
      "--json",
      `--env=${TOOLS}/jest-environment-${environment}`,
    ];
    expect(JSON.parse(run(process.execPath, ...jest, "a.test.js")).numPassedTests).toBe(1);
    expect(
      JSON.parse(run(process.execPath, "--experimental-vm-modules", ...jest, "b.test.mjs"))
        .numPassedTests,
    ).toBe(1);
  }
});

test("the React example runs in strict mode", async ({ visit }) => {
  installPackage(folder);
  for (const name of ["react", "react-dom"])
    symlinkSync(`${TOOLS}/${name}`, `${folder}/node_modules/${name}`);
  cpSync(inRoot("examples/Actions.jsx"), `${folder}/Actions.jsx`);
  write({
    "index.html": `${ICON}<main></main><script type="module" src="main.jsx"></script>`,
    "main.jsx": `import { StrictMode } from "react"; import { createRoot } from "react-dom/client"; import Actions from "./Actions.jsx";
      createRoot(document.querySelector("main")).render(<StrictMode><Actions /></StrictMode>);`,
  });
  const { createServer } = await import(VITES[8]);
  const dev = await createServer({
    root: folder,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  servers.push(await dev.listen());
  await expectWave(visit, dev.resolvedUrls.local[0]);
});

for (const bundler of ["turbopack", "webpack"]) {
  test(`the React example runs in Next.js, built by ${bundler}`, async ({ visit }) => {
    test.slow();
    process.env.NEXT_TELEMETRY_DISABLED = "1";
    const run = installPackage(folder);
    // Turbopack follows no link out of its project.
    cpSync(TOOLS, `${folder}/node_modules`, { recursive: true, verbatimSymlinks: true });
    write({
      "next.config.js": 'export default { output: "export" };',
      "app/layout.jsx": "export default ({ children }) => <html><body>{children}</body></html>;",
      "app/page.jsx": readFileSync(inRoot("examples/Actions.jsx")),
    });
    run(process.execPath, "node_modules/next/dist/bin/next", "build", `--${bundler}`);
    await expectWave(visit, `${await host("out")}/index.html`);
  });
}

test("an extension's content script recognises even where workers are forbidden", async () => {
  const listen =
    'r.on("action", ({ label }) => document.querySelector(where).replaceChildren(label)); return r.start();';
  const watch = (where, from) =>
    `${from}.then(({ createRecognizer }) => createRecognizer()).then((r) => { const where = "${where}"; ${listen} });`;
  const matches = ["http://127.0.0.1/*"];
  cpSync(inRoot("dist/package"), `${folder}/extension/kinelet`, { recursive: true });
  write({
    "extension/manifest.json": JSON.stringify({
      manifest_version: 3,
      name: "Test",
      version: "1",
      content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'" },
      content_scripts: [{ matches, js: ["kinelet/kinelet.script.js", "main.js"] }],
      web_accessible_resources: [{ matches, resources: ["kinelet/*"] }],
    }),
    "extension/main.js":
      watch("h1", 'import(chrome.runtime.getURL("kinelet/index.js"))') +
      watch("h2", "Promise.resolve(Kinelet)"),
    "site/index.html": `${ICON}<h1>1</h1><h2>2</h2>`,
  });
  const options = chromiumOptions({
    camera: wavingCamera(),
    flags: ["load-extension", "disable-extensions-except"].map(
      (flag) => `--${flag}=${folder}/extension`,
    ),
  });
  const browser = await chromium.launchPersistentContext(`${folder}/profile`, {
    ...options,
    ignoreDefaultArgs: ["--disable-extensions"],
  });
  servers.push(browser);
  const page = await browser.newPage();
  for (const policy of [
    "img-src data:",
    "default-src 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
  ]) {
    await page.goto(`${await host("site", { "content-security-policy": policy })}/index.html`);
    await expect(page.getByRole("heading")).toHaveText(["wave", "wave"]);
  }
});
