// Two of the core's limits, for what JavaScript must decide before the wasm sees anything.

/** `Model::MAX_BYTES`. A wrong file is refused before it grows the wasm's memory. */
export const MAX_MODEL_BYTES = 64 << 20;
export const TOO_LARGE = `it is larger than the ${MAX_MODEL_BYTES >> 20} MiB that a model may be`;

/** `Frame::LONGEST_GAP`: a longer wait between two frames begins a new video. */
export const LONGEST_GAP_MS = 1000;
