import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inRoot } from "./paths.js";

export function gzippedKilobytes(files) {
  const sizes = files.map((file) => gzipSync(readFileSync(file), { level: 9 }).length);
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

/** The package's files that match, of those that recognising downloads. */
export function toRecognise(pattern = /./) {
  const names = ["index.js", "worker.js", "kinelet.wasm", "default.kinelet"];
  return names.filter((name) => pattern.test(name)).map((name) => inRoot(`dist/package/${name}`));
}

/** The site's files that a first visit fetches, the service worker's own requests included. */
export async function firstLoad(browser, server) {
  const before = server.requests.length;
  const page = await browser.newPage();
  await page.goto(`${server.origin}/site/`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().close();
  const paths = server.requests.slice(before).map((path) => path.replace(/\/$/, "/index.html"));
  return [...new Set(paths)].map((path) => inRoot(`dist${path}`));
}
