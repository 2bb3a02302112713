// The visitor's own slides, which are kept in the browser.
import { onDemand } from "../plain-words.js";
import { connect, type SlideFile } from "../project/database.js";
import { quoted } from "../words.js";

/** Gives the slide's picture. A PDF's page is drawn only when it is asked for. */
export type Slide = () => Promise<HTMLElement>;

export interface Deck {
  slides: Slide[];
  close(): void;
}

const MAX_BYTES = 500e6;

/** In the order of the files' names. It tells whether the browser stored them too. */
export async function keepDeck(chosen: File[]): Promise<[Deck, boolean]> {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new Error(`Slides may take up ${MAX_BYTES / 1e6} MB. Export them at a smaller size.`);
  }
  chosen.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const read = async (file: File) => ({
    name: file.name,
    type: file.type,
    bytes: await file.arrayBuffer(),
  });
  const files = await Promise.all(chosen.map(read));
  const deck = await openDeck(files);
  const stored = connect().then((database) => database.put("slides", files, "deck"));
  return [deck, await stored.then(Boolean, () => false)];
}

export async function keptDeck(): Promise<Deck> {
  const stored = connect().then((database) => database.get("slides", "deck"));
  return openDeck((await stored.catch(() => [])) ?? []);
}

async function openDeck(files: SlideFile[]): Promise<Deck> {
  const decks = await Promise.all(files.map(openFile));
  return {
    slides: decks.flatMap(({ slides }) => slides),
    close() {
      for (const deck of decks) deck.close();
    },
  };
}

async function openFile(file: SlideFile): Promise<Deck> {
  const start = new TextDecoder().decode(file.bytes.slice(0, 1024));
  if (start.includes("%PDF-")) return (await onDemand(import("./pdf.js"))).openPdf(file);
  const image = await imageOf(file);
  return { slides: [async () => image], close() {} };
}

function imageOf({ name, type, bytes }: SlideFile): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(new Blob([bytes], { type }));
  const image = Object.assign(new Image(), { alt: name, src });
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () =>
      reject(
        new Error(
          `This browser cannot show ${quoted(name)}. Export it as a PDF, or as PNG or JPEG pictures.`,
        ),
      );
  }).finally(() => URL.revokeObjectURL(src));
}
