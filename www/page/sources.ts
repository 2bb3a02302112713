import type { Recognizer } from "kinelet";
import { find } from "./dom.js";
import { clearProblem, showProblem } from "./problem.js";
import type { Stage } from "./stage.js";

const SAMPLE = new URL("./sample.mp4", import.meta.url).href;

/** The buttons that choose what to watch: the camera, the sample or a file. */
export function offerSources(recognizer: Recognizer, stage: Stage): void {
  const cameraButton = find("#use-camera", HTMLButtonElement);
  const stopButton = find("#stop", HTMLButtonElement);
  const fileInput = find("#file", HTMLInputElement);
  /** Counts the choices, so that a slow one can tell that it was overtaken. */
  let choice = 0;
  let playing = "";

  function stop(): void {
    choice++;
    recognizer.stop();
    stage.clear();
    if (document.activeElement === stopButton) cameraButton.focus();
    stopButton.hidden = true;
  }

  function fail(error: unknown): void {
    stop();
    showProblem(error);
  }

  function failToPlay(): void {
    fail(`This browser cannot play ${playing}. Try an MP4 (H.264) or WebM video.`);
  }

  async function choose(begin: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    stop();
    clearProblem();
    stopButton.hidden = false;
    const mine = choice;
    await begin(() => mine === choice).catch((error) => mine === choice && fail(error));
  }

  function useCamera(): Promise<void> {
    return choose(async (isCurrent) => {
      await recognizer.start();
      if (isCurrent() && recognizer.stream) await stage.show(recognizer.stream);
    });
  }

  function useVideo(address: string, name: string): Promise<void> {
    return choose(async (isCurrent) => {
      playing = name;
      await Promise.all([recognizer.start(stage.video), stage.show(address)]);
      // Sound plays without complaint when there is no picture, or none that the browser decodes.
      if (isCurrent() && stage.video.videoWidth === 0) failToPlay();
    });
  }

  cameraButton.onclick = useCamera;
  find("#use-sample", HTMLButtonElement).onclick = () => useVideo(SAMPLE, "the sample");
  find("#use-file", HTMLButtonElement).onclick = () => fileInput.click();
  fileInput.onchange = () => {
    const file = fileInput.files?.[0];
    if (file) void useVideo(URL.createObjectURL(file), `“${file.name}”`);
    // Otherwise choosing the same file again would not count as a change.
    fileInput.value = "";
  };
  stopButton.onclick = stop;
  stage.video.onerror = failToPlay;
  recognizer.on("error", fail);
}
