import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const inPackage = (name) => inRoot(`dist/package/${name}`);

/** The files that the page loads only on demand: the sample, the fitness model, and all that teaching and reading videos need. */
const ON_DEMAND = /\/(sample|fitness|teach|decoded)-/;
/** The bases of old links, which are fetched, and then kept, only when such a link is opened. */
const BASE = /\/version-\d+-/;
/** The service worker keeps the page under its folder's name, and few visitors try IXMAS. */
const UNLISTED = /^(index\.html|licences\.txt)$|\/ixmas-/;

/** Builds the service worker last, since it holds the list of the other files. */
const serviceWorker = {
  name: "service-worker",
  async writeBundle({ dir }, bundle) {
    const files = Object.keys(bundle).filter((name) => !UNLISTED.test(name));
    const site = {
      first: files.filter((name) => !ON_DEMAND.test(name) && !BASE.test(name)),
      bases: files.filter((name) => BASE.test(name)),
      later: files.filter((name) => ON_DEMAND.test(name)),
      version: createHash("sha256")
        .update(files + bundle["index.html"].source)
        .digest("hex"),
    };
    await build({
      input: inRoot("www/service-worker/index.ts"),
      transform: { define: { SITE: JSON.stringify(site) } },
      output: { file: `${dir}/service-worker.js`, format: "iife", minify: true },
    });
  },
};

export default {
  base: "./",
  resolve: {
    alias: { "kinelet/teach": inPackage("teach.js"), kinelet: inPackage("index.js") },
  },
  define: {
    DOWNLOAD_BYTES:
      statSync(inPackage("kinelet.wasm")).size + statSync(inPackage("default.kinelet")).size,
    TEACHER_VERSION: JSON.stringify(
      createHash("sha256")
        .update(readFileSync(inPackage("teach.wasm")))
        .update(readFileSync(inPackage("default.kinelet")))
        .digest("base64")
        .slice(0, 12),
    ),
  },
  plugins: [serviceWorker],
  worker: { format: "es" },
  build: {
    outDir: inRoot("dist/site"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licences.txt" },
  },
};
