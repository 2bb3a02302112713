import type { ActionEndEvent } from "kinelet";

/** Kept before and after an action's own span, so that its take can be trimmed afresh. */
const MARGIN_MS = 400;

/** In milliseconds. */
export interface ClosedSpan {
  from: number;
  to: number;
}

/** What to cut as an action's take, on a clock that is `ahead` of the event's. */
export function spanOf(
  { start, end }: Pick<ActionEndEvent, "start" | "end">,
  ahead = 0,
): ClosedSpan {
  return { from: start + ahead - MARGIN_MS, to: end + ahead + MARGIN_MS };
}
