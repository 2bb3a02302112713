import type { Person, Recognizer } from "kinelet";
import { create, find, setText } from "../dom.js";
import type { Models } from "../models.js";
import { isShown, tabChanged } from "../tabs.js";
import { onTick } from "./pace.js";
import type { Stage } from "./stage.js";

/** Follows several people if asked to, and gives each a box and a label on the picture. */
export function offerPeople(recognizer: Recognizer, models: Models, stage: Stage): void {
  const choice = find("#people", HTMLSelectElement);
  const boxes = find("#boxes", HTMLElement);
  let most = 1;

  function apply(): void {
    // Takes, sets and pairs are of one person.
    most = isShown("try") || isShown("slides") ? Number(choice.value) : 1;
    models.configure({ people: most });
    stage.picture.classList.toggle("several", most > 1);
    boxes.replaceChildren();
  }

  function draw(people: Person[]): void {
    while (boxes.children.length > people.length) boxes.lastChild?.remove();
    for (const [index, { person, box, current, count }] of people.entries()) {
      const element =
        boxes.children[index] ?? boxes.appendChild(create("div", "person", create("b", "")));
      for (const [name, value] of Object.entries(box)) {
        (element as HTMLElement).style.setProperty(`--${name}`, `${100 * value}%`);
      }
      element.classList.toggle("active", current !== null);
      const words = [person, current, count > 1 && `×${count}`];
      setText(find("b", HTMLElement, element), words.filter(Boolean).join(" "));
    }
  }

  choice.onchange = apply;
  tabChanged.follow(apply);
  stage.changed.listen(() => boxes.replaceChildren());
  onTick(recognizer, ({ people }) => most > 1 && draw(people));
}
