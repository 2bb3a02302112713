// Says what the page is busy with, for as long as it is.
import { find, fromTemplate, setProgress, setText } from "./dom.js";
import { placeToasts } from "./toasts.js";

interface Traits {
  cancellable?: boolean;
  /** Leaving the page would lose the visitor's work. */
  precious?: boolean;
}

export class Task {
  readonly #element = fromTemplate("#task");
  readonly #run = new AbortController();
  readonly #guard = (event: Event) => event.preventDefault();
  /** Aborted if the visitor cancels. */
  readonly signal = this.#run.signal;

  constructor(text: string, { cancellable = false, precious = false }: Traits = {}) {
    const cancelButton = find("button", HTMLButtonElement, this.#element);
    cancelButton.hidden = !cancellable;
    cancelButton.onclick = () => this.cancel();
    if (precious) addEventListener("beforeunload", this.#guard);
    this.say(text);
    find("#tasks", HTMLElement).append(this.#element);
    placeToasts();
  }

  /** `share` is how much is done, if that is known. */
  say(text: string, share?: number): void {
    const bar = find("progress", HTMLProgressElement, this.#element);
    setText(find("p", HTMLElement, this.#element), text);
    bar.hidden = share === undefined;
    setProgress(bar, share ?? 0);
  }

  cancel(): void {
    this.#run.abort();
    this.end();
  }

  end(): void {
    this.#element.remove();
    removeEventListener("beforeunload", this.#guard);
  }

  /** Lasts as long as the job. If it is cancelled, there is no result and no failure. */
  async run<Result>(job: (task: Task) => Promise<Result>): Promise<Result | undefined> {
    try {
      return await job(this);
    } catch (error) {
      if (this.signal.aborted) return undefined;
      throw error;
    } finally {
      this.end();
    }
  }
}
