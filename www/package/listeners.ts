import type { EventMap } from "./api.js";

type Listener<Type extends keyof EventMap> = (event: EventMap[Type]) => void;

export class Listeners {
  readonly #byType: { [Type in keyof EventMap]: Set<Listener<Type>> } = {
    action: new Set(),
    actionend: new Set(),
    frame: new Set(),
    error: new Set(),
  };

  add<Type extends keyof EventMap>(type: Type, listener: Listener<Type>): () => void {
    if (!Object.hasOwn(this.#byType, type)) {
      const known = Object.keys(this.#byType).join(", ");
      throw new TypeError(`There is no "${String(type)}" event. Choose from: ${known}.`);
    }
    if (typeof listener !== "function") throw new TypeError("A listener must be a function.");
    this.#byType[type].add(listener);
    return () => void this.#byType[type].delete(listener);
  }

  has(type: keyof EventMap): boolean {
    return this.#byType[type].size > 0;
  }

  /** As with the DOM's events, a listener that throws is reported and the others still run. */
  emit<Type extends keyof EventMap>(type: Type, event: EventMap[Type]): void {
    for (const listener of [...this.#byType[type]]) {
      try {
        if (this.#byType[type].has(listener)) listener(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  clear(): void {
    for (const listeners of Object.values(this.#byType)) listeners.clear();
  }
}
