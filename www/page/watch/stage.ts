import { find } from "../dom.js";
import { Signal } from "../signal.js";

/** The picture on the page: mirrored if it is a camera's that faces the visitor. */
export class Stage {
  readonly video = find("#video", HTMLVideoElement);
  /** Exactly covers the video, and is mirrored with it. */
  readonly picture = find("#picture", HTMLElement);
  /** Sent when a video is shown, replaced or removed. */
  readonly changed = new Signal();
  /** The video file that is shown. */
  file: Blob | undefined;

  constructor() {
    this.video.addEventListener("resize", () => {
      const { videoWidth, videoHeight } = this.video;
      if (videoHeight) this.picture.style.setProperty("--aspect", `${videoWidth / videoHeight}`);
    });
  }

  get showing(): boolean {
    return !this.picture.hidden;
  }

  get showingCamera(): boolean {
    return this.video.srcObject !== null;
  }

  get camera(): MediaTrackSettings | undefined {
    return (this.video.srcObject as MediaStream | null)?.getVideoTracks()[0]?.getSettings();
  }

  get mirrored(): boolean {
    return this.showingCamera && this.camera?.facingMode !== "environment";
  }

  /** Shows a stream or a file, and resolves once it plays. */
  show(source: MediaStream | Blob): Promise<void> {
    this.file = source instanceof Blob ? source : undefined;
    if (source instanceof Blob) this.video.src = URL.createObjectURL(source);
    else this.video.srcObject = source;
    this.#setShowing(true);
    return this.video.play();
  }

  clear(): void {
    if (this.video.src.startsWith("blob:")) URL.revokeObjectURL(this.video.src);
    this.file = undefined;
    this.video.srcObject = null;
    this.video.removeAttribute("src");
    this.video.load();
    this.#setShowing(false);
  }

  #setShowing(showing: boolean): void {
    this.picture.hidden = !showing;
    this.picture.classList.toggle("mirrored", this.mirrored);
    this.changed.send();
  }
}
