import { find } from "../dom.js";
import { openAddress } from "../share/opening.js";
import { showTab } from "../tabs.js";
import { adaptOnVideos } from "./adapting.js";
import { learner } from "./learning.js";
import { SavedModels } from "./saved-models.js";
import { offerTwoCameras, type Parts } from "./two-cameras.js";

const IXMAS = new URL("../../../models/ixmas.kinelet", import.meta.url);

/** The Cameras tab: carrying the model in use to another camera, and the models that have several. */
export function offerCameras(parts: Parts): void {
  const { models } = parts;
  const learn = learner(models, new SavedModels(models));
  offerTwoCameras(parts, learn);

  find("#two-videos form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const [source, target] = ["#known-video", "#new-video"].map(
      (field) => find(field, HTMLInputElement).files?.[0],
    );
    if (source && target) void learn((job) => adaptOnVideos({ source, target }, job));
  };
  find("#use-ixmas", HTMLButtonElement).onclick = async () => {
    await openAddress(models, IXMAS, { name: "ixmas", notice: "You are trying the IXMAS model." });
    showTab("try");
  };
}
