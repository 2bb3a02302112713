import type { Pair } from "kinelet/teach";

export type LabelledPair = Pair & { label: string };

/** The fewest that the core learns from. */
export const FEWEST_PAIRS = 4;
/** More would add little but waiting and storage. */
const MOST_OF_AN_ACTION = 10;
const MOST_PAIRS = 150;

export const countOf = (pairs: LabelledPair[], label: string) =>
  pairs.filter((pair) => pair.label === label).length;

export function hasRoomFor(pairs: LabelledPair[], label: string): boolean {
  return pairs.length < MOST_PAIRS && countOf(pairs, label) < MOST_OF_AN_ACTION;
}
