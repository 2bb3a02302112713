import { fileURLToPath } from "node:url";

const inDist = (path) => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url));

export default {
  base: "./",
  resolve: { alias: { kinelet: inDist("package/index.js") } },
  worker: { format: "es" },
  build: {
    outDir: inDist("site"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
  },
};
