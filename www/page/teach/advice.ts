// What the page makes of the reviews: the label that each take gets from a model taught without it.
import { type LabelledTake, type Project, takesOf } from "../project/project.js";
import { counted, NONE, quoted } from "../words.js";

export const ENOUGH_TAKES = 3;

/** What is odd about a take, if anything. With fewer takes, there is too little to compare it to. */
export function oddness(project: Project, { label }: LabelledTake, verdict: string | undefined) {
  if (verdict === undefined || verdict === label) return undefined;
  if (label !== NONE && takesOf(project, label).length < ENOUGH_TAKES) return undefined;
  return verdict === NONE ? "looks unlike the others" : `looks like ${quoted(verdict)}`;
}

/** A sentence for each pair of actions that are taken for each other. */
export function confusions(project: Project, reviews: Map<string, string>): string[] {
  const counts = new Map<string, number>();
  for (const take of project.takes) {
    const verdict = reviews.get(take.id) ?? NONE;
    if (take.label === NONE || verdict === NONE || !oddness(project, take, verdict)) continue;
    const pair = [take.label, verdict].sort().map(quoted).join(" and ");
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...counts].map(
    ([pair, count]) =>
      `${pair} get confused in ${counted(count, "take")}. Replay those marked “?”, or make the two movements more different.`,
  );
}
