import type { Recognizer, Span, Take } from "kinelet";
import { LONGEST_GAP_MS } from "../../package/limits.js";
import { find, setText } from "../dom.js";
import { clearProblem } from "../messages.js";
import type { Action } from "../project/project.js";
import type { Sources } from "../watch/sources.js";
import type { Stage } from "../watch/stage.js";
import { titleOf } from "../words.js";

/** People start a little before the cue. */
const LEAD_MS = 300;
/** After this many still takes in a row, nobody is there. */
const PATIENCE = 3;

/** Talks the visitor through takes, on the picture and large enough to read from across a room. */
export class Prompter {
  /** The id of the action that is being recorded. */
  action: string | undefined;
  readonly #recognizer: Recognizer;
  readonly #sources: Sources;
  readonly #stage: Stage;
  readonly #screen = find("#prompter", HTMLElement);
  readonly #cancelButton = find("#prompter-cancel", HTMLButtonElement);
  #shoot: AbortController | undefined;

  constructor(recognizer: Recognizer, sources: Sources, stage: Stage) {
    this.#recognizer = recognizer;
    this.#sources = sources;
    this.#stage = stage;
    this.#cancelButton.onclick = () => this.cancel();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    stage.changed.listen(() => this.cancel());
  }

  cancel(): void {
    this.#shoot?.abort();
  }

  /** Records takes one after another, and hands over each as it is cut. */
  async record(action: Action, count: number, keep: (take: Take) => void): Promise<void> {
    const asker = document.activeElement as HTMLElement | null;
    clearProblem();
    this.cancel();
    find("#stage", HTMLElement).scrollIntoView({ block: "nearest" });
    if (!this.#stage.showingCamera) await this.#sources.useCamera();
    if (!this.#stage.showingCamera) return;

    this.cancel();
    const shoot = new AbortController();
    this.#shoot = shoot;
    this.action = action.id;
    this.#screen.hidden = false;
    this.#cancelButton.focus({ preventScroll: true });
    try {
      for (let number = 1; number <= count; number++) {
        const which = count > 1 ? `, take ${number} of ${count}` : "";
        const take = await this.#recordUntilMoved(titleOf(action.label) + which, shoot.signal);
        shoot.signal.throwIfAborted();
        keep(take);
      }
    } catch (error) {
      if (!shoot.signal.aborted) throw error;
    } finally {
      if (this.#shoot === shoot) {
        this.#shoot = undefined;
        this.action = undefined;
        this.#screen.hidden = true;
        asker?.focus({ preventScroll: true });
      }
    }
  }

  async #recordUntilMoved(title: string, signal: AbortSignal): Promise<Take> {
    for (let tries = 1; ; tries++) {
      const again = tries > 1 ? "Nothing moved. Once more: " : "";
      setText(find("#prompter-title", HTMLElement), again + title);
      const span = await this.#recordOne(signal);
      try {
        return await this.#recognizer.take(span);
      } catch (error) {
        if (tries === PATIENCE) throw error;
      }
    }
  }

  async #recordOne(signal: AbortSignal): Promise<Span> {
    const cue = find("#prompter-cue", HTMLElement);
    const progress = find("#prompter-progress", HTMLProgressElement);
    const countdown = 1000 * Number(find("#countdown", HTMLSelectElement).value);
    const length = 1000 * Number(find("#take-length", HTMLSelectElement).value);

    this.#screen.classList.remove("recording");
    setText(cue, "");
    const from = await this.#wait(countdown, signal, (left) => {
      setText(cue, `${Math.ceil(left / 1000)}`);
    });
    if (from === undefined) return this.#recordOne(signal);
    this.#screen.classList.add("recording");
    setText(cue, "Go!");
    progress.value = 0;
    const to = await this.#wait(length, signal, (left) => {
      progress.value = 1 - left / length;
    });
    if (to === undefined) return this.#recordOne(signal);
    return { from: from - LEAD_MS, to };
  }

  /**
   * Waits by the frames' own clock, which the take is cut by, and gives the time at the end.
   * It gives none if that clock breaks, as in sleep, and then the take must begin again.
   */
  #wait(
    length: number,
    signal: AbortSignal,
    show: (left: number) => void,
  ): Promise<number | undefined> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      let end: number | undefined;
      let last: number | undefined;
      const stop = this.#recognizer.on("frame", ({ at }) => {
        const step = at - (last ?? at);
        last = at;
        if (step < 0 || step > LONGEST_GAP_MS) {
          stop();
          return resolve(undefined);
        }
        end ??= at + length;
        if (at < end) return show(Math.min(length, end - at));
        stop();
        resolve(at);
      });
      signal.onabort = () => {
        stop();
        reject(signal.reason);
      };
    });
  }
}
