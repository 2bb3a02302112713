// What the timeline's entries say, and how far back a missed one reaches.
import type { ActionEndEvent } from "kinelet";
import { counted } from "../words.js";

export const MISSED_MS = 5000;

export function detailOf({ person, count }: ActionEndEvent, time: string): string {
  return [person && `person ${person}`, counted(count, "time"), time].filter(Boolean).join(" · ");
}
