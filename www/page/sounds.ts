// Short sounds that are made here, so that a link needs only a name for one.

interface Sound {
  shape: OscillatorType;
  /** Each note's pitch in hertz. */
  notes: number[];
  /** Of one note. */
  seconds: number;
}

export const SOUNDS = new Map<string, Sound>([
  ["beep", { shape: "sine", notes: [880], seconds: 0.12 }],
  ["bell", { shape: "sine", notes: [1320], seconds: 0.9 }],
  ["coin", { shape: "square", notes: [988, 1319], seconds: 0.12 }],
  ["drum", { shape: "triangle", notes: [110], seconds: 0.25 }],
  ["buzzer", { shape: "sawtooth", notes: [140], seconds: 0.6 }],
  ["fanfare", { shape: "triangle", notes: [523, 659, 784, 1047], seconds: 0.16 }],
]);

/** A context that runs keeps the speakers and a thread awake, so it rests after this long. */
const REST_MS = 5000;
let context: AudioContext | undefined;
let restTimer = 0;

/** Safari allows sound only from a context that was first resumed in a click or a key. */
export function wakeSpeaker(): AudioContext {
  context ??= new AudioContext();
  void context.resume();
  clearTimeout(restTimer);
  restTimer = setTimeout(() => context?.suspend(), REST_MS);
  return context;
}

export async function play(name: string): Promise<void> {
  const [sound, speaker] = [SOUNDS.get(name), wakeSpeaker()];
  if (!sound) return;
  await speaker.resume();
  for (const [index, frequency] of sound.notes.entries()) {
    const start = speaker.currentTime + index * sound.seconds;
    const end = start + sound.seconds;
    const [tone, volume] = [
      new OscillatorNode(speaker, { type: sound.shape, frequency }),
      new GainNode(speaker),
    ];
    // A tone that stops at full volume clicks.
    volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.01, end);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(end);
  }
}
