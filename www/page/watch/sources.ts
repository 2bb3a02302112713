import type { Recognizer } from "kinelet";
import { find } from "../dom.js";
import { clearProblem, showProblem } from "../messages.js";
import { NOT_DOWNLOADED } from "../plain-words.js";
import { recall, remember } from "../preferences.js";
import { Task } from "../tasks.js";
import { quoted } from "../words.js";
import { listCameras, optionOf } from "./devices.js";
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
  /** Says what the choice is waiting for. */
  #waiting: Task | undefined;
  #again: (() => unknown) | undefined;

  constructor(recognizer: Recognizer, stage: Stage) {
    this.#recognizer = recognizer;
    this.#stage = stage;
    this.#cameraButton.onclick = () => this.useCamera();
    this.#cameraChoice.onchange = () => this.useCamera(this.#cameraChoice.value);
    this.#stopButton.onclick = () => {
      this.#stop();
      this.#cameraButton.focus();
    };
    find("#use-sample", HTMLButtonElement).onclick = () => this.#useSample();
    stage.video.onerror = () => this.#failToPlay();
    recognizer.on("error", (error) => this.#fail(error));
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#listCameras());
  }

  /** Without a device, it is the camera that was last in use, if that is still there. */
  useCamera(device?: string): Promise<void> {
    const wanted = device ?? recall("camera", "");
    this.#again = () => this.useCamera(device);
    const waiting = "Waiting for the camera. If the browser asks, allow it.";
    return this.#choose(waiting, async (isCurrent) => {
      // Chromium ignores a device that is not exact.
      await this.#recognizer.start(wanted ? { deviceId: { exact: wanted } } : {}).catch((error) => {
        const isGone = ["OverconstrainedError", "NotFoundError"].includes(error.name);
        if (device || !wanted || !isGone || !isCurrent()) throw error;
        return this.#recognizer.start();
      });
      const { stream } = this.#recognizer;
      if (!isCurrent() || !stream) return;
      if (device) remember("camera", device);
      await Promise.all([this.#stage.show(stream), this.#listCameras()]);
    });
  }

  useFile(file: File): Promise<void> {
    this.#again = undefined;
    return this.#useVideo(quoted(file.name), async () => file);
  }

  #useSample(): Promise<void> {
    this.#again = () => this.#useSample();
    return this.#useVideo("the sample", loadSample);
  }

  #useVideo(name: string, load: () => Promise<Blob>): Promise<void> {
    return this.#choose(`Opening ${name}…`, async (isCurrent) => {
      const { video } = this.#stage;
      this.#playing = name;
      const [file] = await Promise.all([load(), this.#recognizer.start(video)]);
      if (isCurrent()) await this.#stage.show(file).catch(unlessPaused);
      // Sound plays without complaint when there is no picture, or none that the browser decodes.
      if (isCurrent() && video.videoWidth === 0) this.#failToPlay();
    });
  }

  async #choose(
    waiting: string,
    begin: (isCurrent: () => boolean) => Promise<void>,
  ): Promise<void> {
    const asker = document.activeElement;
    this.#stop();
    clearProblem();
    this.#stopButton.hidden = false;
    const mine = this.#choice;
    const isCurrent = () => mine === this.#choice;
    this.#waiting = new Task(waiting);
    await this.#waiting
      .run(() => begin(isCurrent))
      .catch((error) => isCurrent() && this.#fail(error));
    // The welcome's buttons are gone now.
    if (isCurrent() && asker?.closest(".welcome")) this.#stopButton.focus({ preventScroll: true });
  }

  async #listCameras(): Promise<void> {
    const options = (await listCameras()).map(optionOf);
    const chosen = this.#stage.camera?.deviceId ?? this.#cameraChoice.value;
    this.#cameraChoice.replaceChildren(...options);
    this.#cameraChoice.value = chosen;
    this.#cameraChoice.hidden = options.length < 2;
  }

  #stop(): void {
    this.#choice++;
    this.#waiting?.end();
    // The picture goes before its camera does, or WebKitGTK can freeze.
    this.#stage.clear();
    this.#recognizer.stop();
    this.#stopButton.hidden = true;
  }

  #fail(error: unknown): void {
    this.#stop();
    showProblem(error, this.#again);
  }

  #failToPlay(): void {
    this.#again = undefined;
    this.#fail(`This browser cannot play ${this.#playing}. Try an MP4 (H.264) or WebM video.`);
  }
}

/** The visitor may pause a video before it has begun. */
function unlessPaused(error: Error): void {
  if (error.name !== "AbortError") throw error;
}

/** Whole, so that neither the host nor the offline copy need serve ranges. */
async function loadSample(): Promise<Blob> {
  const response = await fetch(SAMPLE).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw new Error(NOT_DOWNLOADED);
}
