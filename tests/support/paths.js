import { fileURLToPath } from "node:url";

/** The path of something in the checkout. */
export const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
