import type { Recognizer } from "kinelet";
import { create, find, setText } from "../dom.js";
import { chooseFiles } from "../files.js";
import type { Models } from "../models.js";
import { isShown } from "../tabs.js";
import { quoted } from "../words.js";
import { inListOrder } from "./order.js";

const DECK = [
  "Look, no clicker",
  "That was you",
  "Any action you teach can do this",
  "Now bring your own slides",
];

/** Next and back, as on a touch screen. */
const SWIPES = ["swipe-left", "swipe-right"];

/** Something for an action to drive: slides that turn while their tab is shown. */
export function offerSlides(recognizer: Recognizer, models: Models): void {
  const slide = find("#slide", HTMLElement);
  const nextAction = find("#next-action", HTMLSelectElement);
  const backAction = find("#back-action", HTMLSelectElement);
  let slides: (string | HTMLImageElement)[] = DECK;
  let shown = 0;

  function turn(step: number): void {
    shown = (shown + step + slides.length) % slides.length;
    const content = slides[shown] ?? "";
    const prompt = nextAction.value && `Do ${quoted(nextAction.value)} for the next slide`;
    const parts = typeof content === "string" ? [create("b", "", content), prompt] : [content];
    slide.replaceChildren(...parts);
    slide.dataset.shade = `${shown % DECK.length}`;
    setText(find("#slide-number", HTMLElement), `${shown + 1} of ${slides.length}`);
  }

  models.changed.follow(() => {
    const actions = inListOrder(recognizer.actions);
    const kept = actions.includes(nextAction.value) && [nextAction.value, backAction.value];
    const usual = SWIPES.every((swipe) => actions.includes(swipe)) ? SWIPES : actions;
    for (const [index, choice] of [nextAction, backAction].entries()) {
      const options = actions.map((label) => new Option(label, label));
      choice.replaceChildren(new Option("No action", ""), ...options);
      const wanted = (kept || usual)[index] ?? "";
      choice.value = actions.includes(wanted) ? wanted : "";
    }
    turn(0);
  });
  recognizer.on("action", ({ label }) => {
    if (!isShown("slides")) return;
    if (label === nextAction.value) turn(1);
    else if (label === backAction.value) turn(-1);
  });

  nextAction.onchange = () => turn(0);
  find("#slide-next", HTMLButtonElement).onclick = () => turn(1);
  find("#slide-back", HTMLButtonElement).onclick = () => turn(-1);
  const fullScreen = find("#full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => find("#deck", HTMLElement).requestFullscreen();
  find("#own-slides", HTMLButtonElement).onclick = async () => {
    const files = await chooseFiles("image/*", true);
    files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
    const pictures = await Promise.all(files.map(loadPicture));
    if (pictures.length === 0) return;
    slides = pictures;
    turn(-shown);
  };
}

function loadPicture(file: File): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { alt: file.name, src: URL.createObjectURL(file) });
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () =>
      reject(new Error(`This browser cannot show ${quoted(file.name)}. Try PNG or JPEG pictures.`));
  }).finally(() => URL.revokeObjectURL(image.src));
}
