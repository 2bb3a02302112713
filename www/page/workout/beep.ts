const HERTZ = 880;
const SECONDS = 0.12;

/** A short tone. Browsers allow sound only after a click or a key, so `wake` belongs in one. */
export class Beeper {
  #context: AudioContext | undefined;

  wake(): void {
    this.#context ??= new AudioContext();
    void this.#context.resume();
  }

  /** An idle context would keep the device's speakers and a thread awake. */
  sleep(): void {
    void this.#context?.suspend();
  }

  beep(): void {
    const context = this.#context;
    if (!context) return;
    const end = context.currentTime + SECONDS;
    const tone = new OscillatorNode(context, { frequency: HERTZ });
    const volume = new GainNode(context);
    // A tone that stops at full volume clicks.
    volume.gain.setValueAtTime(0.4, context.currentTime).exponentialRampToValueAtTime(0.01, end);
    tone.connect(volume).connect(context.destination);
    tone.start();
    tone.stop(end);
  }
}
