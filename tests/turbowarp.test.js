// The extension in TurboWarp's own virtual machine, renderer and video provider.
import { readFileSync } from "node:fs";
import { createRecognizer } from "../dist/package/index.js";
import { createTeacher } from "../dist/package/teach.js";
import { convert, frames, wavingCamera } from "./support/clips.js";
import { eventsOf } from "./support/events.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import { inRoot } from "./support/paths.js";

const SCAFFOLDING = inRoot(
  "tests/runtimes/node_modules/@turbowarp/scaffolding/dist/scaffolding-min.js",
);

/** Three scripts: the flag loads the link, and two hats each store a reporter's value. */
function project(link, label) {
  const hat = (opcode, next, fields = {}) => ({
    opcode,
    next,
    fields,
    parent: null,
    topLevel: true,
  });
  const storing = (name, opcode) => ({
    [`${name}-hat`]: hat(opcode, `${name}-set`, { ACTION: [label] }),
    [`${name}-set`]: {
      opcode: "data_setvariableto",
      parent: `${name}-hat`,
      fields: { VARIABLE: [name, name] },
      inputs: { VALUE: [2, name] },
    },
    [name]: { opcode: `kinelet_${name}`, parent: `${name}-set` },
  });
  const blocks = {
    flag: hat("event_whenflagclicked", "load"),
    load: { opcode: "kinelet_loadLink", parent: "flag", inputs: { LINK: [1, [10, link]] } },
    ...storing("action", "kinelet_whenSee"),
    ...storing("count", "kinelet_whenCount"),
  };
  const assetId = "0".repeat(32);
  const stage = {
    isStage: true,
    name: "Stage",
    variables: { action: ["action", ""], count: ["count", 0] },
    blocks,
    costumes: [{ assetId, name: "blank", dataFormat: "svg", md5ext: `${assetId}.svg` }],
    sounds: [],
  };
  return { targets: [stage], extensions: ["kinelet"], meta: { semver: "3.0.0" } };
}

async function openMachine(visit, options) {
  const page = await visit("/", { flags: ["--enable-unsafe-swiftshader"], ...options });
  await page.addScriptTag({ content: readFileSync(SCAFFOLDING, "utf8") });
  await page.evaluate(async () => {
    const scaffolding = new Scaffolding.Scaffolding();
    scaffolding.setup();
    scaffolding.appendTo(document.body);
    window.vm = scaffolding.vm;
    vm.securityManager.getSandboxMode = () => "unsandboxed";
    await vm.extensionManager.loadExtensionURL(`${origin}/site/package/kinelet.turbowarp.js`);
    vm.start();
    window.variable = (name) => vm.runtime.getTargetForStage().variables[name].value;
    window.blocks = vm.runtime._primitives;
  });
  return page;
}

const run = (page, project) =>
  page.evaluate((project) => vm.loadProject(project).then(() => vm.greenFlag()), project);
const variable = (page, name) => page.evaluate((name) => variable(name), name);

test("“when I see” runs, the count rises, and a block loads a share link", async ({ visit }) => {
  // Scratch refuses a smaller camera.
  const camera = convert("scratch.y4m", ["-i", wavingCamera(), "-s", "480x360"]);
  const recorder = await createRecognizer({ record: true });
  eventsOf(recorder, frames(camera));
  const teacher = await createTeacher();
  const model = teacher.teach([{ label: "hello", take: await recorder.take() }]);
  const link = `https://example.org/#model=${teacher.toLink(model)}&outputs=W10`;

  const page = await openMachine(visit, { camera });
  await run(page, project("", "wave"));
  await expect.poll(() => variable(page, "action")).toBe("wave");
  await expect.poll(() => variable(page, "count")).toBeGreaterThanOrEqual(2);
  await run(page, project(link, "hello"));
  await expect.poll(() => variable(page, "action")).toBe("hello");

  await run(page, project(link.slice(0, 200), "hello"));
  await expect.poll(() => page.evaluate(() => blocks.kinelet_problem())).toMatch(/link is damaged/);
  await page.evaluate(() => blocks.kinelet_setCamera({ STATE: "off" }));
  await expect.poll(() => camerasOn(page)).toBe(0);
});

test("a refused camera is reported, whatever succeeds after it", async ({ visit }) => {
  const page = await openMachine(visit, { refuse: true });
  await page.evaluate(() => blocks.kinelet_loadLink({ LINK: "" }));
  await expect
    .poll(() => page.evaluate(() => blocks.kinelet_problem()))
    .toMatch(/camera did not start/);
});
