// Needs nothing from its runtime, so the tests run it in each.

/** The events that a recogniser, or a fusion, fires while `feed` runs. */
export function eventsDuring(source, feed) {
  const events = [];
  const removers = ["action", "repetition", "actionend"].map((type) =>
    source.on(type, (event) => events.push(event)),
  );
  feed();
  for (const remove of removers) remove();
  return events;
}

/** The events of a whole clip, given as the arguments of `push`. */
export function eventsOf(recognizer, clip) {
  return eventsDuring(recognizer, () => {
    for (const [frame, time] of clip) recognizer.push(frame, time);
    recognizer.flush();
  });
}

/** Raw pixels at 25 frames a second, as the arguments of `push`. */
export function cutFrames(bytes, { width, height }, bytesPerPixel = 1) {
  const size = width * height * bytesPerPixel;
  return Array.from({ length: bytes.length / size }, (_, index) => [
    { data: bytes.subarray(index * size, (index + 1) * size), width, height },
    index * 40,
  ]);
}

export const labelsOf = (events) =>
  events.filter(({ type }) => type === "action").map(({ label }) => label);
