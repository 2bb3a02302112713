/**
 * From now on, `wasmMemories` has the memory of each wasm that this thread instantiates. It needs
 * nothing from its runtime, so a page can run it too.
 */
export function watchWasmMemory() {
  const { instantiate } = WebAssembly;
  globalThis.wasmMemories = [];
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    wasmMemories.push((result.instance ?? result).exports.memory);
    return result;
  };
}
