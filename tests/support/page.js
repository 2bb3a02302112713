// Using the built page as a visitor would.
import { drawn } from "./clips.js";
import { expect } from "./fixtures.js";

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const card = (page, name) => page.getByRole("group", { name, exact: true });
export const takesIn = (page, name) => card(page, name).getByRole("button", { name: /^Replay/ });
export const problem = (page) => page.locator("#problem");
export const views = (page) => page.getByRole("combobox", { name: "View" });
export const listedActions = (page) => page.locator("#scores .name");

/** Waits until the page can be used, and from then on keeps each action it shows, however briefly. */
export async function ready(page) {
  await expect(page.locator("#use-camera")).toBeEnabled();
  await page.locator("#current").evaluate((current) => {
    window.shown = new Set();
    new MutationObserver(() => {
      if (current.matches(".active")) window.shown.add(current.textContent);
    }).observe(current, { childList: true });
  });
  return page;
}

export const openPage = async (visit, options, hash = "") =>
  ready(await visit(`/site/${hash}`, options));

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export const shown = (page) => page.evaluate(() => [...window.shown]);
export const forgetShown = (page) => page.evaluate(() => window.shown.clear());
/** Plays the opened video again from its start. */
export async function replay(page) {
  await forgetShown(page);
  await page.locator("#video").evaluate((video) => {
    video.currentTime = 0;
    return video.play();
  });
}
export const expectShown = (page, label) => expect.poll(() => shown(page)).toContain(label);

export async function pickFiles(page, button, files, within = page) {
  const chooser = page.waitForEvent("filechooser");
  await press(within, button);
  await (await chooser).setFiles(files);
}

export async function dropFile(target, name, bytes) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

/** Presses a button, and gives the path of the file that it saves. */
export async function saveBy(page, button, folder) {
  const started = page.waitForEvent("download");
  await button.click();
  const download = await started;
  const path = `${folder}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

export async function addAction(page, name) {
  await openTab(page, "Teach");
  await page.getByLabel("Name of a new action").fill(name);
  await page.keyboard.press("Enter");
}

/** A drawn action as a video file. Each number gives it another speed. */
export const takeFile = (action, number = 0) =>
  drawn(action, `take-${action}-${number}.mp4`, ["-vf", `setpts=PTS*${0.6 + 0.07 * number}`]);

export async function addVideos(page, name, files) {
  const before = await takesIn(page, name).count();
  await pickFiles(page, "Add videos", files, card(page, name));
  await expect(takesIn(page, name)).toHaveCount(before + files.length);
}

export const expectLearnt = (page, takes) =>
  expect(page.locator("#learning")).toContainText(`Learnt from ${takes} take`);

/** Teaches each name from videos of a drawn action. */
export async function teachFromVideos(page, actions, each = 1) {
  for (const [name, action] of Object.entries(actions)) {
    await addAction(page, name);
    const files = Array.from({ length: each }, (_, number) => takeFile(action, number));
    await addVideos(page, name, files);
  }
  await expectLearnt(page, each * Object.keys(actions).length);
}

export async function hurry(page) {
  await page.getByText("Countdown and length").click();
  await page.getByRole("combobox", { name: "Countdown" }).selectOption("1");
}

/** Another tab of the same browser. */
export async function openAnother(page, hash = "") {
  const other = await page.context().newPage();
  await other.goto(page.url().split("#")[0] + hash);
  return ready(other);
}

export async function readLink(page) {
  await openTab(page, "Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#model=/);
  return page.getByLabel("Link", { exact: true }).inputValue();
}

export async function learnFromVideos(page, name, known, fresh) {
  await openTab(page, "Cameras");
  await page.locator("#two-videos").evaluate((details) => details.toggleAttribute("open", true));
  await page.getByLabel("Name of the new camera").fill(name);
  await page.getByLabel("From the known camera").setInputFiles(known);
  await page.getByLabel("From the new camera").setInputFiles(fresh);
  await press(page, "Learn from the videos");
}
