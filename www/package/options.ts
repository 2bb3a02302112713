import type { Options } from "./api.js";

/** The options that are given, over those that are kept. The wasm checks their values. */
export function mergeOptions(kept: Options, given: Options): Options {
  if (typeof given !== "object" || given === null) {
    throw new TypeError("configure takes an object, such as { sensitivity: 0.7 }.");
  }
  const {
    sensitivity = kept.sensitivity,
    allow = kept.allow,
    region = kept.region,
    view = kept.view,
    people = kept.people,
    record = kept.record,
    ...others
  } = given;
  const [unknown] = Object.keys(others);
  if (unknown) {
    throw new TypeError(
      `There is no option "${unknown}". Use sensitivity, allow, region, view, people or record.`,
    );
  }
  if (record !== undefined && typeof record !== "boolean") {
    throw new TypeError("Give record as true or false.");
  }
  return { sensitivity, allow, region, view, people, record };
}

/** The caller's objects may change later, or be proxies that cannot reach a worker. */
export function copyOptions({ allow, region, ...simple }: Options): Options {
  return {
    ...simple,
    allow: allow && [...allow],
    region: region && { x: region.x, y: region.y, width: region.width, height: region.height },
  };
}
