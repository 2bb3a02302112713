import { find } from "../dom.js";
import type { Models } from "../models.js";

export function offerSensitivity(models: Models): void {
  const slider = find("#sensitivity", HTMLInputElement);
  const apply = () => models.configure({ sensitivity: slider.valueAsNumber });
  slider.oninput = apply;
  apply();
}
