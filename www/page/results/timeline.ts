import type { Take } from "kinelet";
import { create, find, setChildren, setText } from "../dom.js";
import type { Library } from "../project/library.js";
import { labelOf } from "../project/project.js";
import { Signal } from "../signal.js";
import { NONE } from "../words.js";

/** A moment that was recognised, or that the visitor says was missed. */
export interface Entry {
  /** Its action's key, or `none`. */
  key: string;
  detail: string;
  /** Gives the moment as a take, if it can be one. */
  cut: (() => Promise<Take>) | undefined;
  corrected?: boolean;
  /** Called when the visitor picks it. */
  show?(): void;
}

/** The list of entries, and which of them the correction is about. */
export class Timeline {
  /** Sent when `selected` or its state changes. */
  readonly changed = new Signal();
  selected: Entry | undefined;
  /** The visitor chose the selected entry, so no later one takes its place. */
  #isPicked = false;
  #entries: Entry[] = [];
  readonly #items = new WeakMap<Entry, HTMLElement>();
  readonly #library: Library;

  constructor(library: Library) {
    this.#library = library;
    library.changed.listen(() => this.render());
  }

  labelOf({ key }: Entry): string {
    return labelOf(this.#library.project, key);
  }

  /** Lists these. A picked entry stays, even if it is not among them. */
  show(entries: Entry[]): void {
    const { selected } = this;
    const isDropped = selected !== undefined && !entries.includes(selected);
    this.#entries = isDropped && this.#isPicked ? [...entries, selected] : entries;
    if (isDropped && !this.#isPicked) this.selected = undefined;
    this.render();
  }

  /** Selects an entry, unless the visitor is busy with another. */
  suggest(entry: Entry | undefined): void {
    if (this.#isPicked || isInUse(find("#correction", HTMLElement))) return;
    this.selected = entry;
    this.render();
  }

  pick(entry: Entry): void {
    this.selected = entry;
    this.#isPicked = true;
    entry.show?.();
    this.render();
    this.#items.get(entry)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Lets later entries be selected again. */
  release(): void {
    this.#isPicked = false;
    this.render();
  }

  render(): void {
    setChildren(
      find("#events", HTMLElement),
      this.#entries.map((entry) => this.#itemOf(entry)),
    );
    find("#timeline-empty", HTMLElement).hidden = this.#entries.length > 0;
    this.changed.send();
  }

  #itemOf(entry: Entry): HTMLElement {
    const item =
      this.#items.get(entry) ??
      create(
        "li",
        "",
        create("button", "event", create("b", ""), create("small", "", entry.detail)),
      );
    this.#items.set(entry, item);
    const button = find("button", HTMLButtonElement, item);
    const isSelected = entry === this.selected;
    setText(find("b", HTMLElement, item), entry.key === NONE ? "missed" : this.labelOf(entry));
    button.ariaPressed = `${isSelected}`;
    button.classList.toggle("picked", isSelected && this.#isPicked);
    button.classList.toggle("corrected", entry.corrected ?? false);
    button.onclick = () => (isSelected && this.#isPicked ? this.release() : this.pick(entry));
    return item;
  }
}

/** The choices must not change under a hand. On a touch screen, `:hover` stays on what was last touched. */
function isInUse(element: Element): boolean {
  const isHovered = matchMedia("(hover: hover)").matches && element.matches(":hover");
  return isHovered || element.matches(":focus-within");
}
