import { workerScript } from "#files";
import type { Reply, Request } from "./messages.js";
import { Watcher } from "./watcher.js";

interface Runner {
  postMessage(request: Request, transfer: Transferable[]): void;
  terminate(): void;
}

function startWorker(): Worker {
  const found = workerScript();
  // Next.js gives a stand-in for a URL, which has no origin.
  const file = found instanceof URL ? new URL(found.href, location.href) : found;
  if (file instanceof URL && file.origin === origin) return new Worker(file);
  // A worker's own script must be from the page's origin, but what it imports need not be.
  const script = file instanceof URL ? `importScripts(${JSON.stringify(file)})` : file;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    return new Worker(address);
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** A watcher in a worker, or on the page's own thread where the page allows no worker. */
export class Thread {
  readonly #receive: (reply: Reply) => void;
  #watcher: Runner | undefined;
  /** What the worker was sent before its first reply. Frames come only after that. */
  #unanswered: Request[] | undefined = [];

  constructor(receive: (reply: Reply) => void) {
    this.#receive = receive;
    try {
      const worker = startWorker();
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.#unanswered = undefined;
        receive(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        if (this.#unanswered) this.#stayHere();
        else receive({ type: "error", message: event.message });
      };
      this.#watcher = worker;
    } catch {
      this.#stayHere();
    }
  }

  send(request: Request, transfer: Transferable[] = []): void {
    this.#unanswered?.push(request);
    this.#watcher?.postMessage(request, transfer);
  }

  terminate(): void {
    this.#watcher?.terminate();
    this.#watcher = undefined;
    this.#unanswered = undefined;
  }

  #stayHere(): void {
    console.warn("Kinelet's worker was refused or is missing, so it runs on the page's thread.");
    const requests = this.#unanswered ?? [];
    this.terminate();
    this.#watcher = new Watcher(this.#receive);
    for (const request of requests) this.send(request);
  }
}
