// The package's own files. Bundlers look for exactly these expressions.

export type WasmFile = () => URL | WebAssembly.Module;

export const kineletWasm: WasmFile = () => new URL("./kinelet.wasm", import.meta.url);
export const teachWasm: WasmFile = () => new URL("./teach.wasm", import.meta.url);
export const fusionWasm: WasmFile = () => new URL("./fusion.wasm", import.meta.url);
export const defaultModel = (): URL | ArrayBuffer => new URL("./default.kinelet", import.meta.url);
export const fitnessLink = (): URL | ArrayBuffer => new URL("./fitness.link", import.meta.url);

/** Every model that a link may have been taught on, newest first. `models/lib.rs` lists the same. */
export const bases = [defaultModel, () => new URL("./version-1.kinelet", import.meta.url)];
