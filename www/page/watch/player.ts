import { find, setText } from "../dom.js";
import { clockOf } from "../words.js";
import type { Stage } from "./stage.js";

/** Pausing and seeking in a video file. */
export function offerPlayer(stage: Stage): void {
  const { video } = stage;
  const button = find("#play", HTMLButtonElement);
  const slider = find("#position", HTMLInputElement);

  function render(): void {
    find("#player", HTMLElement).hidden = !stage.file;
    if (!stage.file) return;
    // What a browser recorded states no duration until it has been played through.
    const length = Number.isFinite(video.duration) ? video.duration : video.currentTime;
    const time = `${clockOf(1000 * video.currentTime)} / ${clockOf(1000 * length)}`;
    setText(button, video.paused ? "Play" : "Pause");
    setText(find("#clock", HTMLElement), time);
    slider.max = `${length}`;
    slider.valueAsNumber = video.currentTime;
    slider.ariaValueText = time;
  }
  stage.changed.listen(render);
  for (const type of ["play", "pause", "timeupdate", "durationchange"]) {
    video.addEventListener(type, render);
  }

  button.onclick = () => (video.paused ? video.play().catch(() => {}) : video.pause());
  slider.oninput = () => {
    video.currentTime = slider.valueAsNumber;
  };
}
