import { defaultModel, type WasmFile } from "#files";
import type { ModelChoice, ModelSource } from "./api.js";
import { joined } from "./bytes.js";

/** A model's file, and perhaps the link of one that was taught on it. */
export interface Model {
  bytes: Uint8Array;
  link: string | undefined;
}

/** Told the length of each piece of a file as it arrives. */
export type CountBytes = (bytes: number) => void;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): {
    readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
  };
}

/** The core's own limit, met here so that a wrong file never grows the wasm's memory. */
const MAX_BYTES = 64 << 20;
const TOO_LARGE = "it is larger than the 64 MiB that a model may be";

/** A loader that compiles its wasm once for all callers. A failure is not remembered. */
export function wasmLoader(
  file: WasmFile,
  instantiate: (input: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
): (count?: CountBytes) => Promise<WebAssembly.Module> {
  let wasm: Promise<WebAssembly.Module> | undefined;

  async function load(count?: CountBytes): Promise<WebAssembly.Module> {
    if (typeof WebAssembly === "undefined") {
      throw new Error("This browser has WebAssembly turned off. Allow it for this site.");
    }
    const found = file();
    const module = found instanceof URL ? await compile(found, count) : found;
    await instantiate({ module_or_path: module });
    return module;
  }

  return (count) => {
    wasm ??= load(count).catch((error) => {
      wasm = undefined;
      throw error;
    });
    return wasm;
  };
}

async function compile(address: URL, count?: CountBytes): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await read(address, count)).catch((cause) => {
    throw new Error(
      "Kinelet's WebAssembly did not compile. It needs a browser with WebAssembly SIMD " +
        "(Chrome 91, Firefox 114, Safari 16.4 or later), its .wasm files served unchanged, " +
        "and 'wasm-unsafe-eval' in a content security policy.",
      { cause },
    );
  });
}

export async function loadModel(
  { model = defaultModel(), link }: ModelChoice,
  count?: CountBytes,
): Promise<Model> {
  const code = link === undefined ? undefined : linkCode(link);
  const bytes = await loadBytes(model, count);
  if (bytes.length > MAX_BYTES) throw new Error(`This is not a Kinelet model: ${TOO_LARGE}.`);
  return { bytes, link: code };
}

/** What follows `#model=` in the page's address, which is all of a bare code. */
export function linkCode(link: string): string {
  if (typeof link !== "string") throw new TypeError("Give link as the text that was copied.");
  return link.replace(/^.*#model=/s, "").trim();
}

/** Bytes are copied, because each `start` needs them again. */
async function loadBytes(source: ModelSource, count?: CountBytes): Promise<Uint8Array> {
  if (typeof source === "string" || source instanceof URL) return read(source, count);
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  throw new TypeError("model must be the address of a .kinelet file, or its bytes.");
}

async function read(address: string | URL, count?: CountBytes): Promise<Uint8Array<ArrayBuffer>> {
  // Not an import, which bundlers would try to resolve for the browser.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.(
    "node:fs/promises",
  );
  const name = String(address);
  try {
    if (files && !/^(https?|data|blob):/i.test(name)) {
      const bytes = await files.readFile(name.startsWith("file:") ? new URL(name) : name);
      count?.(bytes.length);
      return bytes;
    }
    return await download(address, count);
  } catch (cause) {
    const remedy = "Check that the file is there and, on another site, that it allows CORS.";
    throw new Error(`Could not load ${name} (${(cause as Error).message}). ${remedy}`, { cause });
  }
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
    if (length <= MAX_BYTES) continue;
    await reader.cancel();
    throw new Error(TOO_LARGE);
  }
  return joined(pieces);
}
