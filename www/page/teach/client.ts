import { type Remote, wrap } from "comlink";
import { NOT_DOWNLOADED } from "../plain-words.js";
import type { Footage } from "../project/project.js";
import { Queue } from "../queue.js";
import type { TeachWorker } from "./teach-worker.js";

interface Connection {
  remote: Remote<TeachWorker>;
  failed: Promise<never>;
  /** The ids of the takes that the worker has. */
  held: Set<string>;
}

let connection: Connection | undefined;
const jobs = new Queue();

function connect(): Connection {
  const worker = new Worker(new URL("./teach-worker.ts", import.meta.url), { type: "module" });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => {
      connection = undefined;
      reject(new Error(NOT_DOWNLOADED));
    };
  });
  return { remote: wrap(worker), failed, held: new Set() };
}

/** Runs a job in the teaching worker, which is downloaded on first use. Jobs take turns. */
export function withTeacher<Result>(
  job: (remote: Remote<TeachWorker>) => Promise<Result>,
): Promise<Result> {
  return inTurn(({ remote }) => job(remote));
}

/** The same, for a job that needs the takes with these ids. Each is sent only once. */
export function withTakes<Result>(
  ids: string[],
  footage: Footage,
  job: (remote: Remote<TeachWorker>) => Promise<Result>,
): Promise<Result> {
  return inTurn(async (current) => {
    const fresh = [...footage].filter(([id]) => ids.includes(id) && !current.held.has(id));
    await current.remote.hold(ids, new Map(fresh));
    current.held = new Set(ids);
    return job(current.remote);
  });
}

function inTurn<Result>(job: (connection: Connection) => Promise<Result>): Promise<Result> {
  return jobs.run(() => {
    connection ??= connect();
    return Promise.race([job(connection), connection.failed]);
  });
}
