import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { inRoot } from "./paths.js";

export const kinelet = (...args) =>
  String(execFileSync(inRoot("target/debug/kinelet"), args, { stdio: "pipe" }));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** The events of `kinelet watch`, in the package's units. */
export function nativeEvents(...args) {
  const lines = kinelet("watch", "--json", "--repetitions", ...args).split("\n");
  const events = lines.filter(Boolean).map((line) => JSON.parse(line));
  return events.map(({ type, label, score, count, person, box, ...times }) => ({
    type,
    label,
    ...(score !== undefined && { score: Math.fround(score) }),
    ...(count !== undefined && { count }),
    ...(person && { person, box: mapValues(box, Math.fround) }),
    ...mapValues(times, (time) => time * 1000),
  }));
}

/** A program from `tests/runtimes`. */
export const runtime = (name) => inRoot(`tests/runtimes/node_modules/.bin/${name}`);

/** Installs the package in a folder, and gives a function that runs programs there. */
export function installPackage(cwd, from = "dist/site/kinelet.tgz") {
  mkdirSync(cwd, { recursive: true });
  const options = { cwd, stdio: "pipe", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } };
  const run = (program, ...args) => String(execFileSync(program, args, options));
  writeFileSync(`${cwd}/package.json`, '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", inRoot(from));
  return run;
}
