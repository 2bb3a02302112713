import { showProblem } from "../messages.js";
import type { Change } from "../project/changes.js";
import { connect } from "../project/database.js";
import type { Library } from "../project/library.js";
import type { Footage } from "../project/project.js";
import { Signal } from "../signal.js";
import { withTakes } from "./client.js";
import { type Lesson, lessonOf, takesIn } from "./lesson.js";

/** A checksum of the teacher and the default model, filled in by the build. */
declare const TEACHER_VERSION: string;

export interface Outcome {
  /** Without it, the project has the built-in model. */
  model: Uint8Array | undefined;
  /** The link of what was taught, without the cameras. */
  link: string | undefined;
  /** The cameras that the model has no view for, since their pairs show other actions. */
  unfitted: string[];
}

export interface Learnt extends Outcome {
  /** What it was learnt from. */
  key: string;
  /** By a take's id, the label that it gets from a model taught without it. */
  reviews: Map<string, string> | undefined;
}

const keyOf = (lesson: Lesson) => TEACHER_VERSION + JSON.stringify(lesson);
const NOTHING: Learnt = {
  key: "",
  model: undefined,
  link: undefined,
  unfitted: [],
  reviews: undefined,
};

/** Keeps the open project's model up to date, and stored, so that a restart has it at once. */
export class Learner {
  /** Sent when `learnt` or `busy` change. */
  readonly changed = new Signal();
  learnt = NOTHING;
  /** The project that `learnt` is of. */
  projectId = "";
  busy = false;
  readonly #library: Library;

  constructor(library: Library) {
    this.#library = library;
  }

  /** Resolves once `learnt` is of the open project. What it lacks is learnt after that. */
  async update(): Promise<void> {
    const { id } = this.#library.project;
    if (id !== this.projectId) {
      const stored = await connect()
        .then((database) => database.get("learnt", id))
        .catch(() => undefined);
      if (id !== this.#library.project.id || id === this.projectId) return;
      this.projectId = id;
      this.learnt = stored ?? NOTHING;
      this.changed.send();
    }
    if (!this.busy) void this.#catchUp();
  }

  /** Makes the change that adds a camera. `model` already has it, and so spares learning it again. */
  addCamera(
    change: Change,
    footage: Footage,
    base: Uint8Array | undefined,
    model: Uint8Array,
  ): void {
    const { learnt, busy } = this;
    this.busy = true;
    try {
      this.#library.change(change, footage);
    } finally {
      this.busy = busy;
    }
    const lesson = lessonOf(this.#library.project);
    const before = keyOf({ ...lesson, cameras: lesson.cameras.slice(0, -1) });
    if (learnt.key === before && learnt.model === base) {
      void this.#keep({ ...learnt, key: keyOf(lesson), model });
    }
    void this.update();
  }

  /** Takes may come and go while the last ones are being learnt. */
  async #catchUp(): Promise<void> {
    try {
      while (this.projectId === this.#library.project.id) {
        const lesson = lessonOf(this.#library.project);
        const isCurrent = this.learnt.key === keyOf(lesson);
        if (isCurrent && this.learnt.reviews) break;
        this.busy = true;
        this.changed.send();
        await (isCurrent ? this.#review(lesson) : this.#learn(lesson));
      }
    } catch (error) {
      showProblem(error, () => this.update());
    }
    if (!this.busy) return;
    this.busy = false;
    this.changed.send();
  }

  async #learn(lesson: Lesson): Promise<void> {
    const { project, footage } = this.#library;
    const ids = takesIn(lesson);
    const outcome = ids.length
      ? await withTakes(ids, footage, (one) => one.learn(lesson))
      : NOTHING;
    if (project.id !== this.projectId) return;
    await this.#keep({ ...outcome, key: keyOf(lesson), reviews: undefined });
  }

  async #review(lesson: Lesson): Promise<void> {
    const { learnt } = this;
    const { examples } = lesson;
    const labels = examples.length
      ? await withTakes(takesIn(lesson), this.#library.footage, (one) => one.review(lesson))
      : [];
    const reviews = new Map(examples.map(({ take }, index) => [take, labels[index] as string]));
    if (learnt === this.learnt) await this.#keep({ ...learnt, reviews });
  }

  async #keep(learnt: Learnt): Promise<void> {
    const { projectId } = this;
    this.learnt = learnt;
    this.changed.send();
    // The library reports a full disk, and nothing is lost with this.
    await connect()
      .then(async (database) => {
        if (learnt.model) await database.put("learnt", learnt, projectId);
        else if (await database.count("learnt", projectId))
          await database.delete("learnt", projectId);
      })
      .catch(() => {});
  }
}
