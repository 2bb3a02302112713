import { create, find, fromTemplate, setChildren, setText } from "../dom.js";
import { chooseFiles, onDrop } from "../files.js";
import { clearProblem, showNews, showProblem } from "../messages.js";
import type { Library } from "../project/library.js";
import {
  addAction,
  addTakes,
  type Change,
  checkRoom,
  type LabelledTake,
  labelFault,
  removeAction,
  removeTakes,
  renameAction,
  takesOf,
  tidyLabel,
} from "../project/project.js";
import { counted, NONE, quoted, titleOf } from "../words.js";
import { ENOUGH_TAKES, oddness } from "./advice.js";
import type { Prompter } from "./prompter.js";
import { createPoster, showReplay } from "./replay.js";
import { takeFromVideo } from "./video-take.js";

const ABOUT_NONE = "Optional. If something sets an action off by mistake, record it here.";
const ABOUT_EMPTY = "Do the movement once at each “Go!”. Or drop short videos here.";

/** One action's name and takes, or those of `none`. It belongs to the project open at its making. */
export class ActionCard {
  readonly element = fromTemplate("#action-card");
  readonly recordButton = find(".record", HTMLButtonElement, this.element);
  label = "";
  readonly #library: Library;
  readonly #projectId: string;
  readonly #name = find(".name", HTMLInputElement, this.element);
  readonly #removeButton = find(".remove", HTMLButtonElement, this.element);
  #thumbnails = new Map<string, HTMLButtonElement>();

  constructor(label: string, library: Library, prompter: Prompter) {
    this.#library = library;
    this.#projectId = library.project.id;
    if (label === NONE) {
      this.#name.replaceWith(create("h2", "", titleOf(label)));
      this.#removeButton.remove();
    }
    this.#setLabel(label);
    this.#name.onchange = () => this.#rename();
    this.#removeButton.onclick = () => this.#remove();
    this.recordButton.onclick = async () => {
      checkRoom(library.project);
      await prompter.record(this.label, this.#takesWanted(), (take) => this.#keep(take));
    };
    find(".add-videos", HTMLButtonElement, this.element).onclick = async () =>
      this.#addVideos(await chooseFiles("video/*", true));
    onDrop(this.element, (files) => this.#addVideos(files));
  }

  render(reviews: Map<string, string>): void {
    const { project, footage } = this.#library;
    const takes = takesOf(project, this.label);
    const notes: string[] = [];
    const thumbnails = new Map<string, HTMLButtonElement>();
    for (const [index, take] of takes.entries()) {
      const bytes = footage.get(take.id);
      if (!bytes) continue;
      const button = this.#thumbnails.get(take.id) ?? create("button", "take", createPoster(bytes));
      const odd = oddness(project, take, reviews.get(take.id));
      const title = `${titleOf(this.label)}, take ${index + 1}`;
      if (odd) notes.push(`Take ${index + 1} ${odd}.`);
      button.dataset.number = `${index + 1}`;
      button.classList.toggle("odd", odd !== undefined);
      button.ariaLabel = `Replay ${title}${odd ? `, which ${odd}` : ""}`;
      const verdict = odd ? `This take ${odd}. If it went wrong, remove it.` : "";
      button.onclick = () => showReplay(bytes, title, verdict, () => this.#removeTake(take));
      thumbnails.set(take.id, button);
    }
    this.#thumbnails = thumbnails;
    setChildren(find(".takes", HTMLElement, this.element), [...thumbnails.values()]);

    const about = this.label === NONE ? ABOUT_NONE : takes.length === 0 ? ABOUT_EMPTY : "";
    const help = find(".help", HTMLElement, this.element);
    setText(help, notes.join(" ") || about);
    help.classList.toggle("odd", notes.length > 0);
    const isShort = this.label !== NONE && takes.length < ENOUGH_TAKES;
    this.recordButton.classList.toggle("primary", isShort);
    const wanted = this.#takesWanted();
    setText(
      this.recordButton,
      `Record ${takes.length ? `${wanted} more` : counted(wanted, "take")}`,
    );
  }

  #setLabel(label: string): void {
    const title = titleOf(label);
    this.label = label;
    this.element.ariaLabel = title;
    this.#name.value = title;
    this.#name.ariaLabel = `Name of ${title}`;
    this.#removeButton.ariaLabel = `Remove ${title}`;
  }

  #takesWanted(): number {
    if (this.label === NONE) return 1;
    return Math.max(1, ENOUGH_TAKES - takesOf(this.#library.project, this.label).length);
  }

  #keep(bytes: Uint8Array): void {
    this.#checkOpen();
    const take = this.#library.addTake(this.label, bytes);
    this.#offerUndo(`Added a take to ${quoted(titleOf(this.label))}.`, removeTakes([take]));
  }

  async #addVideos(files: File[]): Promise<void> {
    clearProblem();
    const faults = [];
    for (const file of files) {
      showNews(`Reading ${quoted(file.name)}…`);
      try {
        this.#keep(await takeFromVideo(file));
      } catch (error) {
        showNews("");
        const reason = (error as Error).message.replace(/\.$/, "");
        faults.push(`${quoted(file.name)} was not added: ${reason}.`);
      }
    }
    if (faults.length > 0) showProblem(faults.join(" "));
  }

  async #rename(): Promise<void> {
    const label = tidyLabel(this.#name.value);
    const others = this.#library.project.actions.filter((other) => other !== this.label);
    const fault = labelFault(label, others);
    const before = this.label;
    this.#setLabel(fault ? before : label);
    if (fault) throw new Error(fault);
    // An undo would bring the old name back.
    showNews("");
    this.#library.change(renameAction(before, label));
  }

  #remove(): void {
    const takes = takesOf(this.#library.project, this.label);
    const place = this.#library.project.actions.indexOf(this.label);
    this.#library.change(removeAction(this.label, takes));
    this.#offerUndo(`Removed ${quoted(this.label)}.`, (project) => {
      addAction(this.label, place)(project);
      addTakes(takes)(project);
    });
    find("#undo", HTMLButtonElement).focus();
  }

  #removeTake(take: LabelledTake): void {
    this.#library.change(removeTakes([take]));
    this.#offerUndo(`Removed a take of ${quoted(titleOf(this.label))}.`, addTakes([take]));
    this.recordButton.focus();
  }

  #offerUndo(news: string, undo: Change): void {
    showNews(news, () => this.#library.change(undo));
  }

  #checkOpen(): void {
    if (this.#library.project.id === this.#projectId) return;
    throw new Error("another project was opened meanwhile. Go back to it, and try again");
  }
}
