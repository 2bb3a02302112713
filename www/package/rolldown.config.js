export default {
  input: { index: "www/package/index.ts", worker: "www/package/worker.ts" },
  output: { dir: "dist/package", chunkFileNames: "engine.js", minify: true },
};
