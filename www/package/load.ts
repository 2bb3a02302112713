import instantiate from "#wasm";
import type { ModelSource } from "./api.js";

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): {
    readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
  };
}

let wasm: Promise<WebAssembly.Module> | undefined;

/** Compiled once for all recognisers and their workers. A failure is not remembered. */
export function loadWasm(): Promise<WebAssembly.Module> {
  wasm ??= compile().catch((error) => {
    wasm = undefined;
    throw error;
  });
  return wasm;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = await read(new URL("./kinelet.wasm", import.meta.url));
  const module = await WebAssembly.compile(bytes).catch((cause) => {
    throw new Error(
      "Kinelet's WebAssembly did not compile. It needs a browser with WebAssembly SIMD " +
        "(Chrome 91, Firefox 114, Safari 16.4 or later), and kinelet.wasm served unchanged.",
      { cause },
    );
  });
  await instantiate({ module_or_path: module });
  return module;
}

/** Bytes are copied, because each `start` needs them again. */
export async function loadModel(source: ModelSource | undefined): Promise<Uint8Array> {
  if (source === undefined) return read(new URL("./default.kinelet", import.meta.url));
  if (typeof source === "string" || source instanceof URL) return read(source);
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  throw new TypeError("model must be the address of a .kinelet file, or its bytes.");
}

async function read(address: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  // Not an import, which bundlers would try to resolve for the browser.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.(
    "node:fs/promises",
  );
  const name = String(address);
  try {
    if (files && !/^(https?|data|blob):/i.test(name)) {
      return await files.readFile(name.startsWith("file:") ? new URL(name) : name);
    }
    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Error(`Could not load ${name} (${reason}). Check that the file is there.`, { cause });
  }
}
