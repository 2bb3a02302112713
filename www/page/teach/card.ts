import { create, find, fromTemplate, onSingleClick, setChildren, setText } from "../dom.js";
import { chooseFiles, onDrop } from "../files.js";
import { showNews } from "../messages.js";
import { removeFromProject } from "../project/bin.js";
import { editAction, setRemoved } from "../project/changes.js";
import type { Library } from "../project/library.js";
import { type Action, labelFault, present, takesOf, tidyLabel } from "../project/project.js";
import { counted, NONE, quoted, titleOf } from "../words.js";
import { addVideos } from "./adding-videos.js";
import { ENOUGH_TAKES, oddness, type Reviews } from "./advice.js";
import type { Prompter } from "./prompter.js";
import { createPoster, showReplay } from "./replay.js";

const ABOUT_NONE = "Optional. If something sets an action off by mistake, record it here.";
const ABOUT_EMPTY = "Do the movement once at each “Go!”. Or drop short videos here.";

export interface CardParts {
  library: Library;
  prompter: Prompter;
  /** Opens a model or a project, and tells whether the file was one. */
  openStored(file: File): Promise<boolean>;
}

/** One action's name and takes, or those of `none`. */
export class ActionCard {
  readonly element = fromTemplate("#action-card");
  readonly recordButton = find(".record", HTMLButtonElement, this.element);
  action: Action;
  readonly #library: Library;
  readonly #prompter: Prompter;
  readonly #name = find(".name", HTMLInputElement, this.element);
  readonly #how = find(".how-line", HTMLInputElement, this.element);
  readonly #removeButton = find(".remove", HTMLButtonElement, this.element);
  #thumbnails = new Map<string, HTMLButtonElement>();

  constructor(action: Action, { library, prompter, openStored }: CardParts) {
    this.action = action;
    this.#library = library;
    this.#prompter = prompter;
    if (action.id === NONE) {
      this.#name.replaceWith(create("h2", "", titleOf(NONE)));
      this.#removeButton.remove();
    }
    this.#name.onchange = () => this.#rename();
    this.#how.onchange = () =>
      library.change(editAction(action.id, { how: tidyLabel(this.#how.value) }));
    onSingleClick(this.#removeButton, () => this.#remove());
    this.recordButton.onclick = () =>
      prompter.record(this.action, this.#takesWanted(), (take) => this.#keep(take));

    const receive = async (files: File[]) => {
      const videos = [];
      for (const file of files) if (!(await openStored(file))) videos.push(file);
      if (videos.length > 0) await addVideos(library, videos, (take) => this.#keep(take));
    };
    find(".add-videos", HTMLButtonElement, this.element).onclick = async () =>
      receive(await chooseFiles("video/*", true));
    onDrop(this.element, receive);
  }

  render(action: Action, reviews: Reviews): void {
    this.action = action;
    const { project, footage } = this.#library;
    const takes = takesOf(project, action.id);
    const notes: string[] = [];
    const thumbnails = new Map<string, HTMLButtonElement>();
    for (const [index, take] of takes.entries()) {
      const bytes = footage.get(take.id);
      if (!bytes) continue;
      const button = this.#thumbnails.get(take.id) ?? create("button", "take", createPoster(bytes));
      const odd = oddness(project, take, reviews);
      const title = `${titleOf(action.label)}, take ${index + 1}`;
      if (odd) notes.push(`Take ${index + 1} ${odd}.`);
      button.dataset.number = `${index + 1}`;
      button.classList.toggle("odd", odd !== undefined);
      button.ariaLabel = `Replay ${title}${odd ? `, which ${odd}` : ""}`;
      const verdict = odd ? `This take ${odd}. If it went wrong, remove it.` : "";
      button.onclick = () => showReplay(bytes, title, verdict, () => this.#removeTake(take.id));
      thumbnails.set(take.id, button);
    }
    this.#thumbnails = thumbnails;
    setChildren(find(".takes", HTMLElement, this.element), [...thumbnails.values()]);

    const isNone = action.id === NONE;
    const about = isNone ? ABOUT_NONE : takes.length === 0 ? ABOUT_EMPTY : "";
    const help = find(".help", HTMLElement, this.element);
    setText(help, notes.join(" ") || about);
    help.classList.toggle("odd", notes.length > 0);
    this.#how.hidden = isNone || takes.length === 0;
    this.recordButton.classList.toggle("primary", !isNone && takes.length < ENOUGH_TAKES);
    const wanted = this.#takesWanted();
    setText(
      this.recordButton,
      `Record ${takes.length ? `${wanted} more` : counted(wanted, "take")}`,
    );
    this.#showWords();
  }

  /** A field that is being typed in is left alone. */
  #showWords(): void {
    const title = titleOf(this.action.label);
    if (document.activeElement !== this.#name || !document.hasFocus()) this.#name.value = title;
    if (document.activeElement !== this.#how) this.#how.value = this.action.how;
    this.element.ariaLabel = title;
    this.#name.ariaLabel = `Name of ${title}`;
    this.#how.ariaLabel = `How to do ${title}`;
    this.#removeButton.ariaLabel = `Remove ${title}`;
  }

  #takesWanted(): number {
    if (this.action.id === NONE) return 1;
    return Math.max(1, ENOUGH_TAKES - takesOf(this.#library.project, this.action.id).length);
  }

  #keep(bytes: Uint8Array): void {
    const id = this.#library.addTake(this.action, bytes);
    const undo = () => this.#library.change(setRemoved(id, true));
    showNews(`Added a take to ${quoted(titleOf(this.action.label))}.`, undo);
  }

  async #rename(): Promise<void> {
    const { id, label: before } = this.action;
    const label = tidyLabel(this.#name.value);
    const others = present(this.#library.project.actions).filter((other) => other.id !== id);
    const fault = labelFault(label, others);
    this.#name.value = fault ? before : label;
    if (fault) throw new Error(fault);
    this.#library.change(editAction(id, { label }));
  }

  #remove(): void {
    if (this.#prompter.action === this.action.id) this.#prompter.cancel();
    removeFromProject(this.#library, this.action.id, quoted(this.action.label));
    find("#bin summary", HTMLElement).focus({ preventScroll: true });
  }

  #removeTake(id: string): void {
    removeFromProject(this.#library, id, `a take of ${quoted(titleOf(this.action.label))}`);
    this.recordButton.focus();
  }
}
