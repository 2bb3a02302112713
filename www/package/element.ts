// <kinelet-camera>: the camera's picture, the action in it, and the recogniser's events as DOM events.
import type { Recognizer } from "./api.js";
import { createRecognizer } from "./index.js";

const EVENTS = ["action", "repetition", "actionend", "frame", "end"] as const;
const STYLE = `
  :host { display: inline-grid; width: 480px; max-width: 100%; aspect-ratio: 4 / 3; grid-template: 100% / 100%;
    overflow: hidden; border-radius: 12px; background: #10201d; color: #fff; font: 1rem/1.4 system-ui, sans-serif; }
  :host([hidden]), p:empty { display: none; }
  :host > * { grid-area: 1 / 1; }
  video { width: 100%; height: 100%; object-fit: contain; transform: scaleX(-1); }
  div { z-index: 1; place-self: center; max-height: 100%; overflow: auto; text-align: center; }
  p { margin: 0.75em; overflow-wrap: anywhere; }
  button { padding: 0.6em 1.1em; font: inherit; cursor: pointer; }
  [part=label] { z-index: 1; place-self: end start; padding: 0.1em 0.6em; border-radius: 8px; background: #000b; font-size: 1.5em; }`;

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string, role?: string) {
  const element = document.createElement(tag);
  element.part.add(name);
  if (role) element.setAttribute("role", role);
  return element;
}

export class KineletCamera extends HTMLElement {
  static readonly observedAttributes = ["model", "link"];
  readonly #video = Object.assign(part("video", "video"), {
    muted: true,
    autoplay: true,
    playsInline: true,
  });
  readonly #label = part("p", "label", "status");
  readonly #message = part("p", "message", "alert");
  readonly #button = part("button", "button");
  #loading: Promise<Recognizer> | undefined;
  #recognizer: Recognizer | undefined;
  /** Counts the starts and stops, so that a slow start can tell that it was overtaken. */
  #turn = 0;
  #isOn = false;

  constructor() {
    super();
    const [root, sheet] = [this.attachShadow({ mode: "open" }), new CSSStyleSheet()];
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    const middle = document.createElement("div");
    middle.append(this.#message, this.#button);
    root.append(this.#video, middle, this.#label);
    this.#button.textContent = "Start the camera";
    this.#button.onclick = () => this.start();
  }

  /** For its options, its actions and all else. It is replaced when `model` or `link` changes. */
  get recognizer(): Promise<Recognizer> {
    this.#loading ??= this.#load();
    return this.#loading;
  }

  /** A failure is shown, and dispatched as `error`. */
  async start(): Promise<void> {
    this.stop();
    const turn = this.#turn;
    this.#isOn = true;
    this.#show("Waiting for the camera. If the browser asks, allow it.");
    try {
      const recognizer = await this.recognizer;
      if (turn !== this.#turn) return;
      this.#recognizer = recognizer;
      await recognizer.start();
      if (turn !== this.#turn) return;
      this.#video.srcObject = recognizer.stream;
      this.#show("");
    } catch (error) {
      if (turn === this.#turn) this.#fail(error as Error);
    }
  }

  stop(): void {
    this.#turn++;
    this.#isOn = false;
    // The picture goes before its camera does, or WebKitGTK can freeze.
    this.#video.srcObject = null;
    this.#recognizer?.stop();
    this.#show("");
  }

  connectedCallback(): void {
    if (this.hasAttribute("autostart")) void this.start();
  }

  disconnectedCallback(): void {
    this.stop();
    // One that is only being moved keeps its recogniser, with its options.
    queueMicrotask(() => this.isConnected || this.#release());
  }

  attributeChangedCallback(_name: string, old: string | null, value: string | null): void {
    if (old === value || !this.#loading) return;
    const wasOn = this.#isOn;
    this.stop();
    this.#release();
    if (wasOn) void this.start();
  }

  #load(): Promise<Recognizer> {
    const [model, link] = ["model", "link"].map(
      (name) => this.getAttribute(name)?.trim() || undefined,
    );
    const loading = createRecognizer({ model, link }).then((recognizer) => {
      recognizer.on("action", ({ label }) => this.#label.replaceChildren(label));
      recognizer.on(
        "repetition",
        ({ label, count }) => count > 1 && this.#label.replaceChildren(`${label} × ${count}`),
      );
      recognizer.on("error", (error) => this.#fail(error));
      for (const type of EVENTS) {
        recognizer.on(type, (detail) =>
          this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true })),
        );
      }
      return recognizer;
    });
    // The next start tries again.
    loading.catch(() => this.#loading === loading && this.#release());
    return loading;
  }

  #release(): void {
    this.#loading?.then(
      (recognizer) => recognizer.dispose(),
      () => {},
    );
    this.#loading = undefined;
    this.#recognizer = undefined;
  }

  #fail(error: Error): void {
    this.stop();
    this.#show(error.message);
    // If it bubbled, the window would take it for an uncaught error.
    this.dispatchEvent(new CustomEvent("error", { detail: error }));
  }

  #show(message: string): void {
    this.#message.textContent = message;
    this.#label.textContent = "";
    this.#button.hidden = this.#isOn;
  }
}
