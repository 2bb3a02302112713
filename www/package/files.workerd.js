// files.ts for workerd, which has no files to read and compiles no wasm at run time.
import model from "./default.workerd.bin";
import fitness from "./fitness.workerd.bin";
import fusion from "./fusion.wasm";
import kinelet from "./kinelet.wasm";
import teach from "./teach.wasm";
import version1 from "./version-1.workerd.bin";

export const kineletWasm = () => kinelet;
export const teachWasm = () => teach;
export const fusionWasm = () => fusion;
export const workerScript = undefined;
export const defaultModel = () => new Uint8Array(model);
export const fitnessLink = () => new Uint8Array(fitness);
export const bases = [defaultModel, () => new Uint8Array(version1)];
