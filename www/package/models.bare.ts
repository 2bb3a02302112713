// models.ts for an app that brings its own model, and so ships none of ours.

export function defaultModel(): never {
  throw new TypeError('kinelet/bare has no model. Give yours as `model`, or import "kinelet".');
}

export const fitnessLink = defaultModel;
export const bases = [];
