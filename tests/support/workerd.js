import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "rolldown";
import { runtime } from "./programs.js";

const MODULE_KINDS = { wasm: "wasm", bin: "data" };

/** Bundles a worker by Wrangler's default rules, and serves it with workerd on loopback. */
export async function serveWorker(folder, script) {
  const files = new Set();
  const keepFiles = {
    name: "keep-files",
    resolveId(name) {
      if (!Object.hasOwn(MODULE_KINDS, name.split(".").at(-1))) return null;
      files.add(basename(name));
      return { id: name, external: "absolute" };
    },
  };
  await build({
    cwd: folder,
    input: script,
    resolve: { conditionNames: ["workerd", "worker", "browser"] },
    plugins: [keepFiles],
    output: { file: `${folder}/bundle.js` },
  });
  const modules = [...files].map(
    (name) =>
      `(name = "${name}", ${MODULE_KINDS[name.split(".").at(-1)]} = embed "node_modules/kinelet/${name}")`,
  );
  writeFileSync(
    `${folder}/config.capnp`,
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (
       services = [
         (name = "main", worker = (
           compatibilityDate = "2025-01-01",
           modules = [(name = "bundle.js", esModule = embed "bundle.js"), ${modules}])),
         (name = "internet", network = (allow = []))],
       sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const server = spawn(runtime("workerd"), ["serve", "config.capnp", "--control-fd=3"], {
    cwd: folder,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  const [message] = await Promise.race([once(server.stdio[3], "data"), once(server, "exit")]);
  if (server.exitCode !== null) throw new Error("workerd did not start.");
  return { origin: `http://127.0.0.1:${JSON.parse(message).port}`, close: () => server.kill() };
}
