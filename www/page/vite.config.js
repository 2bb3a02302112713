import { createHash } from "node:crypto";
import { cpSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const inPackage = (name) => inRoot(`dist/package/${name}`);

/** The files that the page loads only on demand: the sample, the fitness model, and all that teaching, videos and tables need. */
const ON_DEMAND = /\/(sample|fitness|teach|decoded|table)[-_]/;
/** The bases of old links and the PDF reader, which are fetched, and then kept, only by whoever needs them. */
const RARE = /\/(version-\d+-|pdf[-.])/;
/** The service worker keeps the page under its folder's name, and few visitors try IXMAS. */
const UNLISTED = /^(index\.html|licences\.txt)$|\/ixmas-/;

const inPdfJs = (path) => inRoot(`node_modules/pdfjs-dist/${path}`);
const PDF_FOLDER = `pdf-${JSON.parse(readFileSync(inPdfJs("package.json"))).version}`;

/** Copies the fonts and decoders that PDF.js fetches by name, but not its engine for a PDF's scripts. */
const pdfFiles = {
  name: "pdf-files",
  writeBundle({ dir }) {
    const options = { recursive: true, filter: (path) => !/quickjs|nowasm/i.test(path) };
    for (const part of ["cmaps", "iccs", "standard_fonts", "wasm"]) {
      cpSync(inPdfJs(part), `${dir}/${PDF_FOLDER}/${part}`, options);
    }
  },
};

/** Builds the service worker last, since it holds the list of the other files. */
const serviceWorker = {
  name: "service-worker",
  async writeBundle({ dir }, bundle) {
    const files = Object.keys(bundle).filter((name) => !UNLISTED.test(name));
    const site = {
      first: files.filter((name) => !ON_DEMAND.test(name) && !RARE.test(name)),
      rare: [...files.filter((name) => RARE.test(name)), `${PDF_FOLDER}/`],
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
    PDF_FOLDER: JSON.stringify(PDF_FOLDER),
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
  plugins: [pdfFiles, serviceWorker],
  worker: { format: "es" },
  build: {
    outDir: inRoot("dist/site"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licences.txt" },
  },
};
