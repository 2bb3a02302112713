// Lines are kept, because Node prints the whole line that an uncaught error comes from.
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: false } };
const output = { dir: "dist/package", minify };
const source = (name) => `www/package/${name}.ts`;

// No bundle imports another, which would cost a round trip before anything else could load.
export default [
  ...["index", "worker", "teach", "fusion"].map((name) => ({ input: source(name), output })),
  ...["index", "teach", "fusion"].map((name) => ({
    input: source(name),
    resolve: { conditionNames: ["workerd"] },
    external: /\.(wasm|bin)$/,
    makeAbsoluteExternalsRelative: false,
    treeshake: { moduleSideEffects: "no-external" },
    output: { ...output, entryFileNames: "[name].workerd.js" },
  })),
];
