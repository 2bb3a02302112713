// The build puts these in place of the globals, which jsdom hides from a test.
import { nodeModule } from "./node.js";

const home = "TextDecoder" in globalThis ? globalThis : nodeModule("node:util");
export const Decoder = home?.TextDecoder;
export const Encoder = home?.TextEncoder;
