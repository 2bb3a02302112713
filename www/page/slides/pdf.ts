// Reads a PDF with PDF.js. It is downloaded only when one is opened.
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentProxy,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import workerAddress from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { NOT_DOWNLOADED } from "../plain-words.js";
import type { SlideFile } from "../project/database.js";
import { quoted } from "../words.js";
import type { Deck } from "./deck.js";

/** The folder of the fonts and decoders that some PDFs need, filled in by the build. */
declare const PDF_FOLDER: string;
/** The longer side of a drawn page, in pixels. */
const SIDE = 2560;

GlobalWorkerOptions.workerSrc = workerAddress;

export async function openPdf({ name, bytes }: SlideFile): Promise<Deck> {
  const folder = (part: string) => new URL(`${PDF_FOLDER}/${part}/`, location.href).href;
  const task = getDocument({
    // Its worker takes these bytes away.
    data: bytes.slice(0),
    cMapUrl: folder("cmaps"),
    standardFontDataUrl: folder("standard_fonts"),
    wasmUrl: folder("wasm"),
    iccUrl: folder("iccs"),
  });
  const file = await task.promise.catch((cause: Error) => {
    void task.destroy();
    if (/fake worker/.test(cause.message)) throw new Error(NOT_DOWNLOADED, { cause });
    const fault =
      cause.name === "PasswordException"
        ? "has a password. Export it without one"
        : "is damaged. Export it again";
    throw new Error(`${quoted(name)} ${fault}.`, { cause });
  });
  return {
    slides: Array.from({ length: file.numPages }, (_, index) => () => draw(file, index + 1, name)),
    close: () => void task.destroy(),
  };
}

async function draw(file: PDFDocumentProxy, number: number, name: string): Promise<HTMLElement> {
  const page = await file.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: SIDE / Math.max(width, height) });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: viewport.width,
    height: viewport.height,
    role: "img",
    ariaLabel: `${name}, page ${number}`,
  });
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
  return canvas;
}
