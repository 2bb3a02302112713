import type { CreateOptions, Recognizer } from "./api.js";
import { loadModel, loadWasm } from "./load.js";
import { WasmRecognizer } from "./recognizer.js";

export type * from "./api.js";

/** Loads a model, and gives a recogniser that is ready for `start` or `push`. */
export async function createRecognizer(options: CreateOptions = {}): Promise<Recognizer> {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new TypeError("createRecognizer takes an object, such as { model: url }.");
  }
  const { model: source, ...settings } = options;
  const [wasm, model] = await Promise.all([loadWasm(), loadModel(source)]);
  return new WasmRecognizer(wasm, model, settings);
}
