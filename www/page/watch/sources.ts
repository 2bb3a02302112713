import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import { chooseFiles } from "../files.js";
import { clearProblem, showProblem } from "../messages.js";
import { quoted } from "../words.js";
import { cameraOptions } from "./devices.js";
import type { Stage } from "./stage.js";

const SAMPLE = new URL("../sample.mp4", import.meta.url).href;

/** The controls that choose what to watch: a camera, the sample or a file. */
export class Sources {
  readonly #recognizer: Recognizer;
  readonly #stage: Stage;
  readonly #cameraButton = find("#use-camera", HTMLButtonElement);
  readonly #cameraChoice = find("#camera-choice", HTMLSelectElement);
  readonly #stopButton = find("#stop", HTMLButtonElement);
  /** Counts the choices, so that a slow one can tell that it was overtaken. */
  #choice = 0;
  #playing = "";

  constructor(recognizer: Recognizer, stage: Stage) {
    this.#recognizer = recognizer;
    this.#stage = stage;
    this.#cameraButton.onclick = () => this.useCamera();
    this.#cameraChoice.onchange = () => this.useCamera(this.#cameraChoice.value);
    this.#stopButton.onclick = () => {
      this.#stop();
      this.#cameraButton.focus();
    };
    find("#use-sample", HTMLButtonElement).onclick = () => this.#useVideo("the sample", loadSample);
    find("#use-file", HTMLButtonElement).onclick = async () => {
      for (const file of await chooseFiles("video/*")) await this.useFile(file);
    };
    stage.video.onerror = () => this.#failToPlay();
    recognizer.on("error", (error) => this.#fail(error));
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#listCameras());
  }

  /** Without a device, it prefers the camera that was last in use. */
  useCamera(device?: string): Promise<void> {
    const last = this.#cameraChoice.value;
    const constraints = device ? { deviceId: { exact: device } } : last ? { deviceId: last } : {};
    return this.#choose(async (isCurrent) => {
      await this.#recognizer.start(constraints);
      const { stream } = this.#recognizer;
      if (isCurrent() && stream) await Promise.all([this.#stage.show(stream), this.#listCameras()]);
    });
  }

  useFile(file: File): Promise<void> {
    return this.#useVideo(quoted(file.name), async () => file);
  }

  #useVideo(name: string, load: () => Promise<Blob>): Promise<void> {
    return this.#choose(async (isCurrent) => {
      const { video } = this.#stage;
      this.#playing = name;
      const [file] = await Promise.all([load(), this.#recognizer.start(video)]);
      if (isCurrent()) await this.#stage.show(URL.createObjectURL(file));
      // Sound plays without complaint when there is no picture, or none that the browser decodes.
      if (isCurrent() && video.videoWidth === 0) this.#failToPlay();
    });
  }

  async #choose(begin: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const asker = document.activeElement;
    this.#stop();
    clearProblem();
    this.#stopButton.hidden = false;
    const mine = this.#choice;
    const isCurrent = () => mine === this.#choice;
    await begin(isCurrent).catch((error) => isCurrent() && this.#fail(error));
    // The welcome's buttons are gone now.
    if (isCurrent() && asker?.closest(".welcome")) this.#stopButton.focus({ preventScroll: true });
  }

  async #listCameras(): Promise<void> {
    const options = await cameraOptions();
    const chosen = this.#stage.camera?.deviceId ?? this.#cameraChoice.value;
    this.#cameraChoice.replaceChildren(...options);
    this.#cameraChoice.value = chosen;
    this.#cameraChoice.hidden = options.length < 2;
  }

  #stop(): void {
    this.#choice++;
    // The picture goes before its camera does, or WebKitGTK can freeze.
    this.#stage.clear();
    this.#recognizer.stop();
    this.#stopButton.hidden = true;
  }

  #fail(error: unknown): void {
    this.#stop();
    showProblem(error);
  }

  #failToPlay(): void {
    this.#fail(`This browser cannot play ${this.#playing}. Try an MP4 (H.264) or WebM video.`);
  }
}

/** Whole, so that neither the host nor the offline copy need serve ranges. */
async function loadSample(): Promise<Blob> {
  const response = await fetch(SAMPLE).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw new Error("The sample did not load. Check the connection, then try again.");
}
