import type { Recognizer } from "kinelet";
import { create, find, setText } from "../dom.js";
import { chooseFiles } from "../files.js";
import { showProblem } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { isShown, tabChanged } from "../tabs.js";
import { Task } from "../tasks.js";
import type { Sources } from "../watch/sources.js";
import type { Stage } from "../watch/stage.js";
import { quoted } from "../words.js";
import { keepPictures, keptPictures } from "./pictures.js";
import type { Triggers } from "./triggers.js";

const DECK = [
  "Look, no clicker",
  "That was you",
  "Any action you teach can do this",
  "Now bring your own slides",
];

/** The keys of slide programs, which clickers send too. */
const STEPS = new Map([
  ...["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, 1] as const),
  ...["ArrowLeft", "ArrowUp", "PageUp", "Backspace"].map((key) => [key, -1] as const),
  ["Home", -Infinity],
  ["End", Infinity],
]);

interface Parts {
  recognizer: Recognizer;
  stage: Stage;
  sources: Sources;
  triggers: Triggers;
}

/** Something for an action to drive: slides that turn while their tab is shown. */
export function offerSlides({ recognizer, stage, sources, triggers }: Parts): void {
  const deck = find("#deck", HTMLElement);
  const slide = find("#slide", HTMLElement);
  const cameraButton = find("#deck-camera", HTMLButtonElement);
  let slides: (string | HTMLImageElement)[] = DECK;
  let shown = 0;
  let hasLoaded = false;

  function turn(step: number): void {
    shown = Math.max(0, Math.min(slides.length - 1, shown + step));
    const content = slides[shown] ?? "";
    const isLast = shown === slides.length - 1;
    const [action, effect] = isLast
      ? [triggers.back.value, "to go back"]
      : [triggers.next.value, "for the next slide"];
    const prompt = action && `Do ${quoted(action)} ${effect}`;
    const parts = typeof content === "string" ? [create("b", "", content), prompt] : [content];
    slide.replaceChildren(...parts);
    slide.dataset.shade = `${shown % DECK.length}`;
    setText(find("#slide-number", HTMLElement), `${shown + 1} of ${slides.length}`);
    if (slides !== DECK) remember("slide", shown);
  }

  function present(pictures: HTMLImageElement[], place: number): void {
    if (pictures.length === 0) return;
    slides = pictures;
    turn(place - shown);
  }

  triggers.changed.follow(() => turn(0));
  tabChanged.listen(async () => {
    if (hasLoaded || !isShown("slides")) return;
    hasLoaded = true;
    present(await keptPictures(), recall("slide", 0));
  });
  recognizer.on("action", ({ label }) => {
    if (!isShown("slides")) return;
    if (label === triggers.next.value) turn(1);
    else if (label === triggers.back.value) turn(-1);
  });
  addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    if (step === undefined || document.fullscreenElement !== deck) return;
    event.preventDefault();
    turn(step);
  });
  // Firefox presses the focused button as the space bar comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && document.fullscreenElement === deck) event.preventDefault();
  });

  stage.changed.follow(() => {
    cameraButton.hidden = stage.showing;
  });
  cameraButton.onclick = () => sources.useCamera();
  find("#slide-next", HTMLButtonElement).onclick = () => turn(1);
  find("#slide-back", HTMLButtonElement).onclick = () => turn(-1);
  const fullScreen = find("#full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => deck.requestFullscreen();
  find("#own-slides", HTMLButtonElement).onclick = async () => {
    const files = await chooseFiles("image/*", true);
    if (files.length === 0) return;
    await new Task("Reading the pictures…", { precious: true }).run(async () => {
      const [pictures, isStored] = await keepPictures(files);
      present(pictures, 0);
      if (!isStored)
        showProblem("The browser did not store the pictures, so a reload forgets them.");
    });
  };
}
