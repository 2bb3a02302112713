import { kineletWasm } from "#files";
import instantiate, { linkFits } from "#wasm";
import type { CreateOptions, Recognizer } from "./api.js";
import { checkObject } from "./checks.js";
import { findBase, loadModel, wasmLoader } from "./load.js";
import { WasmRecognizer } from "./recognizer.js";

export type * from "./api.js";

const loadWasm = wasmLoader(kineletWasm, instantiate);

/** Loads a model, and gives a recogniser that is ready for `start` or `push`. */
export async function createRecognizer(options: CreateOptions = {}): Promise<Recognizer> {
  checkObject("createRecognizer", options);
  const { model, link, onProgress, ...settings } = options;
  let loaded = 0;
  const count = (bytes: number) => {
    loaded += bytes;
    onProgress?.(loaded);
  };
  const [wasm, chosen] = await Promise.all([loadWasm(count), loadModel({ model, link }, count)]);
  return new WasmRecognizer(wasm, await findBase(chosen, linkFits, count), settings);
}
