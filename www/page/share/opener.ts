import type { Recognizer } from "kinelet";
import { MAX_MODEL_BYTES, TOO_LARGE } from "../../package/limits.js";
import { clearProblem, showProblem } from "../messages.js";
import type { Contents, Models } from "../models.js";
import { fromLinkText, receive } from "../outputs/output.js";
import { isFailedDownload, reasonOf } from "../plain-words.js";
import { recall, remember } from "../preferences.js";
import { newId } from "../project/project.js";
import { Signal } from "../signal.js";
import { Task } from "../tasks.js";
import { quoted } from "../words.js";
import { type Named, namedInFragment } from "./address.js";
import { FetchFailure, fetchModel } from "./fetching.js";
import type { KeptModel, KeptModels, Offer } from "./kept.js";

/** In place of a kept model's id. */
const OWN = "own";

/**
 * Decides which model is in use, and remembers it. The page's address names it, or else this tab's
 * history does, or else it is the one that the visitor last chose.
 */
export class Opener {
  /** Sent when `proposed` changes. */
  readonly changed = new Signal();
  /** A file on another site. Opening a link alone never makes the page call on one. */
  proposed: URL | undefined;
  readonly #recognizer: Recognizer;
  readonly #models: Models;
  readonly #kept: KeptModels;
  #opening: Task | undefined;

  constructor(recognizer: Recognizer, models: Models, kept: KeptModels) {
    this.#recognizer = recognizer;
    this.#models = models;
    this.#kept = kept;
    addEventListener("popstate", () => this.followAddress());
  }

  /** Does not wait for a file, which may be slow to come. */
  async followAddress(): Promise<void> {
    this.#begin();
    let named: Named | undefined;
    try {
      named = namedInFragment(location.href);
    } catch (error) {
      showProblem(error);
    }
    if (named && "link" in named && (await this.#open(named))) return;
    await this.#useRemembered(named ? OWN : (history.state?.model ?? recall("model", OWN)));
    if (!named || "link" in named) return;
    if (named.file.origin === location.origin) void this.#open(named);
    else this.#propose(named.file);
  }

  /** Tells whether it opened. */
  async open(named: Named, name?: string): Promise<boolean> {
    const isOpen = await this.#open(named, name, () => this.open(named, name));
    if (isOpen) this.#note(this.#models.active.id);
    return isOpen;
  }

  async openFile(file: File): Promise<void> {
    this.#begin();
    try {
      await this.#use(stemOf(file.name), await contentsOf(file));
    } catch (cause) {
      throw new Error(`Could not open ${quoted(file.name)}: ${reasonOf(cause)}`, { cause });
    }
    this.#note(this.#models.active.id);
  }

  /** Keeps and uses a model that was made here, from someone else's. */
  async adopt(model: Contents & { id: string; name: string }): Promise<void> {
    this.#begin();
    if (!(await this.#use(model.name, { bytes: model.bytes }, model.id))) {
      showProblem("The browser did not store the new model. Download it from the Share tab.");
    }
    this.#note(this.#models.active.id);
  }

  async useKept(model: KeptModel): Promise<void> {
    this.#begin();
    await this.#models.useOther(model);
    this.#note(model.id);
  }

  async useOwn(): Promise<void> {
    this.#begin();
    this.#note(OWN);
    await this.#models.useOwn();
  }

  /** A slow file must not replace a model that was chosen after it. */
  #begin(): void {
    this.#opening?.cancel();
    this.#propose(undefined);
  }

  #propose(address: URL | undefined): void {
    this.proposed = address;
    this.changed.send();
  }

  async #open(named: Named, name?: string, retry: () => unknown = () => this.followAddress()) {
    this.#begin();
    clearProblem();
    const what = "link" in named ? "the link" : named.file.href;
    this.#opening = new Task("Opening the model…", { cancellable: "file" in named });
    const opened = this.#opening.run(async ({ signal }) => {
      if ("link" in named) await this.#use("shared", { link: named.link, offered: named.outputs });
      else {
        const contents = await contentsOf(await fetchModel(named.file, signal));
        signal.throwIfAborted();
        await this.#use(name ?? stemOf(named.file.pathname), contents);
      }
      return true;
    });
    return opened.then(Boolean, (error) => {
      const mayMend = error instanceof FetchFailure || isFailedDownload(error);
      showProblem(`Could not open ${what}: ${reasonOf(error)}`, mayMend ? retry : undefined);
      return false;
    });
  }

  /** Tells whether the browser stored it. */
  async #use(name: string, offer: Offer, freshId = newId()): Promise<boolean> {
    await this.#kept.read();
    const known = this.#kept.withContents(offer);
    const offered = offer.offered === undefined ? [] : fromLinkText(offer.offered);
    const model = {
      id: known?.id ?? freshId,
      name,
      ...offer,
      outputs: known?.outputs ?? receive(offered),
    };
    await this.#models.useOther(model);
    const { actions, views } = this.#recognizer;
    return this.#kept.put({ ...model, actions: [...actions], hasCameras: views.length > 1 });
  }

  async #useRemembered(id: string): Promise<void> {
    if (id !== OWN) await this.#kept.read();
    const model = this.#kept.all.find((one) => one.id === id && !one.removed);
    if (!location.hash) history.replaceState({ model: model?.id ?? OWN }, "");
    if (!model) return this.#models.useOwn();
    await this.#models.useOther(model).catch((error) => {
      showProblem(`Could not open ${quoted(model.name)}: ${reasonOf(error)}`);
      return this.#models.useOwn();
    });
  }

  /** An address that names a model stays in the history, so that Back returns to it. */
  #note(id: string): void {
    remember("model", id);
    const address = location.pathname + location.search;
    history[location.hash ? "pushState" : "replaceState"]({ model: id }, "", address);
  }
}

const stemOf = (path: string) => path.replace(/^.*\//, "").replace(/\.kinelet$/i, "");

async function contentsOf(file: Blob): Promise<Contents> {
  if (file.size > MAX_MODEL_BYTES) throw new Error(TOO_LARGE);
  return { bytes: new Uint8Array(await file.arrayBuffer()) };
}
