// Reads a stranger's zip as a stream, so that its limits hold whatever its headers claim.
import { Unzip, type UnzipFile, UnzipInflate } from "fflate";
import { joined } from "../../package/bytes.js";

export const DAMAGED = "it is not a Kinelet project, or it is damaged. Get a new copy";

const MAX_FILES = 4000;
const MAX_FILE_MIB = 16;
const MAX_TOTAL_BYTES = 2 ** 30;
/** Inflating gives up to a thousand times as much, before any limit can be checked. */
const PIECE_BYTES = 1 << 14;

class PastLimit extends Error {
  constructor(what: string) {
    super(`it holds more than a project may: ${what}`);
  }
}

/** The files that are wanted, by name. */
export async function unzip(
  zip: Blob,
  isWanted: (name: string) => boolean,
): Promise<Map<string, Uint8Array>> {
  if (zip.size > MAX_TOTAL_BYTES) throw new PastLimit("over 1 GiB");
  if ((await zip.slice(0, 4).text()) !== "PK\x03\x04") throw new Error(DAMAGED);
  const files = new Map<string, Uint8Array>();
  let [count, total] = [0, 0];
  // Not thrown from the callbacks, since the library would catch it and call them again.
  let failure: Error | undefined;

  function read(file: UnzipFile): void {
    if (++count > MAX_FILES) failure ??= new PastLimit(`over ${MAX_FILES} files`);
    const pieces: Uint8Array[] = [];
    let length = 0;
    file.ondata = (error, piece, isLast) => {
      if (error) failure ??= new Error(DAMAGED);
      if (failure) return;
      length += piece.length;
      total += piece.length;
      if (length > MAX_FILE_MIB << 20) failure = new PastLimit(`a file over ${MAX_FILE_MIB} MiB`);
      if (total > MAX_TOTAL_BYTES) failure = new PastLimit("over 1 GiB");
      if (!isWanted(file.name)) return;
      pieces.push(piece.slice());
      if (isLast) files.set(file.name, joined(pieces.splice(0)));
    };
    // The library would hoard the bytes of a file that is not started.
    file.start();
  }

  const reader = new Unzip(read);
  reader.register(UnzipInflate);
  try {
    for await (const piece of piecesOf(zip)) {
      reader.push(piece);
      if (failure) break;
    }
    if (!failure) reader.push(new Uint8Array(), true);
  } catch {
    failure ??= new Error(DAMAGED);
  }
  if (failure) throw failure;
  return files;
}

async function* piecesOf(file: Blob): AsyncGenerator<Uint8Array> {
  const blockBytes = 64 * PIECE_BYTES;
  for (let start = 0; start < file.size; start += blockBytes) {
    const block = new Uint8Array(await file.slice(start, start + blockBytes).arrayBuffer());
    for (let at = 0; at < block.length; at += PIECE_BYTES)
      yield block.subarray(at, at + PIECE_BYTES);
  }
}
