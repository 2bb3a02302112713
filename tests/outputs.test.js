import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { convert, wavingCamera } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import {
  expectShown,
  openPage,
  openTab,
  pickFiles,
  press,
  problem,
  reload,
  saveBy,
  teachFromVideos,
} from "./support/page.js";

/** A webhook that, like most, knows nothing of CORS. */
async function listen() {
  const calls = [];
  const server = createServer(async (request, response) => {
    calls.push({ method: request.method, url: request.url, body: await text(request) });
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    calls,
    close: () => server.close().closeAllConnections(),
  };
}

/** Runs in the page: notes each sound, and stands in for a voice and a serial port. */
function watchDevices() {
  window.done = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (...args) {
    if (this.context.state === "running") done.push(`sound ${this.frequency.value}`);
    start.apply(this, args);
  };
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  speechSynthesis.getVoices = () => [
    { name: "remote", lang: "en-US", default: true, localService: false },
    { name: "local", lang: "en-GB", localService: true },
  ];
  speechSynthesis.speak = ({ text, voice }) => done.push(`${voice.name} voice ${text}`);
  navigator.serial.requestPort = async () =>
    Object.assign(new EventTarget(), {
      async open({ baudRate }) {
        const write = (bytes) => done.push(`${baudRate} baud ${new TextDecoder().decode(bytes)}`);
        this.writable = new WritableStream({ write });
      },
      async close() {},
    });
}

const prepare = (page) => page.addInitScript(watchDevices);
const done = (page) => page.evaluate(() => window.done.toSorted());
const rows = (page) => page.locator("#output-list li");
const ALL_DONE = ["115200 baud wave\n", "local voice <b>héllo</b>", "sound 1320"];

async function addOutput(page, action, kind, text) {
  await openTab(page, "Outputs");
  await page.getByLabel("When it sees").selectOption(action);
  await page.locator("#output-kind").selectOption(kind);
  if (kind === "sound") await page.locator("#output-sound").selectOption(text);
  else await page.locator("#output-text").fill(text);
  await press(page, "Add the output");
}

/** Lets the camera see one wave, whole. */
async function waveOnce(page) {
  const before = await page.locator("#events li").count();
  await press(page, "Start the camera");
  await expect(page.locator("#events li")).toHaveCount(before + 1);
  await press(page, "Stop");
  await expectShown(page, "wave");
}

test("an action sets off its outputs once, and a link's do nothing before consent", async ({
  visit,
}) => {
  const hook = await listen();
  const stillAfter = ["-vf", "trim=end=4,tpad=stop_mode=clone:stop_duration=30"];
  const camera = convert("one-wave.y4m", ["-i", wavingCamera(), ...stillAfter]);
  const options = { camera, prepare, allow: hook.origin };
  const sender = await openPage(visit, options);
  await addOutput(sender, "wave", "sound", "bell");
  await addOutput(sender, "wave", "speech", "<b>héllo</b>");
  await addOutput(sender, "wave", "webhook", `${hook.origin}/lamp?on=1`);
  await addOutput(sender, "wave", "serial", "");
  await addOutput(sender, "squat", "sound", "drum");
  await reload(sender);
  await openTab(sender, "Outputs");
  await press(sender, "Connect the board");
  await waveOnce(sender);
  expect(await done(sender)).toEqual(ALL_DONE);
  expect(hook.calls).toMatchObject([{ method: "POST", url: "/lamp?on=1" }]);
  expect(JSON.parse(hook.calls[0].body).label).toBe("wave");

  await openTab(sender, "Share");
  const link = sender.getByLabel("Link", { exact: true });
  await expect(link).toHaveValue(/#outputs=/);
  const { hash } = new URL(await link.inputValue());
  await sender.getByLabel("Put the outputs in the link").uncheck();
  await expect(link).toHaveValue(/\/site\/$/);

  // No link can agree for its recipient.
  const forged = JSON.parse(Buffer.from(hash.split("=")[1], "base64url")).map((one) => ({
    ...one,
    agreed: true,
  }));
  const page = await openPage(
    visit,
    options,
    `#outputs=${Buffer.from(JSON.stringify(forged)).toString("base64url")}.`,
  );
  await expect(page.locator("#consent")).toContainText(`On “wave”, call ${hook.origin}/lamp?on=1`);
  await waveOnce(page);
  expect([await done(page), hook.calls.length]).toEqual([[], 1]);

  await press(page, "Allow these");
  await openTab(page, "Outputs");
  await expect(page.getByRole("button", { name: /^Try On/ })).toHaveCount(5);
  await reload(page);
  await openTab(page, "Outputs");
  await press(page, "Connect the board");
  await waveOnce(page);
  expect([await done(page), hook.calls.length]).toEqual([ALL_DONE, 2]);
  hook.close();
});

test("outputs follow a renamed action into a link and a file, and can be brought back", async ({
  visit,
}) => {
  const hook = await listen();
  hook.close();
  const page = await openPage(visit, { allow: hook.origin });
  await teachFromVideos(page, { hello: "wave" });
  await addOutput(page, "hello", "webhook", "javascript:alert(1)");
  await expect(page.locator("#output-text")).toHaveJSProperty(
    "validationMessage",
    "Give the webhook’s whole address, beginning with https:// or http://.",
  );
  await addOutput(page, "hello", "webhook", hook.origin);
  await page.getByRole("button", { name: /^Try On/ }).click();
  await expect(problem(page)).toHaveText(/^The webhook at 127.0.0.1:\d+ did not answer/);
  await press(page, "Dismiss");

  await page.getByRole("button", { name: /^Remove On/ }).click();
  await expect(rows(page)).toHaveCount(0);
  await openTab(page, "Teach");
  await page.locator("#actions .name").fill("hi");
  await page.keyboard.press("Enter");
  await openTab(page, "Outputs");
  await page.getByText("Removed outputs").click();
  await page.getByRole("button", { name: /^Bring back On “hi”/ }).click();
  await openTab(page, "Share");
  const link = page.getByLabel("Link", { exact: true });
  await expect(link).toHaveValue(/#model=.*&outputs=/);
  const address = await link.inputValue();

  await openTab(page, "Teach");
  const file = await saveBy(page, page.locator("#keeping [data-export]"), test.info().outputDir);
  await page.getByText("Projects", { exact: true }).click();
  await pickFiles(page, "Import", file);
  await expect(page.locator("#consent li")).toHaveText([`On “hi”, call ${hook.origin}/`]);
  await page.locator("#decline-outputs").click();
  await expect(page.locator("#consent")).toBeHidden();
  await page.goto(address);
  await expect(page.locator("#consent li")).toHaveText([`On “hi”, call ${hook.origin}/`]);
  await page.goto(address.slice(0, -9));
  await expect(problem(page)).toHaveText(/its outputs are cut short/);
});
