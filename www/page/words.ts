/** The label of stillness, and of movement that the model does not know. */
export const NONE = "none";

export const quoted = (text: string) => `“${text}”`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What the page calls the takes of a label. */
export const titleOf = (label: string) => (label === NONE ? "Everything else" : label);

const folded = (name: string) => name.normalize("NFKC").toLowerCase();

/** As the teacher compares labels. */
export const isSameName = (one: string, other: string) => folded(one) === folded(other);

/** A time in a video, such as 1:05. */
export function clockOf(ms: number): string {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
