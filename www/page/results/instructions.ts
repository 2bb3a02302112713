/** How to do each action that a default model may have, in the order that the page lists them. */
export const INSTRUCTIONS = new Map([
  ["wave", "Raise one hand or both, and swing widely."],
  ["punch", "Turn a little to one side, and punch the air."],
  ["clap", "Open your arms, and clap at chest height."],
  ["jumping-jack", "Stand back. Jump arms and legs out and in."],
  ["squat", "Stand back. Bend your knees low, then rise."],
  ["jump", "Stand back, and jump on the spot."],
  ["bend", "Stand back, side on. Reach for the floor."],
  ["walk", "Stand back, and walk across the picture."],
  ["none", "Stillness, or a movement it does not know."],
]);

/** Taught actions come first, then the built-in ones from the easiest. */
export function inListOrder(actions: readonly string[]): string[] {
  const taught = actions.filter((label) => !INSTRUCTIONS.has(label));
  return [...taught, ...[...INSTRUCTIONS.keys()].filter((label) => actions.includes(label))];
}
