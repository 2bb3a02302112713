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
  /** The only actions that may fire; one alone is also expected. `null`, the default, allows all. */
  allow?: readonly string[] | null | undefined;
  /** Movement outside it is ignored. `null`, the default, is the whole frame. */
  region?: Region | null | undefined;
  /** Which of the model's camera views to use. `null`, the default, is the model's own choice. */
  view?: string | null | undefined;
  /** Follows up to this many people (1 to 8), each with their own events. The default is 1. */
  people?: number | undefined;
  /** Keeps the last ten seconds in memory, small and grey, for `take`. The default is false. */
  record?: boolean | undefined;
}

/** A `.kinelet` file's address (in Node, also its path) or bytes, or the package's `"fitness"`. */
export type ModelSource = string | URL | ArrayBuffer | ArrayBufferView;

export interface ModelChoice {
  /** The default is the model in the package. */
  model?: ModelSource | undefined;
  /** A model that was taught on `model`: the page's link, or the text from `toLink`. */
  link?: string | undefined;
}

export interface CreateOptions extends Options, ModelChoice {
  /** Told how many bytes of the WebAssembly and the model have arrived so far. */
  onProgress?: ((bytes: number) => void) | undefined;
}

/** A short recording of one action, to teach with. It is plain bytes, so store it as it is. */
export type Take = Uint8Array;

/** Part of a video, in milliseconds on its frames' clock. An end that is left out is open. */
export interface Span {
  from?: number | undefined;
  to?: number | undefined;
}

/** `ImageData`, or raw pixels, row after row. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /**
   * Without it, the number of bytes tells RGBA from grey. Of I420 and NV12 only the first plane is
   * read, with black at 16 and white at 235. For full-range YUV, say GREY.
   */
  format?: "RGBA" | "BGRA" | "GREY" | "I420" | "NV12" | undefined;
  /** Bytes from the start of one row to the next, if rows are padded. It needs `format`. */
  stride?: number | undefined;
}

/** One of the browser's own pictures. It stays yours to close. */
export type Drawable =
  VideoFrame | ImageBitmap | OffscreenCanvas | HTMLCanvasElement | HTMLVideoElement;

/** Constraints for a camera, or a video that stays yours to play and stop. */
export type Source = MediaTrackConstraints | MediaStream | HTMLVideoElement;

/** A score for each action and for `none`. They sum to 1. */
export type Scores = Record<string, number>;

/** Whose an event is. It has these only if the option `people` is above 1. */
export interface Whose {
  /** From 1 to `people`. It stays theirs through a pause. */
  person?: number;
  /** Where they have lately moved. */
  box?: Region;
}

/** Someone who is being followed. */
export interface Person extends Required<Whose> {
  scores: Scores;
  current: string | null;
  count: number;
}

/** An action has been recognised. Times are in milliseconds. */
export interface ActionEvent extends Whose {
  type: "action";
  label: string;
  score: number;
  /** When the movement began. */
  start: number;
  /** When this event fired. */
  at: number;
}

/** The action in progress has been done once more. */
export interface RepetitionEvent extends Whose {
  type: "repetition";
  label: string;
  at: number;
  /** 1 for the first, and so on. */
  count: number;
}

export interface ActionEndEvent extends Omit<ActionEvent, "type"> {
  type: "actionend";
  /** When the movement ended. */
  end: number;
  /** That of its last `repetition`. */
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

/** What the recogniser makes of the video, as of one frame. All but `people` is of the main person. */
export interface FrameEvent {
  /** The frame's time, in milliseconds. */
  at: number;
  scores: Scores;
  /** The action in progress. */
  current: string | null;
  /** That of its latest `repetition`, or 0. It never falls during an action. */
  count: number;
  /** Everyone who is followed. */
  people: Person[];
  points: InterestPoint[];
  /** The moving region that the recogniser follows. */
  focus: Region | null;
  hint: Hint | null;
  /** Milliseconds spent on this frame, copying included. */
  duration: number;
}

/** What one camera has to say to a fusion, 15 times a second of video. */
export interface Reading {
  /** In milliseconds. For a live source it is `performance.now()`, so that cameras share a clock. */
  at: number;
  scores: Scores;
  moving: boolean;
  /** The action in progress. */
  current: string | null;
  /** Its repetitions so far, and the share of the next that is done. */
  count: number;
  progress: number;
  /** The milliseconds that the likeliest action may pause for, if the model says. */
  pause?: number | undefined;
  /** The actions that this camera does not allow, and so has no say on. */
  ignored: string[];
  /** The milliseconds that its scores look back. */
  window: number;
}

export interface EventMap {
  action: ActionEvent;
  repetition: RepetitionEvent;
  actionend: ActionEndEvent;
  frame: FrameEvent;
  reading: Reading;
  /** The video is over, after its last `actionend`. A frame that follows begins a new one. */
  end: undefined;
  /** The source failed after `start`, and the recogniser has stopped. */
  error: Error;
}

export interface Recognizer {
  /** The model's actions, without `none`. */
  readonly actions: readonly string[];
  /** A line on how to do each action that has one. */
  readonly instructions: ReadonlyMap<string, string>;
  /** The names of the cameras that the model knows, for the `view` option. It uses the first. */
  readonly views: readonly string[];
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
  /** Changes the model, while the source goes on. An open action ends, and `allow` and `view` are reset. */
  load(choice?: ModelChoice): Promise<void>;

  /** Watches the camera, or another source, off the main thread. It replaces any earlier source. */
  start(source?: Source): Promise<void>;
  /** Turns the camera off at once. An open action gets its `actionend` a moment later. */
  stop(): void;

  /** Processes one frame on this thread. Listeners are called before it returns. */
  push(frame: Pixels | Drawable, timestampMs: number): Scores;
  /** Ends the video: closes an open action. The next frame begins a new video. */
  flush(): void;

  /** Cuts a take from the last ten seconds, trimmed to its movement. It needs `record`. */
  take(span?: Span): Promise<Take>;

  /** Stops, drops the listeners and frees the memory. */
  dispose(): void;
}
