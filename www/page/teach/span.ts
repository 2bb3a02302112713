import type { ActionEndEvent, Span } from "kinelet";

/** Kept before and after an action's own span, so that its take can be trimmed afresh. */
const MARGIN_MS = 400;

/** What to cut as an action's take, on a clock that is `ahead` of the event's. */
export function spanOf({ start, end }: ActionEndEvent, ahead = 0): Span {
  return { from: start + ahead - MARGIN_MS, to: end + ahead + MARGIN_MS };
}
