// What an action can set off, and how that is written in a link or a project's file.
import { base64Of, bytesOf } from "../base64.js";
import { newId, type Removable } from "../project/project.js";
import { SOUNDS } from "../sounds.js";

export const KINDS = ["sound", "speech", "webhook", "serial"] as const;
export type Kind = (typeof KINDS)[number];

export interface Output extends Removable {
  /** An action's key. */
  action: string;
  kind: Kind;
  /** The sound's name, the words, the address or the line. */
  text: string;
  /** Made here, or agreed to here. No link or file can set it. */
  agreed: boolean;
}

/** As it travels: with its action's label. */
export type Written = Pick<Output, "action" | "kind" | "text">;

export const MAX_OUTPUTS = 100;
export const MAX_TEXT = 1000;

/** Why an output cannot have this text, if it cannot. */
export function textFault(kind: Kind, text: string): string | undefined {
  if (!text) return "Say what it is to send.";
  if (text.length > MAX_TEXT || /\p{Cc}/u.test(text))
    return `Keep it to one line of ${MAX_TEXT} characters.`;
  if (kind === "sound" && !SOUNDS.has(text)) return "There is no such sound.";
  return kind === "webhook" ? addressFault(text) : undefined;
}

function addressFault(text: string): string | undefined {
  try {
    const { username, password } = new URL(text);
    if (username || password)
      return "Browsers refuse an address with a user name or password in it.";
    if (/^https?:\/\//i.test(text)) return undefined;
  } catch {
    // It gets the message below.
  }
  return "Give the webhook’s whole address, beginning with https:// or http://.";
}

export function write(outputs: Output[], labelOf: (key: string) => string): Written[] {
  return outputs.map(({ action, kind, text }) => ({ action: labelOf(action), kind, text }));
}

export function isWritten(list: unknown): list is Written[] {
  const isSound = (one: Partial<Written> | null) =>
    typeof one?.action === "string" &&
    typeof one.text === "string" &&
    KINDS.some((kind) => kind === one.kind && !textFault(kind, one.text ?? ""));
  // Two tabs together can pass the limit, and whatever was written must open.
  return Array.isArray(list) && list.length <= 2 * MAX_OUTPUTS && list.every(isSound);
}

/** Someone else's outputs, which do nothing yet. */
export function receive(list: Written[], keyOf = (label: string) => label): Output[] {
  return list.map(({ action, kind, text }) => ({
    id: newId(),
    action: keyOf(action),
    kind,
    text,
    agreed: false,
  }));
}

/** In Base64 for URLs, which mail and chat programs leave whole. */
export function toLinkText(list: Written[]): string {
  const base64 = base64Of(new TextEncoder().encode(JSON.stringify(list)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromLinkText(text: string): Written[] {
  try {
    const bytes = bytesOf(text.replaceAll("-", "+").replaceAll("_", "/"));
    const list = JSON.parse(new TextDecoder().decode(bytes));
    if (isWritten(list)) return list;
  } catch {
    // It gets the message below.
  }
  throw new Error("its outputs are cut short or changed. Ask its sender for it again");
}

/** The list with this output in place of its earlier self. */
export function withOutput(outputs: Output[], output: Output): Output[] {
  const isKnown = outputs.some(({ id }) => id === output.id);
  return isKnown
    ? outputs.map((one) => (one.id === output.id ? output : one))
    : [...outputs, output];
}
