import type { Recognizer } from "kinelet";
import { create, find, setText } from "../dom.js";
import { attempt } from "../messages.js";
import type { Models } from "../models.js";
import { recall, remember } from "../preferences.js";
import { play, wakeSpeaker } from "../sounds.js";
import { isShown, showTab, tabChanged } from "../tabs.js";
import { Sets } from "./sets.js";

/** How many earlier sets fit under the large count. */
const SETS_ON_STAGE = 5;

/** The Workout tab: one exercise of the fitness model, counted large and aloud. */
export function offerWorkout(recognizer: Recognizer, models: Models): void {
  const choice = find("#exercise", HTMLSelectElement);
  const counter = find("#counter", HTMLElement);
  const sound = find("#beep", HTMLInputElement);
  const sets = new Sets();
  let isGoing = false;

  function render(): void {
    const own = sets.all.filter(({ label }) => label === choice.value).map(({ count }) => count);
    const set = own.length > 0 ? `, set ${own.length}` : "";
    setText(find("#counter-title", HTMLElement), choice.value + set);
    setText(find("#counter-count", HTMLElement), `${own.at(-1) ?? 0}`);
    setText(find("#counter-sets", HTMLElement), own.slice(-SETS_ON_STAGE - 1, -1).join(" · "));
    counter.classList.toggle("going", isGoing);
    const items = sets.all.map(({ label, count }) =>
      create("li", "", create("b", "", `${count}`), ` × ${label}`),
    );
    find("#sets", HTMLElement).replaceChildren(...items);
    find("#clear-sets", HTMLElement).hidden = items.length === 0;
  }

  function choose(): void {
    remember("exercise", choice.value);
    // With one action allowed, the recogniser also expects it.
    models.configure({ allow: [choice.value] });
    setText(find("#exercise-how", HTMLElement), recognizer.instructions.get(choice.value) ?? "");
    isGoing = false;
    render();
  }

  async function followTab(): Promise<void> {
    counter.hidden = true;
    if (!isShown("workout")) return models.setWorkout(false);
    wakeSpeaker();
    await models.setWorkout(true);
    if (!isShown("workout") || !models.inWorkout) return;
    const chosen = recall("exercise", "squat");
    choice.replaceChildren(...recognizer.actions.map((label) => new Option(label, label)));
    choice.value = chosen;
    counter.hidden = false;
    choose();
  }
  tabChanged.listen(() => attempt(followTab));
  // Someone else's model has been opened.
  models.changed.listen(() => !counter.hidden && !models.inWorkout && showTab("try"));

  const isCounted = (label: string) => !counter.hidden && label === choice.value;
  recognizer.on("action", (event) => sets.begin(event));
  recognizer.on("repetition", ({ label }) => {
    if (!isCounted(label)) return;
    sets.count(label);
    isGoing = true;
    if (sound.checked) void play("beep");
    render();
  });
  recognizer.on("actionend", (event) => {
    sets.end(event);
    isGoing = false;
    if (!counter.hidden) render();
  });

  choice.onchange = choose;
  find("#clear-sets", HTMLButtonElement).onclick = () => {
    sets.clear();
    choice.focus();
    render();
  };
  const fullScreen = find("#workout-full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => find("#stage", HTMLElement).requestFullscreen();
}
