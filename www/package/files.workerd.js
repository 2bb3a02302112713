// files.ts for workerd, which has no files to read and compiles no wasm at run time.
import model from "./default.workerd.bin";
import fusion from "./fusion.wasm";
import kinelet from "./kinelet.wasm";
import teach from "./teach.wasm";

export const kineletWasm = () => kinelet;
export const teachWasm = () => teach;
export const fusionWasm = () => fusion;
export const defaultModel = () => model;
