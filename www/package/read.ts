// Reading a file by its address, in any runtime.
import { joined } from "./bytes.js";
import { MAX_MODEL_BYTES, TOO_LARGE } from "./limits.js";
import { nodeModule } from "./node.js";

/** Told the length of each piece of a file as it arrives. */
export type CountBytes = (bytes: number) => void;

type Bytes = Uint8Array<ArrayBuffer>;

export async function read(address: string | URL, count?: CountBytes): Promise<Bytes> {
  const file = onDisk(address);
  try {
    if (!file) return await download(address, count);
    const bytes = await file.fs.promises.readFile(file.path);
    count?.(bytes.length);
    return bytes;
  } catch (cause) {
    throw failure(address, cause);
  }
}

/** Blocks its thread. It is for `fromLink`, which gives its result at once. */
export function readNow(address: URL): Bytes {
  const file = onDisk(address);
  try {
    if (file) return file.fs.readFileSync(file.path);
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    // A page's blocking request can only give text. In this character set, that is a byte a letter.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    if (request.status !== 200) throw new Error(`status ${request.status}`);
    return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
  } catch (cause) {
    throw failure(address, cause);
  }
}

function onDisk(address: string | URL) {
  const fs = nodeModule("node:fs");
  const name = String(address);
  if (!fs || /^(https?|data|blob):/i.test(name)) return undefined;
  return { fs, path: name.startsWith("file:") ? new URL(name) : name };
}

function failure(address: string | URL, cause: unknown): Error {
  const reason = (cause as Error).message;
  return new Error(`Could not load ${address} (${reason}). ${remedy(address, cause)}`, { cause });
}

/** A browser does not say why a request got no answer, so this names what could have stopped it. */
function remedy(address: string | URL, cause: unknown): string {
  const page = globalThis.location?.href;
  if (page && cause instanceof TypeError) {
    const { origin, protocol } = new URL(address, page);
    if (protocol === "file:")
      return "A page that is opened as a file cannot read other files. Serve it, or use a link.";
    if (origin !== location.origin)
      return "Check that the file is there, and that its site allows CORS.";
  }
  return "Check that the file is there.";
}

async function download(address: string | URL, count?: CountBytes) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  let length = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    length += piece.value.length;
    count?.(piece.value.length);
    if (length <= MAX_MODEL_BYTES) continue;
    await reader.cancel();
    throw new Error(TOO_LARGE);
  }
  return joined(pieces);
}
