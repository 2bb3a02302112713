import { find } from "./dom.js";

/** The picture on the page: a camera's, mirrored, or a file's, as it is. */
export class Stage {
  readonly video = find("#video", HTMLVideoElement);
  /** Exactly covers the video, and is mirrored with it. */
  readonly picture = find("#picture", HTMLElement);
  readonly #listeners: (() => void)[] = [];

  constructor() {
    this.video.addEventListener("resize", () => {
      const { videoWidth, videoHeight } = this.video;
      if (videoHeight) this.picture.style.setProperty("--aspect", `${videoWidth / videoHeight}`);
    });
  }

  get showing(): boolean {
    return !this.picture.hidden;
  }

  get mirrored(): boolean {
    return this.video.srcObject !== null;
  }

  /** Called when a video is shown, replaced or removed. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Shows a stream or a file's address, and resolves once it plays. */
  show(source: MediaStream | string): Promise<void> {
    if (typeof source === "string") this.video.src = source;
    else this.video.srcObject = source;
    this.#setShowing(true);
    return this.video.play();
  }

  clear(): void {
    if (this.video.src.startsWith("blob:")) URL.revokeObjectURL(this.video.src);
    this.video.srcObject = null;
    this.video.removeAttribute("src");
    this.video.load();
    this.#setShowing(false);
  }

  #setShowing(showing: boolean): void {
    this.picture.hidden = !showing;
    this.picture.classList.toggle("mirrored", this.mirrored);
    for (const listener of this.#listeners) listener();
  }
}
