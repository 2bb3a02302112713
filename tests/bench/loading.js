// What a visitor downloads, and how long they wait for the first result.
import { inRoot } from "../support/paths.js";
import { firstLoad, gzippedKilobytes, toRecognise } from "../support/sizes.js";
import { inPage, openPage, PEERS, percentile, printTable, server } from "./stage.js";

const ROUNDS = 5;
const NAMES = {
  kinelet: "**Kinelet**",
  movenet: "MoveNet Lightning",
  hands: "MediaPipe Hands lite",
};

export async function benchLoading(chromium) {
  const results = Object.keys(NAMES).map((subject) => ({ subject, times: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const result of results) {
      const page = await openPage(chromium);
      const before = server.requests.length;
      result.times.push(await inPage(page, "timeStart", result.subject));
      const paths = server.requests.slice(before).filter((path) => path.startsWith("/@"));
      result.files = [...new Set(paths)].map((path) => PEERS + path);
      await page.close();
    }
  }
  const [, movenet, hands] = results;
  const median = ({ times }) => percentile(times, 0.5);
  printTable(
    "The first frame",
    ["From import to the first processed frame", "ms", "Share of MoveNet's"],
    results.map((result) => [
      NAMES[result.subject],
      median(result).toFixed(0),
      (median(result) / median(movenet)).toFixed(2),
    ]),
  );

  const bundle = (name) => ["js", "wasm"].map((type) => inRoot(`dist/package/${name}.${type}`));
  printTable(
    "Download",
    ["Download", "KB, gzipped"],
    [
      ["WebAssembly", toRecognise(/\.wasm$/)],
      ["JavaScript, with the worker", toRecognise(/\.js$/)],
      ["Default model", toRecognise(/\.kinelet$/)],
      ["**The package, to recognise**", toRecognise()],
      ["Teaching and adapting add", bundle("teach")],
      ["Fusion adds", bundle("fusion")],
      ["**The page's first load**", await firstLoad(chromium, server)],
      [NAMES.movenet, movenet.files],
      [NAMES.hands, hands.files],
    ].map(([name, files]) => [name, gzippedKilobytes(files).toFixed(1)]),
  );
}
