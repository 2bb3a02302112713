import { Watcher } from "./watcher.js";

const watcher = new Watcher((reply) => postMessage(reply));
addEventListener("message", ({ data }) => watcher.postMessage(data));
