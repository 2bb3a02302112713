// Node's own modules. They are not imported, since bundlers would try to resolve them for the browser.

type Bytes = Uint8Array<ArrayBuffer>;

interface Modules {
  "node:fs": {
    readFileSync(path: string | URL): Bytes;
    promises: { readFile(path: string | URL): Promise<Bytes> };
  };
  "node:util": Pick<typeof globalThis, "TextDecoder" | "TextEncoder">;
}

/** Gives nothing in a browser. */
export function nodeModule<Name extends keyof Modules>(name: Name): Modules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: Name): Modules[Name] } };
  return process?.getBuiltinModule?.(name);
}
