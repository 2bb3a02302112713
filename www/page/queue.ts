/** Runs jobs one after another. A job that fails does not hold up the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  /** Its promise is a new one, so that a failure that nobody awaits is still reported. */
  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(job);
    this.#last = done.catch(() => {});
    return await done;
  }
}
