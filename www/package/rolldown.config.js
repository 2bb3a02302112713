const output = { dir: "dist/package", minify: true };
const source = (name) => `www/package/${name}.ts`;

// Teaching and fusion are bundles of their own, so that recognising downloads none of them.
export default [
  {
    input: ["index", "worker"].map(source),
    output: { ...output, chunkFileNames: "engine.js" },
  },
  ...["teach", "fusion"].map((name) => ({ input: source(name), output })),
  ...["index", "teach", "fusion"].map((name) => ({
    input: source(name),
    resolve: { conditionNames: ["workerd"] },
    external: /\.(wasm|bin)$/,
    makeAbsoluteExternalsRelative: false,
    treeshake: { moduleSideEffects: "no-external" },
    output: { ...output, entryFileNames: "[name].workerd.js" },
  })),
];
