// Bundles the package's code, once for each way in which it can find its files.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "rolldown";

const OUT = resolve("dist/package");
const source = (name) => resolve(`www/package/${name}.ts`);
// Lines are kept, because Node prints the whole line that an uncaught error comes from.
const KEEPING_LINES = { compress: true, mangle: true, codegen: { removeWhitespace: false } };
const INFLATE = "/*! Includes a part of fflate, © Arjun Barrett, under the MIT licence. */";

/** Each export's source, and the conditions under which its imports are resolved. */
const ENTRIES = {
  index: ["index"],
  teach: ["teach"],
  fusion: ["fusion"],
  bare: ["index", "bare"],
  "teach-bare": ["teach", "bare"],
};
/** By the end of the file's name. The manifest says who gets which. */
const FORMS = {
  js: {},
  cjs: { platform: "node", output: { format: "cjs" } },
  "bundled.js": { condition: "bundled", external: /^\.\/packed\//, output: { banner: INFLATE } },
  "workerd.js": { condition: "workerd", external: /\.(wasm|bin)$/ },
};
const PACKED = [
  "kinelet.wasm",
  "teach.wasm",
  "fusion.wasm",
  "worker.js",
  "default.kinelet",
  "fitness.link",
  "version-1.kinelet",
];

// No bundle imports another, which would cost a round trip before anything else could load.
function bundle(input, conditions, { output, ...options }) {
  return build({
    input,
    resolve: { conditionNames: [...conditions.filter(Boolean), "import"] },
    transform: {
      inject: {
        TextDecoder: [source("text"), "Decoder"],
        TextEncoder: [source("text"), "Encoder"],
      },
    },
    makeAbsoluteExternalsRelative: false,
    treeshake: { moduleSideEffects: "no-external" },
    ...options,
    output: { minify: KEEPING_LINES, ...output },
  });
}

/** A classic script that needs no other file. */
function script(input, output) {
  const resolveId = (name) => (name.startsWith("./packed/") ? resolve(OUT, name) : null);
  return bundle(input, ["packed"], {
    plugins: [{ name: "packed", resolveId }],
    output: { format: "iife", minify: true, ...output },
  });
}

await script(source("worker"), { file: `${OUT}/worker.js` });
mkdirSync(`${OUT}/packed`);
for (const name of PACKED) {
  const base64 = deflateRawSync(readFileSync(`${OUT}/${name}`), { level: 9 }).toString("base64");
  writeFileSync(`${OUT}/packed/${name}.js`, `export default "${base64}";\n`);
}
for (const [name, [entry, ...conditions]] of Object.entries(ENTRIES)) {
  for (const [ending, { condition, output, ...options }] of Object.entries(FORMS)) {
    const file = `${OUT}/${name}.${ending}`;
    await bundle(source(entry), [...conditions, condition], {
      ...options,
      output: { ...output, file },
    });
  }
  if (name === entry) writeFileSync(`${OUT}/${name}.d.cts`, `export * from "./${name}.js";\n`);
}
await script(source("script"), {
  file: `${OUT}/kinelet.script.js`,
  name: "Kinelet",
  postBanner: INFLATE,
});
await script("www/turbowarp/index.ts", {
  file: `${OUT}/kinelet.turbowarp.js`,
  postBanner: INFLATE,
});
