import { readFileSync } from "node:fs";
import { convert, drawn, hasRealVideo, real } from "./support/clips.js";
import { camerasOn, expect, test } from "./support/fixtures.js";
import {
  expectShown,
  forgetShown,
  openPage,
  pickFiles,
  press,
  problem,
  shown,
} from "./support/page.js";
import { inRoot } from "./support/paths.js";

const waving = () => drawn("wave,still", "wave.y4m");
const openFile = (page, file) => pickFiles(page, "Open a video", file);

async function watchCamera(visit, options) {
  const page = await openPage(visit, options);
  await press(page, "Start the camera");
  return page;
}

/** Waits until frames are being processed, then for more of the video than any test's clip. */
async function expectNothingShown(page) {
  await expect(page.locator("#timing")).toHaveText(/ms a frame/);
  await forgetShown(page);
  await page.waitForTimeout(8000);
  expect(await shown(page)).toEqual([]);
  await expect(page.locator("#current")).toHaveText("none");
}

test.describe("a real stranger as the webcam", () => {
  test.skip(!hasRealVideo, "needs ../shared/data");
  const clip = "kth/handwaving/person15_handwaving_d1.mp4";

  test("waving shows wave", async ({ visit }) => {
    const camera = real(clip, "stranger.y4m", ["-t", "11", "-s", "640x480"]);
    const page = await watchCamera(visit, { camera });
    await expectShown(page, "wave");
    expect(await shown(page)).toEqual(["wave"]);
  });

  test("standing still, with sensor noise, shows none", async ({ visit }) => {
    const hold = "trim=end_frame=1,loop=49:1,setpts=N/25/TB,scale=640:480,noise=alls=8:allf=t";
    const camera = real(clip, "stranger-still.y4m", ["-vf", hold]);
    await expectNothingShown(await watchCamera(visit, { camera }));
  });
});

test("the camera gives a mirrored picture, points, scores and a count", async ({ visit }) => {
  const page = await watchCamera(visit, { camera: waving() });
  await expectShown(page, "wave");
  await expect(page.locator("#picture")).toHaveCSS("transform", "matrix(-1, 0, 0, 1, 0, 0)");
  await page.getByLabel("What it sees").check();
  await page.waitForFunction(() => {
    const { width } = document.querySelector("#overlay .rings").getBBox();
    return width > 0 && document.querySelector('[aria-label="wave score"]').value > 0.3;
  });
  await expect(page.locator("#events")).toHaveText(/wave\d+ times?/);
  await expect(page.locator("#timing")).toHaveText(/\d ms a frame/);
  await expect(page.locator("#scores li").filter({ hasText: "wave" })).toContainText(
    "Raise a hand",
  );

  await press(page, "Stop");
  expect(await camerasOn(page)).toBe(0);
  await expect(page.getByRole("button", { name: "Start the camera" })).toBeFocused();
});

test("a still scene shows none", async ({ visit }) => {
  await expectNothingShown(await watchCamera(visit, { camera: drawn("still", "still.y4m") }));
});

for (const without of [
  ["MediaStreamTrackProcessor"],
  ["MediaStreamTrackProcessor", "VideoFrame"],
]) {
  test(`the camera works without ${without.join(" or ")}`, async ({ visit }) => {
    await expectShown(await watchCamera(visit, { camera: waving(), without }), "wave");
  });
}

test("the sample is fetched only when asked for, and is recognised", async ({ visit }) => {
  const requests = [];
  const prepare = (page) => page.on("request", (request) => requests.push(request.url()));
  const page = await openPage(visit, { prepare });
  expect(requests.filter((url) => url.endsWith(".mp4"))).toEqual([]);
  await press(page, "Play a sample");
  await expectShown(page, "wave");
  await expectShown(page, "punch");
});

test("a video file replaces the camera, unmirrored, and upright as a phone saves it", async ({
  visit,
}) => {
  const sideways = drawn("wave,still", "sideways.mp4", ["-vf", "transpose=clock"]);
  const page = await watchCamera(visit, { camera: drawn("still", "still.y4m") });
  await expect(page.locator("#picture")).toBeVisible();
  await openFile(page, markedAsTurned(sideways));
  await expectShown(page, "wave");
  await expect(page.locator("#picture")).toHaveCSS("transform", "none");
  expect(await camerasOn(page)).toBe(0);
});

/** Sets the MP4 track's matrix itself, since ffmpeg's options for that differ between versions. */
function markedAsTurned(path) {
  const buffer = readFileSync(path);
  const matrix = buffer.lastIndexOf("tkhd") + 44;
  for (const [index, value] of [0, -1, 0, 1, 0].entries()) {
    buffer.writeInt32BE(value << 16, matrix + 4 * index);
  }
  return { name: "phone.mp4", mimeType: "video/mp4", buffer };
}

test("a file with no picture is named, as text, with the remedy", async ({ visit }) => {
  const page = await openPage(visit);
  const sound = readFileSync(convert("sound.mp4", ["-f", "lavfi", "-i", "sine=d=2"]));
  for (const [name, buffer] of [
    ["<b>notes.mp4", Buffer.from("not a video")],
    ["sound.mp4", sound],
  ]) {
    await openFile(page, { name, mimeType: "video/mp4", buffer });
    await expect(problem(page)).toContainText(`cannot play “${name}”. Try an MP4`);
  }
});

test("an action that is unticked does not fire", async ({ visit }) => {
  const page = await openPage(visit, { camera: waving() });
  for (const box of await page.getByRole("checkbox", { name: "Recognise" }).all())
    await box.uncheck();
  await press(page, "Start the camera");
  await expectNothingShown(page);
  await page.getByRole("checkbox", { name: "wave" }).check();
  await expectShown(page, "wave");
});

test("the region is where the visitor sees it in the mirror", async ({ visit }) => {
  const camera = drawn("wave,still", "wave-left.y4m", ["-vf", "pad=2*iw:ih:0:0:gray"]);
  const page = await openPage(visit, { camera });
  await page.getByText("People, sensitivity").click();
  await page.getByRole("combobox", { name: "Where to look" }).selectOption("left");
  await press(page, "Start the camera");
  await expectNothingShown(page);

  await page.getByRole("combobox", { name: "Where to look" }).selectOption("drawn");
  await page.locator("#picture").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#picture").boundingBox();
  await page.mouse.move(x + width / 2, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width + 30, y + height + 30);
  await page.mouse.up();
  const outline = await page.locator("#region").boundingBox();
  expect(outline.x).toBeCloseTo(x + width / 2, -1);
  expect(outline.width).toBeCloseTo(width / 2, -1);
  await forgetShown(page);
  await expectShown(page, "wave");
});

test("a dark picture gets advice", async ({ visit }) => {
  const camera = drawn("still", "dark.y4m", ["-vf", "lutyuv=y=16+val/32"]);
  const page = await watchCamera(visit, { camera });
  await expect(page.locator("#hint")).toHaveText(/Too dark. Turn on a light/);
});

test("a refused camera names the remedy, and the sample still plays", async ({ visit }) => {
  const page = await watchCamera(visit, { refuse: true });
  await expect(problem(page)).toHaveText(/camera was refused. Allow it in this site/);
  await press(page, "Play a sample");
  await expect(page.locator("#timing")).toHaveText(/ms a frame/);
  await expect(problem(page)).toBeEmpty();
});

test("a damaged or missing model names the cause", async ({ visit }) => {
  const damaged = readFileSync(inRoot("dist/package/default.kinelet"));
  damaged[damaged.length >> 1] ^= 1;
  for (const [response, message] of [
    [{ body: damaged }, /damaged/],
    [{ status: 404 }, /did not download. Check the connection/],
  ]) {
    const prepare = (page) => page.route("**/*.kinelet", (route) => route.fulfill(response));
    const page = await visit("/site/", { prepare });
    await expect(problem(page)).toHaveText(message);
    await expect(page.getByRole("button", { name: "Start the camera" })).toBeDisabled();
  }
});

test("a download that fails can be tried again", async ({ visit }) => {
  const page = await openPage(visit);
  await page.evaluate(() => {
    const real = fetch;
    window.fetch = async () => {
      window.fetch = real;
      throw new TypeError("Failed to fetch");
    };
  });
  await press(page, "Play a sample");
  await expect(problem(page)).toHaveText(/did not download/);
  await press(page, "Try again");
  await expect(page.locator("#timing")).toHaveText(/ms a frame/);
});
