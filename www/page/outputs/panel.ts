import type { Recognizer } from "kinelet";
import { create, find, rowButton, setText } from "../dom.js";
import { showNews } from "../messages.js";
import type { Models } from "../models.js";
import { present } from "../project/project.js";
import { wakeSpeaker } from "../sounds.js";
import type { Prompter } from "../teach/prompter.js";
import { quoted } from "../words.js";
import { offerAdding } from "./adding.js";
import { Board } from "./board.js";
import type { Kind, Output } from "./output.js";
import type { Outputs } from "./outputs.js";
import { perform, prepareVoices } from "./performing.js";

const VERBS: Record<Kind, string> = {
  sound: "play",
  speech: "say",
  webhook: "call",
  serial: "send the board",
};

interface Parts {
  recognizer: Recognizer;
  models: Models;
  outputs: Outputs;
  prompter: Prompter;
}

/** The Outputs tab: what each action sets off, on whichever tab is shown. */
export function offerOutputs({ recognizer, models, outputs, prompter }: Parts): void {
  const board = new Board();
  const agreed = () => present(outputs.all).filter((output) => output.agreed);
  const has = (kind: Kind) => agreed().some((output) => output.kind === kind);

  recognizer.on("action", (event) => {
    if (models.inWorkout || prompter.action) return;
    for (const output of agreed()) {
      if (models.actionOf(output.action) === event.label) void perform(output, event, board);
    }
  });
  addEventListener("click", () => has("sound") && wakeSpeaker());
  outputs.changed.follow(() => has("speech") && prepareVoices());

  const boardButton = find("#connect-board", HTMLButtonElement);
  boardButton.onclick = () => (board.isConnected ? board.disconnect() : board.connect());
  function showBoard(): void {
    find("#board", HTMLElement).hidden = !has("serial") && !board.isConnected;
    find("#no-board", HTMLElement).hidden = board.isPossible;
    boardButton.hidden = !board.isPossible;
    setText(boardButton, board.isConnected ? "Disconnect the board" : "Connect the board");
  }
  for (const signal of [outputs.changed, board.changed]) signal.follow(showBoard);

  listOutputs(outputs, models, board);
  askForConsent(outputs);
  offerAdding(recognizer, models, outputs);
}

function sentenceOf({ action, kind, text }: Output, outputs: Outputs): string {
  // An address is shown as it will be called, with no look-alike letters in its host.
  const object = kind === "webhook" ? new URL(text).href : quoted(text);
  return `On ${quoted(outputs.labelOf(action))}, ${VERBS[kind]} ${object}`;
}

function listOutputs(outputs: Outputs, models: Models, board: Board): void {
  const setRemoved = (output: Output, removed: boolean) => outputs.put({ ...output, removed });

  function row(output: Output): HTMLElement {
    const [title, label] = [sentenceOf(output, outputs), outputs.labelOf(output.action)];
    const note = !models.actionOf(output.action)
      ? "This model lacks that action."
      : output.agreed
        ? ""
        : "Off until you allow it.";
    const text = create("span", "", title, create("small", "", note));
    const test = () => perform(output, { type: "action", label, score: 1, start: 0, at: 0 }, board);
    const remove = () => {
      find("#outputs-tab", HTMLElement).focus({ preventScroll: true });
      showNews("Removed the output.", () => setRemoved(output, false));
      return setRemoved(output, true);
    };
    const buttons = output.removed
      ? [rowButton("Bring back", title, () => setRemoved(output, false))]
      : [
          output.agreed
            ? rowButton("Try", title, test)
            : rowButton("Allow", title, () => outputs.put({ ...output, agreed: true })),
          rowButton("Remove", title, remove),
        ];
    return create("li", "row output", text, ...buttons);
  }

  outputs.changed.follow(() => {
    const removed = outputs.all.filter((output) => output.removed);
    find("#output-list", HTMLElement).replaceChildren(...present(outputs.all).map(row));
    find("#removed-outputs", HTMLElement).hidden = removed.length === 0;
    find("#removed-outputs ul", HTMLElement).replaceChildren(...removed.map(row));
  });
}

/** The notice lists all that a link or a file would do, since agreeing covers exactly that. */
function askForConsent(outputs: Outputs): void {
  const declined = new Set<string>();
  const waiting = () =>
    present(outputs.all).filter(({ agreed, id }) => !agreed && !declined.has(id));
  function render(): void {
    const items = waiting().map((output) => create("li", "", sentenceOf(output, outputs)));
    find("#consent", HTMLElement).hidden = items.length === 0;
    find("#consent ul", HTMLElement).replaceChildren(...items);
  }
  outputs.changed.follow(render);
  find("#allow-outputs", HTMLButtonElement).onclick = () =>
    outputs.put(...waiting().map((output) => ({ ...output, agreed: true })));
  find("#decline-outputs", HTMLButtonElement).onclick = () => {
    for (const { id } of waiting()) declined.add(id);
    render();
  };
}
