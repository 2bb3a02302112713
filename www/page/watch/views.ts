import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import type { Models } from "../models.js";
import { recall, remember } from "../preferences.js";
import type { Stage } from "./stage.js";

/** For a model, the view that each camera was last used with, by the device's id. */
type Assigned = Record<string, string>;

/** The view that was last chosen serves for videos, and for cameras that have none yet. */
const LATEST = "latest";

/** The choice among a model's views, which follows the camera that is on. */
export class Views {
  readonly #choice = find("#view-choice", HTMLSelectElement);
  readonly #recognizer: Recognizer;
  readonly #models: Models;
  readonly #stage: Stage;

  constructor(recognizer: Recognizer, models: Models, stage: Stage) {
    this.#recognizer = recognizer;
    this.#models = models;
    this.#stage = stage;
    for (const signal of [models.changed, stage.changed]) signal.listen(() => this.#apply());
    this.#choice.onchange = () => {
      this.#assign(models.active.id, { [this.#device]: this.inUse, [LATEST]: this.inUse });
      this.#apply();
    };
  }

  get inUse(): string {
    return this.#choice.value;
  }

  /** For a model that is about to gain the view `to`. Without `device`, that is used at once. */
  assignNew(modelId: string, { from, to }: { from: string; to: string }, device?: string): void {
    const earlier = this.#assigned(this.#models.active.id);
    this.#assign(modelId, {
      ...earlier,
      [this.#device]: from,
      [device ?? this.#device]: to,
      [LATEST]: to,
    });
  }

  get #device(): string {
    return this.#stage.camera?.deviceId ?? LATEST;
  }

  #assigned(modelId: string): Assigned {
    return recall(`views ${modelId}`, {});
  }

  #assign(modelId: string, views: Assigned): void {
    remember(`views ${modelId}`, { ...this.#assigned(modelId), ...views });
  }

  #apply(): void {
    if (this.#models.inWorkout) return;
    const { views } = this.#recognizer;
    const assigned = this.#assigned(this.#models.active.id);
    const wanted = [assigned[this.#device], assigned[LATEST], views[0]];
    this.#choice.replaceChildren(...views.map((name) => new Option(name, name)));
    this.#choice.value = wanted.find((name) => name && views.includes(name)) ?? "";
    find("#view", HTMLElement).hidden = views.length < 2;
    this.#models.configure({ view: this.inUse });
  }
}
