import type { Recognizer } from "kinelet";
import { find } from "../dom.js";

export function offerSensitivity(recognizer: Recognizer): void {
  const slider = find("#sensitivity", HTMLInputElement);
  slider.oninput = () => recognizer.configure({ sensitivity: slider.valueAsNumber });
}
