const output = { dir: "dist/package", minify: true };

// Teaching is a bundle of its own, so that recognising downloads none of it.
export default [
  {
    input: { index: "www/package/index.ts", worker: "www/package/worker.ts" },
    output: { ...output, chunkFileNames: "engine.js" },
  },
  { input: "www/package/teach.ts", output },
];
