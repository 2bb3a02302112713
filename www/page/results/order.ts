/** The built-in actions, from the easiest to try at a desk. */
const BUILT_IN = [
  "wave",
  "swipe-left",
  "swipe-right",
  "clap",
  "punch",
  "jumping-jack",
  "squat",
  "jump",
  "bend",
  "walk",
];

/** Taught actions come first. */
export function inListOrder(actions: readonly string[]): string[] {
  return [...actions].sort((one, other) => BUILT_IN.indexOf(one) - BUILT_IN.indexOf(other));
}
