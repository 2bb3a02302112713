import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { inRoot } from "./paths.js";

export const kinelet = (...args) =>
  String(execFileSync(inRoot("target/debug/kinelet"), args, { stdio: "pipe" }));

/** The events of `kinelet watch`, in the package's units. */
export function nativeEvents(...args) {
  const lines = kinelet("watch", "--json", ...args).split("\n");
  const events = lines.filter(Boolean).map((line) => JSON.parse(line));
  return events.map(({ type, label, score, count, ...times }) => ({
    type,
    label,
    score: Math.fround(score),
    start: times.start * 1000,
    at: times.at * 1000,
    ...(type === "actionend" && { end: times.end * 1000, count }),
  }));
}

/** The events of the package. */
export function eventsOf(recognizer, clip) {
  const events = [];
  const removers = ["action", "actionend"].map((type) =>
    recognizer.on(type, (event) => events.push(event)),
  );
  for (const [frame, time] of clip) recognizer.push(frame, time);
  recognizer.flush();
  for (const remove of removers) remove();
  return events;
}

/** Installs the site's tarball in a folder, and gives a function that runs programs there. */
export function installPackage(cwd) {
  mkdirSync(cwd, { recursive: true });
  const run = (program, ...args) => String(execFileSync(program, args, { cwd, stdio: "pipe" }));
  writeFileSync(`${cwd}/package.json`, '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", inRoot("dist/site/kinelet.tgz"));
  return run;
}
