// kinelet.turbowarp.js: Scratch blocks, as an extension for TurboWarp.
import { createRecognizer, type Recognizer } from "../package/index.js";

const ID = "kinelet";
const ANY = "any action";

if (!Scratch.extensions.unsandboxed) {
  throw new Error("Kinelet needs the camera. Load its file with “Run without sandbox” ticked.");
}
const { runtime, extensionManager } = Scratch.vm;
const { video } = runtime.ioDevices;

const block = (blockType: string, opcode: string, text: string, more = {}) => ({
  blockType,
  opcode,
  text,
  ...more,
});
const ABOUT_AN_ACTION = {
  isEdgeActivated: false,
  shouldRestartExistingThreads: true,
  arguments: { ACTION: { type: "string", menu: "actions", defaultValue: "wave" } },
};

/** Each block's opcode is a method's name. */
class Blocks {
  #recognizer: Recognizer | undefined;
  #jobs = Promise.resolve();
  #link = "";
  #action = "";
  #count = 0;
  readonly #problems = { camera: "", link: "" };

  constructor() {
    runtime.on("PROJECT_START", () => {
      this.#action = "";
      this.#count = 0;
    });
    // As Scratch's own video blocks do, so that “when I see” works by itself.
    void this.setCamera({ STATE: "on" });
  }

  getInfo() {
    return {
      id: ID,
      name: "Kinelet",
      color1: "#0b6b5d",
      blocks: [
        ...(this.problem() ? [{ blockType: "label", text: this.problem() }] : []),
        block("event", "whenSee", "when I see [ACTION]", ABOUT_AN_ACTION),
        block("event", "whenCount", "when I count one more [ACTION]", ABOUT_AN_ACTION),
        block("reporter", "action", "last action"),
        block("reporter", "count", "count"),
        block("command", "loadLink", "use the actions in link [LINK]", {
          arguments: { LINK: { type: "string", defaultValue: "" } },
        }),
        block("command", "setCamera", "turn the camera [STATE]", {
          arguments: { STATE: { type: "string", menu: "states" } },
        }),
        block("reporter", "problem", "problem"),
      ],
      menus: { actions: { items: "listActions" }, states: { items: ["on", "off"] } },
    };
  }

  listActions(): string[] {
    return [...(this.#recognizer?.actions ?? []), ANY];
  }

  action(): string {
    return this.#action;
  }

  count(): number {
    return this.#count;
  }

  problem(): string {
    return this.#problems.camera || this.#problems.link;
  }

  /** An empty link brings back the built-in actions. */
  loadLink({ LINK }: { LINK: unknown }): Promise<void> {
    const link = String(LINK).trim();
    return this.#inTurn("link", async (recognizer) => {
      if (link !== this.#link) await recognizer.load(link ? { link } : {});
      this.#link = link;
    });
  }

  setCamera({ STATE }: { STATE: unknown }): Promise<void> {
    return this.#inTurn("camera", async (recognizer) => {
      if (STATE === "off") {
        recognizer.stop();
        return video.disableVideo();
      }
      if (await Scratch.canRecordVideo()) await video.enableVideo();
      const stream = video.provider?.video?.srcObject;
      if (!(stream instanceof MediaStream)) {
        throw new Error("The camera did not start. Allow it, then run “turn the camera on”.");
      }
      if (!recognizer.running) await recognizer.start(stream);
    });
  }

  /** Scratch has no errors, so a failure shows above the blocks and in “problem”. */
  #inTurn(topic: "camera" | "link", job: (recognizer: Recognizer) => Promise<void>): Promise<void> {
    this.#jobs = this.#jobs
      .then(async () => job(this.#recognizer ?? (await this.#load())))
      .then(
        () => "",
        (error: Error) => error.message,
      )
      .then((problem) => {
        if (problem === this.#problems[topic]) return;
        this.#problems[topic] = problem;
        extensionManager.refreshBlocks(ID);
      });
    return this.#jobs;
  }

  async #load(): Promise<Recognizer> {
    const recognizer = await createRecognizer();
    const announce = (opcode: string, label: string, count: number) => {
      this.#action = label;
      this.#count = count;
      for (const ACTION of [label, ANY]) runtime.startHats(`${ID}_${opcode}`, { ACTION });
    };
    recognizer.on("action", ({ label }) => announce("whenSee", label, 0));
    recognizer.on("repetition", ({ label, count }) => announce("whenCount", label, count));
    recognizer.on("error", (error) => this.#inTurn("camera", () => Promise.reject(error)));
    this.#recognizer = recognizer;
    return recognizer;
  }
}

Scratch.extensions.register(new Blocks());
