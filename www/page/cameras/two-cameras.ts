import type { Recognizer } from "kinelet";
import { create, find } from "../dom.js";
import type { Models } from "../models.js";
import { inListOrder } from "../results/order.js";
import { isShown, tabChanged } from "../tabs.js";
import { cameraOptions } from "../watch/devices.js";
import type { Sources } from "../watch/sources.js";
import type { Stage } from "../watch/stage.js";
import { viewInUse } from "../watch/view.js";
import { adaptOnPairs } from "./adapting.js";
import type { Learn } from "./learning.js";
import { Pairing } from "./pairing.js";

/** The fewest that the core learns from. */
const FEWEST_PAIRS = 4;

export interface Parts {
  recognizer: Recognizer;
  models: Models;
  sources: Sources;
  stage: Stage;
}

/** Adding a camera by acting in front of it and the known one at once. */
export function offerTwoCameras({ recognizer, models, sources, stage }: Parts, learn: Learn): void {
  const pairing = new Pairing(recognizer);
  const section = find("#two-cameras", HTMLDetailsElement);
  const choice = find("#new-camera", HTMLSelectElement);
  const preview = find("#new-picture", HTMLVideoElement);
  const startButton = find("#start-pairing", HTMLButtonElement);
  const learnButton = find("#learn-pairs", HTMLButtonElement);
  /** The cameras and the view that the pairs come from. */
  let rig = "";

  async function start(): Promise<void> {
    if (!stage.showingCamera) await sources.useCamera();
    if (!stage.showingCamera) return;
    const options = await cameraOptions();
    const known = stage.camera?.deviceId;
    if (!stage.showingCamera || !isShown("cameras") || !section.open) return;
    const others = options.filter(({ value }) => value !== known);
    if (others.length === 0) {
      throw new Error("There is only one camera. Connect another, or use two videos.");
    }
    const chosen = others.find(({ value }) => value === choice.value);
    choice.replaceChildren(...others);
    if (chosen) chosen.selected = true;
    const wanted = `${[known, choice.value, viewInUse()]}`;
    if (rig !== wanted) pairing.forget();
    rig = wanted;
    await pairing.start(choice.value);
  }

  pairing.changed.follow(() => {
    const { stream, pairs } = pairing;
    if (preview.srcObject !== stream) preview.srcObject = stream;
    find("#pairing", HTMLElement).hidden = !stream;
    startButton.classList.toggle("primary", !stream && pairs.length === 0);
    startButton.textContent = stream ? "Turn the new camera off" : "Start both cameras";
    learnButton.disabled = pairs.length < FEWEST_PAIRS;
    const labels = stream || pairs.length > 0 ? inListOrder(recognizer.actions) : [];
    const counts = labels.map((label) => {
      const count = pairing.count(label);
      return create("li", count ? "paired" : "", `${label} ×${count}`);
    });
    find("#pairs", HTMLElement).replaceChildren(...counts);
  });

  startButton.onclick = () => (pairing.stream ? pairing.stop() : start());
  choice.onchange = start;
  learnButton.onclick = async () => {
    pairing.stop();
    const device = choice.value;
    if (await learn((job) => adaptOnPairs(pairing.pairs, job))) await sources.useCamera(device);
  };
  // The new camera is never on while its picture is out of sight.
  for (const signal of [stage.changed, tabChanged]) signal.listen(() => pairing.stop());
  section.ontoggle = () => pairing.stop();
  find("#view-choice", HTMLSelectElement).addEventListener("change", () => pairing.forget());
  models.changed.listen(() => pairing.forget());
}
