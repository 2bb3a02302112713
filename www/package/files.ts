// The package's own files, beside its code. Bundlers look for exactly these expressions.

/** Where a file is, or else its contents. */
export type OwnFile = () => URL | Uint8Array<ArrayBuffer>;
export type WasmFile = () => ReturnType<OwnFile> | WebAssembly.Module;

export const kineletWasm: WasmFile = () => new URL("./kinelet.wasm", import.meta.url);
export const teachWasm: WasmFile = () => new URL("./teach.wasm", import.meta.url);
export const fusionWasm: WasmFile = () => new URL("./fusion.wasm", import.meta.url);
export const workerScript: OwnFile = () => new URL("./worker.js", import.meta.url);
export const defaultModel: OwnFile = () => new URL("./default.kinelet", import.meta.url);
export const fitnessLink: OwnFile = () => new URL("./fitness.link", import.meta.url);

/** Every model that a link may have been taught on, newest first. `models/lib.rs` lists the same. */
export const bases: OwnFile[] = [
  defaultModel,
  () => new URL("./version-1.kinelet", import.meta.url),
];
