import { CORS_REMEDY } from "./drawing.js";
import type { Send } from "./messages.js";

declare const MediaStreamTrackProcessor:
  | (new (init: {
      track: MediaStreamTrack;
      maxBufferSize: number;
    }) => { readable: ReadableStream<VideoFrame> })
  | undefined;

/** Frames that may wait for the worker. Later ones are dropped, so that it never falls behind. */
const MAX_WAITING = 3;
const BEAT_MS = 33;
/** After this long without a frame being shown, the worker's beat sets the pace. */
const UNSHOWN_MS = 500;

/** A supply of frames to the worker. */
export interface Feed {
  stop(): void;
  /** A live source has a clock of its own, which starts with its first frame. */
  isLive(): boolean;
  /** The worker has finished with a frame. */
  processed?(): void;
  /** The worker's timer, which a background tab does not slow. */
  beat?(): void;
}

interface Sink {
  send: Send;
  ended(): void;
  fail(error: Error): void;
}

/** If `direct` and the browser can, the worker reads the track itself. */
export function feedFromStream(stream: MediaStream, sink: Sink, direct: boolean): Feed {
  const track = stream.getVideoTracks().find(({ readyState }) => readyState === "live");
  if (!track) throw new Error("The video ended as it was starting. Start again.");

  const feed = feedFromTrack(track, sink, direct);
  // The system mutes a camera that it takes away for a while, as in sleep. No frame would end the action.
  const flush = () => sink.send({ type: "flush" });
  track.addEventListener("mute", flush);
  return {
    ...feed,
    stop() {
      track.removeEventListener("mute", flush);
      feed.stop();
    },
  };
}

function feedFromTrack(track: MediaStreamTrack, sink: Sink, direct: boolean): Feed {
  if (direct && typeof MediaStreamTrackProcessor !== "undefined") {
    // These frames go from the camera to the worker without passing the page's thread.
    const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: MAX_WAITING });
    sink.send({ type: "read", frames: readable }, [readable]);
    return { stop() {}, isLive: () => true };
  }

  const video = document.createElement("video");
  video.muted = true;
  video.playsInline = true;
  video.srcObject = new MediaStream([track]);
  video.play().catch(sink.fail);
  const feed = feedFromElement(video, sink);
  return {
    ...feed,
    beat() {
      // A track that a script stops fires no event.
      if (track.readyState === "ended") return sink.ended();
      // Phones pause videos in sleep. A refusal to play is tried again on the next beat.
      if (video.paused && !document.hidden) video.play().catch(() => {});
      feed.beat?.();
    },
    stop() {
      feed.stop();
      video.srcObject = null;
    },
  };
}

export function feedFromElement(video: HTMLVideoElement, sink: Sink): Feed {
  let stopped = false;
  let waiting = 0;
  let lastShown = performance.now();
  let liveSince: number | undefined;

  async function sendFrame(mediaSeconds: number): Promise<void> {
    if (waiting >= MAX_WAITING || video.readyState < video.HAVE_CURRENT_DATA) return;
    if (video.videoWidth === 0 || video.seeking || video.ended) return;
    const now = performance.now();
    liveSince ??= now;
    const at = video.srcObject ? now - liveSince : mediaSeconds * 1000;
    waiting++;
    try {
      const image = uprightFrame(video) ?? (await createImageBitmap(video));
      if (stopped) image.close();
      else sink.send({ type: "image", image, at }, [image]);
    } catch (cause) {
      waiting--;
      // A video that is changing its source has no picture for a moment.
      if ((cause as Error).name === "InvalidStateError") return;
      sink.fail(new Error(`The video's pixels cannot be read. ${CORS_REMEDY}`, { cause }));
    }
  }

  function onShown(_now: number, { mediaTime }: VideoFrameCallbackMetadata): void {
    if (stopped) return;
    lastShown = performance.now();
    video.requestVideoFrameCallback(onShown);
    void sendFrame(mediaTime);
  }

  const flush = () => sink.send({ type: "flush" });
  video.addEventListener("ended", flush);
  video.requestVideoFrameCallback?.(onShown);
  sink.send({ type: "beat", intervalMs: BEAT_MS });

  return {
    stop() {
      stopped = true;
      video.removeEventListener("ended", flush);
    },
    isLive: () => video.srcObject !== null,
    processed() {
      waiting--;
    },
    beat() {
      const unshown = performance.now() - lastShown > (document.hidden ? 2 * BEAT_MS : UNSHOWN_MS);
      if (unshown && !video.paused) void sendFrame(video.currentTime);
    },
  };
}

/**
 * A `VideoFrame`, unless the browser has none or would lose the video's rotation in it. WebKit's
 * have no `rotation`, and nothing else shows that a phone is held upside down.
 */
function uprightFrame(video: HTMLVideoElement): VideoFrame | undefined {
  if (typeof VideoFrame === "undefined" || !("rotation" in VideoFrame.prototype)) return undefined;
  const frame = new VideoFrame(video, { timestamp: 0 });
  if (frame.displayWidth === video.videoWidth) return frame;
  frame.close();
  return undefined;
}
