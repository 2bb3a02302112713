import type { ActionEvent } from "kinelet";
import { play } from "../sounds.js";
import type { Board } from "./board.js";
import type { Output } from "./output.js";

const WEBHOOK_PATIENCE_MS = 10_000;

export async function perform(
  { kind, text }: Output,
  event: ActionEvent,
  board: Board,
): Promise<void> {
  if (kind === "sound") await play(text);
  else if (kind === "speech") speak(text);
  else if (kind === "webhook") await call(text, event);
  else await board.writeLine(text);
}

/** Some voices send the words to their maker's server, so one on the device is chosen. */
function speak(words: string): void {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    ({ localService }) => localService,
  );
  const speaks = (language: string) => voices.find(({ lang }) => lang.startsWith(language));
  const { language } = navigator;
  const voice =
    voices.find((one) => one.default) ??
    speaks(language) ??
    speaks(language.slice(0, 2)) ??
    voices[0];
  if (!voice) throw new Error("This device has no voice of its own. Add one in its settings.");
  // Words that are still waiting would come too late.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
}

/** Browsers list their voices only some time after they are first asked. */
export function prepareVoices(): void {
  window.speechSynthesis?.getVoices();
}

/** A plain POST, which needs no CORS. The page cannot read the answer, and never repeats the call. */
async function call(address: string, { label, score, person }: ActionEvent): Promise<void> {
  await fetch(address, {
    method: "POST",
    mode: "no-cors",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    body: JSON.stringify({ label, score, person, time: new Date() }),
    signal: AbortSignal.timeout(WEBHOOK_PATIENCE_MS),
  }).catch((cause) => {
    const { host, protocol } = new URL(address);
    const isMixed = protocol === "http:" && location.protocol === "https:";
    const remedy = isMixed
      ? "The browser may refuse http:// from this page, so try https://."
      : "Check its address, and the connection.";
    throw new Error(`The webhook at ${host} did not answer. ${remedy}`, { cause });
  });
}
