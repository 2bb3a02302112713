import { find } from "../dom.js";
import type { Models } from "../models.js";
import { recall, remember } from "../preferences.js";
import { inListOrder } from "../results/order.js";
import type { Ticks } from "../results/ticks.js";
import { Signal } from "../signal.js";

/** Next and back, as on a touch screen. */
const SWIPES = ["swipe-left", "swipe-right"];

/** The two actions that turn slides. They differ, and both can fire. */
export class Triggers {
  readonly changed = new Signal();
  readonly next = find("#next-action", HTMLSelectElement);
  readonly back = find("#back-action", HTMLSelectElement);
  readonly #models: Models;
  readonly #ticks: Ticks;

  constructor(models: Models, ticks: Ticks) {
    this.#models = models;
    this.#ticks = ticks;
    ticks.changed.follow(() => this.#render());
    this.next.onchange = () => this.#choose(this.next, this.back);
    this.back.onchange = () => this.#choose(this.back, this.next);
  }

  #choose(chosen: HTMLSelectElement, other: HTMLSelectElement): void {
    if (other.value === chosen.value) other.value = "";
    const keys = [this.next, this.back].map(({ value }) => value && this.#models.keyOf(value));
    remember(`slides ${this.#models.active.id}`, keys);
    this.changed.send();
  }

  #render(): void {
    const actions = inListOrder(this.#ticks.allowed);
    const keys = recall<string[]>(`slides ${this.#models.active.id}`, []);
    // "" is a choice of no action. One that cannot fire gives way to one that can.
    const chosen = keys.map(
      (key) => key && actions.find((one) => one === this.#models.actionOf(key)),
    );
    const usual = SWIPES.every((swipe) => actions.includes(swipe))
      ? [...SWIPES, ...actions]
      : actions;
    const spare = [...new Set(usual)].filter((action) => !chosen.includes(action));
    for (const [index, choice] of [this.next, this.back].entries()) {
      const options = actions.map((label) => new Option(label, label));
      choice.replaceChildren(new Option("No action", ""), ...options);
      choice.value = chosen[index] ?? spare.shift() ?? "";
    }
    this.changed.send();
  }
}
