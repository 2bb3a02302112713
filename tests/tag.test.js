// kinelet.script.js and <kinelet-camera>, and the places where a page may be refused things.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { serve } from "./support/browser.js";
import { wavingCamera } from "./support/clips.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import { inRoot } from "./support/paths.js";

/** A folder with the examples, and no file of the package but the script. */
function examples() {
  const folder = test.info().outputPath("app");
  mkdirSync(folder);
  cpSync(inRoot("examples"), folder, { recursive: true });
  cpSync(inRoot("dist/package/kinelet.script.js"), `${folder}/kinelet.script.js`);
  cpSync(inRoot("tests/runtimes/node_modules/p5/lib/p5.min.js"), `${folder}/p5.min.js`);
  return folder;
}

const message = (within) => within.getByRole("alert");

test("the README's tag and the examples recognise from a double-clicked file, in a worker", async ({
  visit,
}) => {
  const folder = examples();
  const [, readme] = /```html\n(.*?)```/s.exec(readFileSync(inRoot("README.md"), "utf8"));
  writeFileSync(`${folder}/readme.html`, readme);
  // p5 itself asks for the wording of its messages there.
  const cdn = "https://cdn.jsdelivr.net";
  const page = await visit("/", { camera: wavingCamera(), allow: cdn });
  await page.route(`${cdn}/npm/p5@*/translations/**`, (route) => route.abort());
  await page.goto(`file://${folder}/readme.html`);
  await expect(page.getByRole("status")).toHaveText(/^wave/);
  await page.goto(`file://${folder}/tag.html`);
  await expect(page.getByRole("heading")).toHaveText("wave");
  expect(page.workers()).toHaveLength(1);
  await page.screenshot({ path: test.info().outputPath("tag.png") });
  await page.goto(`file://${folder}/p5.html`);
  await expect(page.locator(".p5Canvas")).toHaveText("wave.");
  await page.screenshot({ path: test.info().outputPath("p5.png") });
});

test("the element follows its attributes, gives events their fields, and leaves no camera on", async ({
  visit,
}) => {
  const page = await visit("/", { camera: wavingCamera() });
  for (const _twice of [1, 2]) await page.addScriptTag({ url: "/package/kinelet.script.js" });
  await page.evaluate(() => {
    window.camera = document.body.appendChild(document.createElement("kinelet-camera"));
    camera.addEventListener("repetition", ({ detail }) => (window.first ??= detail));
  });
  expect(await camerasOn(page)).toBe(0);
  await page.getByRole("button", { name: "Start the camera" }).click();
  await expect
    .poll(() => page.evaluate(() => window.first))
    .toMatchObject({ label: "wave", count: 1 });

  const set = (name, value) => page.evaluate((pair) => camera.setAttribute(...pair), [name, value]);
  const actions = () => page.evaluate(async () => (await camera.recognizer).actions);
  await set("model", "fitness");
  expect(await actions()).toContain("push-up");
  await set("model", "missing.kinelet");
  await expect(message(page)).toHaveText(
    "Could not load missing.kinelet (status 404). Check that the file is there.",
  );
  await set("model", "");
  await set("link", readFileSync(inRoot("tests/version1/link.txt"), "utf8"));
  await page.getByRole("button", { name: "Start the camera" }).click();
  expect(await actions()).not.toContain("swipe-left");
  await expect.poll(() => camerasOn(page)).toBe(1);
  await page.evaluate(() => camera.remove());
  await expect.poll(() => camerasOn(page)).toBe(0);
});

test("a strict policy, a frame and a file each work, or get their true cause", async ({
  visit,
}) => {
  const folder = examples();
  const write = (name, html) =>
    writeFileSync(`${folder}/${name}.html`, `<link rel="icon" href="data:,">${html}`);
  const tag = (more = "") =>
    `<kinelet-camera autostart ${more}></kinelet-camera><script src="kinelet.script.js"></script>`;
  const policy = (scripts) =>
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${scripts}">`;
  const [inner, outer] = [await serve([folder]), await serve([folder])];
  write("no-worker", policy("'self' 'wasm-unsafe-eval'") + tag());
  write("no-wasm", policy("'self'") + tag());
  write("framed", `<iframe src="${inner.origin}/tag.html"></iframe>`);
  write("allowed", `<iframe allow="camera" src="${inner.origin}/tag.html"></iframe>`);
  write("beside", tag('model="mine.kinelet"'));
  const page = await visit("/", { camera: wavingCamera(), allow: [inner.origin, outer.origin] });
  const open = (name) => page.goto(`${outer.origin}/${name}.html`);

  await open("no-worker");
  await expect(page.getByRole("status")).toHaveText(/^wave/);
  await open("no-wasm");
  await expect(message(page)).toHaveText(/policy must allow 'wasm-unsafe-eval'\.$/);
  await open("allowed");
  await expect(page.frameLocator("iframe").getByRole("heading")).toHaveText("wave");
  await open("framed");
  await expect(message(page.frameLocator("iframe"))).toHaveText(
    /^This page may not use the camera. Give its <iframe> allow="camera"/,
  );
  await page.goto(`file://${folder}/beside.html`);
  await expect(message(page)).toHaveText(/opened as a file cannot read other files/);

  await page.route("**/kinelet.wasm", (route) => route.fulfill({ body: "<!doctype html>" }));
  cpSync(inRoot("dist/package"), `${folder}/kinelet`, { recursive: true });
  await page.goto(outer.origin);
  const creating = page.evaluate(async () =>
    (await import("/kinelet/index.js")).createRecognizer(),
  );
  await expect(creating).rejects.toThrow(/The host sent something else for .*kinelet.wasm/);
  for (const server of [inner, outer]) server.close();
});
