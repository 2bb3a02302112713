/** The label of stillness, and of movement that the model does not know. */
export const NONE = "none";

export const quoted = (text: string) => `“${text}”`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What the page calls the takes of a label. */
export const titleOf = (label: string) => (label === NONE ? "Everything else" : label);

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}
