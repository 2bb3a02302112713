/** Tells its listeners that something has changed. */
export class Signal {
  readonly #listeners: (() => void)[] = [];

  listen(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Also calls the listener now, to show the present state. */
  follow(listener: () => void): void {
    this.listen(listener);
    listener();
  }

  send(): void {
    for (const listener of this.#listeners) listener();
  }
}
