// Using the package in an empty page, as a developer would.

/** An empty page with the package, unbundled, as `recognizer`, and its events in `seen`. */
export async function withPackage(visit, options) {
  const page = await visit("/", options);
  await page.evaluate(async () => {
    const { createRecognizer } = await import("/package/index.js");
    window.recognizer = await createRecognizer();
    window.seen = [];
    recognizer.on("action", ({ label }) => seen.push(`action ${label}`));
    recognizer.on("actionend", ({ label }) => seen.push(`actionend ${label}`));
    recognizer.on("error", ({ message }) => seen.push(message));
    window.next = (type) =>
      new Promise((resolve) => {
        const remove = recognizer.on(type, (event) => {
          remove();
          resolve(event);
        });
      });
  });
  return page;
}

export const seen = (page) => page.evaluate(() => window.seen);

/** Puts a clip's grey frames in the page, as `clip`: an `ImageData` for each. */
export function giveClip(page, clip) {
  const [[{ width, height }]] = clip;
  const base64 = Buffer.concat(clip.map(([{ data }]) => data)).toString("base64");
  return page.evaluate(
    ([base64, width, height]) => {
      const grey = Uint8Array.fromBase64(base64);
      const rgba = new Uint32Array(grey).map((value) => 0xff000000 | (value * 0x10101));
      window.clip = Array.from({ length: grey.length / (width * height) }, (_, index) => {
        const bytes = 4 * width * height;
        return new ImageData(new Uint8ClampedArray(rgba.buffer, index * bytes, bytes), width);
      });
    },
    [base64, width, height],
  );
}

/** Only Chromium can play a file as its webcam, so elsewhere a canvas loops the clip. */
export async function standInCamera(page, clip) {
  await giveClip(page, clip);
  await page.evaluate(() => {
    const [{ width, height }] = clip;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    const now = () => clip[Math.floor(performance.now() / 40) % clip.length];
    setInterval(() => context.putImageData(now(), 0, 0), 40);
    // WebKit repeats the first picture unless it is given a rate.
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream(25);
  });
}
