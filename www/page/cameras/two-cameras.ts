import type { Recognizer } from "kinelet";
import { create, find } from "../dom.js";
import type { Models } from "../models.js";
import { inListOrder } from "../results/order.js";
import { isShown, tabChanged } from "../tabs.js";
import { listCameras, optionOf } from "../watch/devices.js";
import type { Sources } from "../watch/sources.js";
import type { Stage } from "../watch/stage.js";
import type { Views } from "../watch/views.js";
import type { Add } from "./adding.js";
import { Pairing } from "./pairing.js";
import { countOf, FEWEST_PAIRS } from "./pairs.js";

const ONE_AT_A_TIME = "This device runs one of its own cameras at a time. Use two videos.";

export interface Parts {
  recognizer: Recognizer;
  models: Models;
  sources: Sources;
  stage: Stage;
  views: Views;
}

/** Adding a camera by acting in front of it and the known one at once. */
export function offerTwoCameras(parts: Parts, add: Add): void {
  const { recognizer, models, sources, stage, views } = parts;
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
    const cameras = await listCameras();
    const known = stage.camera?.deviceId;
    if (!stage.showingCamera || !isShown("cameras") || !section.open) return;
    if (cameras.length < 2) {
      throw new Error("There is only one camera. Connect another, or use two videos.");
    }
    // iOS turns one of a phone's own cameras off as another starts, and they face apart anyway.
    const isBuiltIn = cameras.some(({ id, isBuiltIn }) => id === known && isBuiltIn);
    const others = cameras
      .filter((one) => one.id !== known && !(isBuiltIn && one.isBuiltIn))
      .map(optionOf);
    if (others.length === 0) throw new Error(ONE_AT_A_TIME);
    const chosen = others.find(({ value }) => value === choice.value);
    choice.replaceChildren(...others);
    if (chosen) chosen.selected = true;
    const wanted = `${[known, choice.value, views.inUse]}`;
    if (rig !== wanted) pairing.forget();
    rig = wanted;
    const [track] = recognizer.stream?.getVideoTracks() ?? [];
    await pairing.start(choice.value);
    if (pairing.stream && (track?.muted || track?.readyState === "ended")) {
      await sources.useCamera(known);
      throw new Error(ONE_AT_A_TIME);
    }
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
      const count = countOf(pairs, label);
      return create("li", count ? "paired" : "", `${label} ×${count}`);
    });
    find("#pairs", HTMLElement).replaceChildren(...counts);
  });

  startButton.onclick = () => (pairing.stream ? pairing.stop() : start());
  choice.onchange = start;
  learnButton.onclick = async () => {
    pairing.stop();
    const device = choice.value;
    const { pairs } = pairing;
    if (await add(async () => pairs, device)) await sources.useCamera(device);
  };
  // The new camera is never on while its picture is out of sight.
  for (const signal of [stage.changed, tabChanged]) signal.listen(() => pairing.stop());
  section.ontoggle = () => pairing.stop();
  find("#view-choice", HTMLSelectElement).addEventListener("change", () => pairing.forget());
  models.changed.listen(() => pairing.forget());
  addEventListener("beforeunload", (event) => pairing.pairs.length > 0 && event.preventDefault());
}
