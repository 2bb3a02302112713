// `cargo xtask soak`: what takes too long for every run of the tests.

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { interruptAfterTimeLimit } from "fast-check";
import { createFusion } from "../../dist/package/fusion.js";
import { createRecognizer } from "../../dist/package/index.js";
import { drawn, frames } from "../support/clips.js";
import { camerasOn, expect, test } from "../support/fixtures.js";
import { fuzzProjects } from "../support/fuzzing.js";
import { watchWasmMemory } from "../support/memory.js";
import { withPackage } from "../support/package.js";

const MB = 1e6;

test("a million frames leave memory flat", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  watchWasmMemory();
  const recognizer = await createRecognizer({ record: true });
  const fusion = await createFusion([recognizer]);
  let [actions, fused, count] = [0, 0, 0];
  recognizer.on("actionend", () => actions++);
  recognizer.on("frame", () => {});
  fusion.on("actionend", () => fused++);
  const clip = frames(drawn("wave,still,punch,still", "soak.y4m", ["-s", "160x120", "-r", "30"]));
  const playUntil = (total) => {
    for (; count < total; count++)
      recognizer.push(clip[count % clip.length][0], (1000 * count) / 30);
    collect();
    const wasm = wasmMemories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
    return { wasm: wasm / MB, heap: process.memoryUsage().heapUsed / MB };
  };
  const [early, late] = [playUntil(50_000), playUntil(1_000_000)];
  console.log("MB after 50,000 frames:", early, "after 1,000,000:", late, { actions, fused });
  expect(Math.min(actions, fused)).toBeGreaterThan(count / clip.length);
  expect(late.wasm).toBe(early.wasm);
  expect(late.heap).toBeLessThan(early.heap + 1);
});

for (const without of [[], ["MediaStreamTrackProcessor"]]) {
  const way = without.length ? "through a video element" : "read from its track";

  test(`200 starts and stops of a camera ${way} leave memory flat and no camera on`, async ({
    visit,
  }) => {
    test.setTimeout(600_000);
    const page = await withPackage(visit, {
      without,
      prepare: (page) => page.addInitScript(watchWasmMemory),
    });
    const devtools = await page.context().newCDPSession(page);
    async function cycle(count) {
      for (let left = count; left > 0; left--) {
        await page.evaluate(async () => {
          await recognizer.start();
          await next("frame");
          await Promise.all([next("end"), recognizer.stop()]);
        });
        expect(await camerasOn(page)).toBe(0);
        await page.evaluate(() => void cameraTracks.splice(0));
      }
      await expect.poll(() => page.workers().length).toBe(0);
      // What holds a worker or a stream is freed in steps.
      for (let step = 0; step < 3; step++) await devtools.send("HeapProfiler.collectGarbage");
      const { usedSize, embedderHeapUsedSize, backingStorageSize } =
        await devtools.send("Runtime.getHeapUsage");
      const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
      const wasm = await page.evaluate(() => wasmMemories[0].buffer.byteLength);
      const heap = usedSize + embedderHeapUsedSize + backingStorageSize;
      return { wasm: wasm / MB, heap: heap / MB, nodes, listeners: jsEventListeners };
    }
    const [early, late] = [await cycle(20), await cycle(180)];
    console.log("After 20 cycles:", early, "after 200:", late);
    expect(late.wasm).toBe(early.wasm);
    expect(late.heap).toBeLessThan(early.heap + 1);
    expect(late.nodes).toBeLessThan(early.nodes + 10);
    expect(late.listeners).toBeLessThan(early.listeners + 10);
  });
}

test("ten minutes of fuzzing find no fault in the project parser", async () => {
  const runs = await fuzzProjects({
    numRuns: Infinity,
    plugins: [interruptAfterTimeLimit(600_000)],
  });
  console.log(`${runs} files`);
  expect(runs).toBeGreaterThan(10_000);
});
