import type { Contents } from "../models.js";
import type { Output } from "../outputs/output.js";
import { connect } from "../project/database.js";
import type { Removable } from "../project/project.js";
import { Signal } from "../signal.js";

/** A model as it came. */
export interface Offer extends Contents {
  /** The outputs in its link. */
  offered?: string | undefined;
}

/** A model that belongs to no project: one that was opened here, or adapted from such a one. */
export interface KeptModel extends Removable, Offer {
  name: string;
  /** To tell it from others of its name. */
  actions: string[];
  hasCameras: boolean;
  outputs?: Output[];
}

const isSame = (one: Offer, { link, bytes, offered }: Offer) =>
  one.offered === offered &&
  one.link === link &&
  one.bytes?.length === bytes?.length &&
  (one.bytes ?? []).every((byte, at) => byte === bytes?.[at]);

/** Without storage, they are kept for the visit. */
export class KeptModels {
  readonly changed = new Signal();
  /** The removed ones too. */
  all: KeptModel[] = [];

  async read(): Promise<void> {
    const before = new Set(this.all);
    const stored = await connect()
      .then((database) => database.getAll("models"))
      .catch(() => []);
    const putMeanwhile = this.all.filter((one) => !before.has(one));
    this.all = [
      ...new Map([...this.all, ...stored, ...putMeanwhile].map((one) => [one.id, one])).values(),
    ];
    this.changed.send();
  }

  /** The one that has these contents, so that opening a link twice keeps it once. */
  withContents(contents: Offer): KeptModel | undefined {
    return this.all.find((model) => isSame(model, contents));
  }

  /** Tells whether the browser stored it. */
  put(model: KeptModel): Promise<boolean> {
    this.all = [...this.all.filter(({ id }) => id !== model.id), model];
    this.changed.send();
    const stored = connect().then((database) => database.put("models", model));
    return stored.then(Boolean, () => false);
  }

  setRemoved(model: KeptModel, removed: boolean): Promise<boolean> {
    return this.put({ ...model, removed });
  }

  async delete(ids: string[]): Promise<void> {
    this.all = this.all.filter(({ id }) => !ids.includes(id));
    this.changed.send();
    for (const id of ids) await (await connect()).delete("models", id);
  }
}
