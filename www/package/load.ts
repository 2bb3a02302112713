import type { WasmFile } from "#files";
import { bases, defaultModel, fitnessLink } from "#models";
import type { ModelChoice, ModelSource } from "./api.js";
import { MAX_MODEL_BYTES, TOO_LARGE } from "./limits.js";
import { type CountBytes, read } from "./read.js";

/** A model's file, and perhaps the link of one that was taught on it. */
export interface Model {
  bytes: Uint8Array;
  link: string | undefined;
}

/** A module that only declares a function's type, with a 128-bit vector as its result. */
const SIMD_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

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
    const module = found instanceof WebAssembly.Module ? found : await compile(found, count);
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

async function compile(file: URL | Uint8Array<ArrayBuffer>, count?: CountBytes) {
  const bytes = file instanceof URL ? await read(file, count) : file;
  return WebAssembly.compile(bytes).catch((cause) => {
    const fault = WebAssembly.validate(bytes)
      ? "The page's content security policy must allow 'wasm-unsafe-eval'."
      : WebAssembly.validate(SIMD_MODULE)
        ? `The host sent something else for ${file}, such as its own page. Serve that file unchanged.`
        : "It needs a browser with WebAssembly SIMD (Chrome 91, Firefox 114, Safari 16.4 or later).";
    throw new Error(`Kinelet's WebAssembly did not compile. ${fault}`, { cause });
  });
}

export async function loadModel(
  { model = defaultModel(), link }: ModelChoice,
  count?: CountBytes,
): Promise<Model> {
  if (link !== undefined) checkLink(link);
  if (model === "fitness") {
    // It shares the default model's dictionary, and so travels as a link.
    const files = [loadBytes(defaultModel(), count), loadBytes(fitnessLink(), count)] as const;
    const [bytes, text] = await Promise.all(files);
    return { bytes, link: link ?? new TextDecoder().decode(text) };
  }
  const bytes = await loadBytes(model, count);
  if (bytes.length > MAX_MODEL_BYTES) throw new Error(`This is not a Kinelet model: ${TOO_LARGE}.`);
  return { bytes, link };
}

export function checkLink(link: unknown): void {
  if (typeof link !== "string") throw new TypeError("Give link as the text that was copied.");
}

/** The same link on the shipped base that it was taught on, if it does not fit its own. */
export async function findBase(
  model: Model,
  fits: (link: string, base: Uint8Array) => boolean,
  count?: CountBytes,
): Promise<Model> {
  const { link } = model;
  if (link === undefined || fits(link, model.bytes)) return model;
  for (const base of bases) {
    const bytes = await loadBytes(base(), count);
    if (fits(link, bytes)) return { bytes, link };
  }
  return model;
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
