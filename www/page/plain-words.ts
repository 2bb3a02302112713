// The package speaks to developers. This says the same to a visitor, with a remedy that they have.

export const NOT_DOWNLOADED = "part of the page did not download. Check the connection";

const REWORDINGS: [RegExp, string][] = [
  [
    /Could not load .*Check that the file is there.*|Kinelet's WebAssembly.*The host sent.*/,
    NOT_DOWNLOADED,
  ],
  [
    /Kinelet's WebAssembly did not compile.*/,
    "This browser cannot run Kinelet. Use Chrome 91, Firefox 114, Safari 16.4 or a later one",
  ],
  [/Give its <iframe> allow="camera", or open/, "Open"],
  [/Use https:\/\/ or localhost/, "Open this page at an address that begins with https://"],
  [
    /the link is damaged \(.*\); download or make it again|this is not a Kinelet link;.*/,
    "it is cut short or changed. Ask its sender for it again, or for the model’s file",
  ],
  [/ \([^()]*\); download or make it again/, ". Get a new copy"],
  [/; check the path or address/, ""],
  [/this Kinelet; update Kinelet/, "this page. Reload the page while you are online"],
  [/(bad setting|bad frame|cannot learn): /, ""],
];

/** A clause, to follow a colon. */
export function reasonOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const plain = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), text);
  return plain.replace(/\.$/, "");
}

export function sentenceOf(error: unknown): string {
  const text = reasonOf(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[!?]$/.test(text) ? "" : ".");
}

export function isFailedDownload(error: unknown): boolean {
  return reasonOf(error).includes(NOT_DOWNLOADED);
}

/** A part of the page that is downloaded on first use. */
export function onDemand<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch((cause) => {
    throw new Error(NOT_DOWNLOADED, { cause });
  });
}
