import { type ActionEndEvent, createRecognizer, type Recognizer } from "kinelet";
import { showNews, showProblem } from "../messages.js";
import { reasonOf } from "../plain-words.js";
import { Signal } from "../signal.js";
import { spanOf } from "../teach/span.js";
import { quoted } from "../words.js";
import { hasRoomFor, type LabelledPair } from "./pairs.js";

/** Runs a new camera beside the known one, and cuts from both whatever the known one recognises. */
export class Pairing {
  /** Sent when `pairs` or `stream` change. */
  readonly changed = new Signal();
  pairs: LabelledPair[] = [];
  /** The new camera's picture, while it is on. */
  stream: MediaStream | null = null;
  readonly #known: Recognizer;
  #run: AbortController | undefined;

  constructor(known: Recognizer) {
    this.#known = known;
  }

  async start(deviceId: string): Promise<void> {
    this.stop();
    this.#run = new AbortController();
    const { signal } = this.#run;
    const fresh = await createRecognizer({ record: true });
    if (signal.aborted) return fresh.dispose();

    // Each camera's times count from its own first frame.
    const clocks = { known: 0, fresh: 0 };
    const removers = [
      () => fresh.dispose(),
      this.#known.on("frame", ({ at }) => {
        clocks.known = at - performance.now();
      }),
      this.#known.on("actionend", (event) => this.#cut(fresh, event, clocks.fresh - clocks.known)),
    ];
    signal.onabort = () => {
      for (const remove of removers) remove();
    };
    fresh.on("frame", ({ at }) => {
      clocks.fresh = at - performance.now();
    });
    const fail = (error: Error) => {
      this.stop();
      showProblem(`The new camera: ${reasonOf(error)}`);
    };
    fresh.on("error", fail);
    await fresh.start({ deviceId: { exact: deviceId } }).catch(fail);
    if (signal.aborted) return;
    this.stream = fresh.stream;
    this.changed.send();
  }

  stop(): void {
    this.#run?.abort();
    this.stream = null;
    this.changed.send();
  }

  forget(): void {
    this.pairs = [];
    this.stop();
  }

  async #cut(fresh: Recognizer, event: ActionEndEvent, ahead: number): Promise<void> {
    const { label } = event;
    const { pairs } = this;
    if (!hasRoomFor(pairs, label)) return;
    try {
      const takes = [this.#known.take(spanOf(event)), fresh.take(spanOf(event, ahead))] as const;
      const [source, target] = await Promise.all(takes);
      pairs.push({ label, source, target });
      this.changed.send();
    } catch {
      if (this.stream) showNews(`Only one camera saw that ${quoted(label)}. Stay in view of both.`);
    }
  }
}
