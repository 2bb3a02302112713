type Listener<Event> = (event: Event) => void;

export class Listeners<Events extends { error: Error }> {
  readonly #byType: Map<keyof Events, Set<Listener<never>>>;

  constructor(types: (keyof Events)[]) {
    this.#byType = new Map(types.map((type) => [type, new Set()]));
  }

  add<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): () => void {
    const listeners = this.#byType.get(type);
    if (!listeners) {
      const known = [...this.#byType.keys()].join(", ");
      throw new TypeError(`There is no "${String(type)}" event. Choose from: ${known}.`);
    }
    if (typeof listener !== "function") throw new TypeError("A listener must be a function.");
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  has(type: keyof Events): boolean {
    return Boolean(this.#byType.get(type)?.size);
  }

  /** As with the DOM's events, a listener that throws is reported and the others still run. */
  emit<Type extends keyof Events>(type: Type, event: Events[Type]): void {
    const listeners = this.#byType.get(type) as Set<Listener<Events[Type]>>;
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** An error that nobody listens for goes to the console. */
  report(error: Error): void {
    if (this.has("error")) this.emit("error", error);
    else console.error(error);
  }

  clear(): void {
    for (const listeners of this.#byType.values()) listeners.clear();
  }
}
