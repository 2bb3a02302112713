import { create, find, rowButton } from "../dom.js";
import { attempt } from "../messages.js";
import { removeFromProject } from "../project/bin.js";
import { type Camera, dateOf, present } from "../project/project.js";
import { showTab } from "../tabs.js";
import { counted, quoted } from "../words.js";
import { type AddingParts, cameraAdder } from "./adding.js";
import { offerTwoCameras, type Parts } from "./two-cameras.js";
import { pairsFromVideos } from "./video-pairs.js";

const IXMAS = new URL("../../../models/ixmas.kinelet", import.meta.url);
const UNFITTED = "Not in use: its pairs show actions that the project no longer has.";

/** The Cameras tab: carrying the model in use to another camera, and the project's cameras. */
export function offerCameras(parts: Parts & AddingParts): void {
  const { models, library, learner, opener } = parts;
  const add = cameraAdder(parts);
  offerTwoCameras(parts, add);

  function row({ id, label, pairs }: Camera): HTMLElement {
    const facts = `${counted(pairs.length, "pair")} · ${dateOf(id).toLocaleDateString()}`;
    const detail = learner.learnt.unfitted.includes(label) ? UNFITTED : facts;
    const remove = () => removeFromProject(library, id, `the camera ${quoted(label)}`);
    const title = create("span", "", label, create("small", "", detail));
    return create("li", "row joined", title, rowButton("Remove", `camera ${label}`, remove));
  }
  function render(): void {
    const cameras = models.active.isOwn ? present(library.project.cameras) : [];
    find("#own-cameras", HTMLElement).replaceChildren(...cameras.map(row));
  }
  for (const signal of [library.changed, models.changed]) signal.listen(render);

  find("#two-videos form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const [source, target] = ["#known-video", "#new-video"].map(
      (field) => find(field, HTMLInputElement).files?.[0],
    );
    if (!source || !target) return;
    const setup = { ...models.setup, allow: null, region: null };
    void attempt(() => add((task) => pairsFromVideos({ source, target }, setup, task)));
  };
  find("#use-ixmas", HTMLButtonElement).onclick = async () => {
    if (await opener.open({ file: IXMAS }, "IXMAS")) showTab("try");
  };
}
