// What the page makes of the reviews: the label that each take gets from a model taught without it.
import {
  type ActionTake,
  labelOf,
  type Project,
  presentTakes,
  takesOf,
} from "../project/project.js";
import { counted, NONE, quoted } from "../words.js";

export const ENOUGH_TAKES = 3;

export type Reviews = Map<string, string> | undefined;

/** What is odd about a take, if anything. With fewer takes, there is too little to compare it to. */
export function oddness(project: Project, { id, action }: ActionTake, reviews: Reviews) {
  const verdict = reviews?.get(id);
  if (verdict === undefined || verdict === labelOf(project, action)) return undefined;
  if (action !== NONE && takesOf(project, action).length < ENOUGH_TAKES) return undefined;
  return verdict === NONE ? "looks unlike the others" : `looks like ${quoted(verdict)}`;
}

/** A sentence for each pair of actions that are taken for each other. */
export function confusions(project: Project, reviews: Reviews): string[] {
  const counts = new Map<string, number>();
  for (const take of presentTakes(project)) {
    const verdict = reviews?.get(take.id) ?? NONE;
    if (take.action === NONE || verdict === NONE || !oddness(project, take, reviews)) continue;
    const pair = [labelOf(project, take.action), verdict].sort().map(quoted).join(" and ");
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...counts].map(
    ([pair, count]) =>
      `${pair} get confused in ${counted(count, "take")}. Replay those marked “?”, or make the two movements more different.`,
  );
}
