// files.ts with every file inside the code, so that there is nothing to copy, serve or fetch.
import { inflateSync } from "fflate";
import model from "./packed/default.kinelet.js";
import fitness from "./packed/fitness.link.js";
import fusion from "./packed/fusion.wasm.js";
import kinelet from "./packed/kinelet.wasm.js";
import teach from "./packed/teach.wasm.js";
import version1 from "./packed/version-1.kinelet.js";
import worker from "./packed/worker.js.js";

function unpack(base64) {
  const letters = atob(base64);
  // Much faster than `Uint8Array.from`, and older than `fromBase64`.
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return inflateSync(bytes);
}

export const kineletWasm = () => unpack(kinelet);
export const teachWasm = () => unpack(teach);
export const fusionWasm = () => unpack(fusion);
export const workerScript = () => unpack(worker);
export const defaultModel = () => unpack(model);
export const fitnessLink = () => unpack(fitness);
export const bases = [defaultModel, () => unpack(version1)];
