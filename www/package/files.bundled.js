// files.ts for bundlers. Most copy no files, and Vite's development server may refuse to serve them.
// Vite's build does copy them. It replaces this test with `true`, and so drops the packed ones.
import * as beside from "./files.js";
import * as packed from "./files.packed.js";

export const kineletWasm = import.meta.env?.PROD ? beside.kineletWasm : packed.kineletWasm;
export const teachWasm = import.meta.env?.PROD ? beside.teachWasm : packed.teachWasm;
export const fusionWasm = import.meta.env?.PROD ? beside.fusionWasm : packed.fusionWasm;
export const workerScript = import.meta.env?.PROD ? beside.workerScript : packed.workerScript;
export const defaultModel = import.meta.env?.PROD ? beside.defaultModel : packed.defaultModel;
export const fitnessLink = import.meta.env?.PROD ? beside.fitnessLink : packed.fitnessLink;
export const bases = import.meta.env?.PROD ? beside.bases : packed.bases;
