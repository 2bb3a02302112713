import type { Pixels, Take } from "./api.js";

/** A take, and what it shows: an action's name, or `none` for movement to ignore. */
export interface Example {
  label: string;
  take: Take;
}

export interface TeachOptions {
  /** Whether the model keeps the actions that it had. The default is false. */
  keepActions?: boolean | undefined;
  /** By label, one line on how to do the action. It travels in the file and the link. */
  instructions?: Readonly<Record<string, string>> | undefined;
}

/** A take's grey pictures, and how many of them make a second. */
export interface Replay {
  frames: Pixels[];
  rate: number;
}

/** One movement, as the camera that the model knows and the new one saw it. */
export interface Pair {
  source: Take;
  target: Take;
  /** One of the model's actions, or `none`. Without it, the model names the source's action. */
  label?: string | undefined;
}

/** Up to ten minutes of video from one camera, for `adapt`. */
export interface Recording {
  /** Takes the next frame, at most a second after the last. */
  push(frame: Pixels, timestampMs: number): void;
  /** Frees the memory of a recording that `adapt` has not used up. */
  dispose(): void;
}

/** One scene from the camera that the model knows and from the new one, up to a minute out of step. */
export interface Recordings {
  source: Recording;
  target: Recording;
}

export interface Views {
  /** The view that the model knows. The default is the model's own choice. */
  from?: string | undefined;
  /** The name of the new camera's view. */
  to: string;
}

export interface Adaptation {
  /** A complete `.kinelet` file. It has all its old views, and uses the new one. */
  model: Uint8Array;
  /** How many pairs it learnt from. */
  pairs: number;
  /** The share of the pairs that the model named rightly at the new camera, from 0 to 1. */
  before: number;
  /** The same after adapting, with each pair held out. */
  after: number;
  /** Adapting did worse, so the new view is a copy of the known one. */
  fellBack: boolean;
  /** The actions that no pair shows. They are left to the known view, unless the pairs are taken for them. */
  unpaired: string[];
  /** For recordings, how many milliseconds later a moment comes in the target. */
  offset: number | null;
}

/** Every method works on the calling thread. In a page, keep the teacher in a worker. */
export interface Teacher {
  /** Those of the teacher's own model. */
  readonly actions: readonly string[];
  /** Learns the examples, and gives the bytes of a complete `.kinelet` file. */
  teach(examples: readonly Example[], options?: TeachOptions): Uint8Array;
  /** For each example, the label that it gets from a model taught without it. */
  review(examples: readonly Example[], options?: TeachOptions): string[];
  /** Carries the teacher's model to another camera. Recordings are lined up, and used up. */
  adapt(footage: readonly Pair[] | Recordings, views: Views): Adaptation;
  /** How many milliseconds later a moment comes in the target. The recordings are used up. */
  align(recordings: Recordings): number;
  /** Begins a recording, for `adapt` or `align`. */
  record(): Recording;
  /** A taught model as text for the `link` option, or for the page's `#model=`. */
  toLink(model: Uint8Array): string;
  /** The `.kinelet` file that a link stands for. */
  fromLink(link: string): Uint8Array;
  replay(take: Take): Replay;
  /** Frees the memory. */
  dispose(): void;
}
