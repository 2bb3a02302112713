/** A rectangle, in fractions (0 to 1) of the whole upright, unmirrored frame. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Options {
  /** From 0 (fires only when sure) to 1 (fires readily). The default is 0.5. */
  sensitivity?: number | undefined;
  /** The only actions that may fire. `null`, the default, allows all. */
  allow?: readonly string[] | null | undefined;
  /** Movement outside it is ignored. `null`, the default, is the whole frame. */
  region?: Region | null | undefined;
}

/** A `.kinelet` file: its address (in Node, also its path) or its bytes. */
export type ModelSource = string | URL | ArrayBuffer | ArrayBufferView;

export interface CreateOptions extends Options {
  /** The default is the model in the package. */
  model?: ModelSource | undefined;
}

/** `ImageData`, or the like: 4 bytes a pixel (RGBA) or 1 (grey), row after row. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** Constraints for a camera, or a video that stays yours to play and stop. */
export type Source = MediaTrackConstraints | MediaStream | HTMLVideoElement;

/** A score for each action and for `none`. They sum to 1. */
export type Scores = Record<string, number>;

/** An action has been recognised. Times are in milliseconds. */
export interface ActionEvent {
  type: "action";
  label: string;
  score: number;
  /** When the movement began. */
  start: number;
  /** When this event fired. */
  at: number;
}

export interface ActionEndEvent extends Omit<ActionEvent, "type"> {
  type: "actionend";
  /** When the movement ended. */
  end: number;
  /** How many times it was repeated. */
  count: number;
}

/** A place where something moved. The radius is a fraction of the frame's height. */
export interface InterestPoint {
  x: number;
  y: number;
  radius: number;
}

/** Why the picture is hard to read. */
export type Hint = "too-dark" | "too-close";

/** What the recogniser makes of the video, as of one frame. */
export interface FrameEvent {
  /** The frame's time, in milliseconds. */
  at: number;
  scores: Scores;
  /** The action in progress. */
  current: string | null;
  points: InterestPoint[];
  /** The moving region that the recogniser follows. */
  focus: Region | null;
  hint: Hint | null;
  /** Milliseconds spent on this frame, copying included. */
  duration: number;
}

export interface EventMap {
  action: ActionEvent;
  actionend: ActionEndEvent;
  frame: FrameEvent;
  /** The source failed after `start`, and the recogniser has stopped. */
  error: Error;
}

export interface Recognizer {
  /** The model's actions, without `none`. */
  readonly actions: readonly string[];
  /** The terms of use that the model carries. */
  readonly terms: string;
  /** True from `start` until `stop`, a failure or the end of the stream. */
  readonly running: boolean;
  /** The stream being watched, to show in a `<video>`. */
  readonly stream: MediaStream | null;

  /** Adds a listener, and returns the function that removes it. */
  on<Type extends keyof EventMap>(
    type: Type,
    listener: (event: EventMap[Type]) => void,
  ): () => void;
  /** Changes the options that are given, and keeps the others. */
  configure(options: Options): void;

  /** Watches the camera, or another source, off the main thread. It replaces any earlier source. */
  start(source?: Source): Promise<void>;
  /** Turns the camera off at once. An open action gets its `actionend` a moment later. */
  stop(): void;

  /** Processes one frame on this thread. Listeners are called before it returns. */
  push(frame: Pixels, timestampMs: number): Scores;
  /** Ends the video: closes an open action. The next frame begins a new video. */
  flush(): void;

  /** Stops, drops the listeners and frees the memory. */
  dispose(): void;
}
