import type { Recognizer } from "kinelet";
import { create, find, setText } from "../dom.js";
import { chooseFiles } from "../files.js";
import { attempt, showProblem } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { isShown, tabChanged } from "../tabs.js";
import { Task } from "../tasks.js";
import type { Sources } from "../watch/sources.js";
import type { Stage } from "../watch/stage.js";
import { quoted } from "../words.js";
import { type Deck, keepDeck, keptDeck } from "./deck.js";
import type { Triggers } from "./triggers.js";

const SAMPLE = [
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
  let own: Deck | undefined;
  let shown = 0;
  /** Counts the turns, so that a slow page can tell that it was overtaken. */
  let turns = 0;
  let hasLoaded = false;

  async function turn(step: number): Promise<void> {
    const [{ length }, mine] = [own?.slides ?? SAMPLE, ++turns];
    shown = Math.max(0, Math.min(length - 1, shown + step));
    setText(find("#slide-number", HTMLElement), `${shown + 1} of ${length}`);
    if (!own) return showSample();
    remember("slide", shown);
    try {
      const picture = await own.slides[shown]?.();
      if (picture && mine === turns) slide.replaceChildren(picture);
    } catch (error) {
      if (mine === turns) throw error;
    }
  }

  function showSample(): void {
    const [action, effect] =
      shown === SAMPLE.length - 1
        ? [triggers.back.value, "to go back"]
        : [triggers.next.value, "for the next slide"];
    const prompt = action && `Do ${quoted(action)} ${effect}`;
    slide.replaceChildren(create("b", "", SAMPLE[shown] ?? ""), prompt);
    slide.dataset.shade = `${shown}`;
  }

  async function present(fresh: Deck, place: number): Promise<void> {
    if (fresh.slides.length === 0) return;
    own?.close();
    own = fresh;
    await turn(place - shown);
  }

  triggers.changed.follow(() => own || turn(0));
  tabChanged.listen(async () => {
    if (hasLoaded || !isShown("slides")) return;
    hasLoaded = true;
    const kept = await keptDeck();
    await (own ? kept.close() : present(kept, recall("slide", 0)));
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
    const files = await chooseFiles(".pdf,application/pdf,image/*", true);
    if (files.length === 0) return;
    const read = async () => {
      const [fresh, isStored] = await keepDeck(files);
      await present(fresh, 0);
      if (!isStored) showProblem("The browser did not store the slides, so a reload forgets them.");
    };
    await attempt(() => new Task("Reading the slides…", { precious: true }).run(read));
  };
}
