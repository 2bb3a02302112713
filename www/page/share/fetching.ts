import { MAX_MODEL_BYTES } from "../../package/limits.js";

/** A host that sends nothing for this long is given up. */
const PATIENCE_MS = 30_000;

/** Trying again may mend it. */
export class FetchFailure extends Error {}

/** Stops one piece past a model's limit, which is enough for the file to be refused. */
export async function fetchModel(address: URL, cancelled: AbortSignal): Promise<Blob> {
  const run = new AbortController();
  cancelled.addEventListener("abort", () => run.abort());
  const wait = () => setTimeout(() => run.abort(), PATIENCE_MS);
  let [timer, size] = [wait(), 0];
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      clearTimeout(timer);
      timer = wait();
      controller.enqueue(piece);
      size += piece.length;
      if (size > MAX_MODEL_BYTES) controller.terminate();
    },
  });
  let fault = "its site did not answer, or does not let other pages read it";
  try {
    const response = await fetch(address, { referrerPolicy: "no-referrer", signal: run.signal });
    if (response.ok) return await new Response(response.body?.pipeThrough(limiter)).blob();
    fault = response.status === 404 ? "there is no such file" : "its site refused to send it";
  } catch {
    // The browser does not tell a page why.
  } finally {
    clearTimeout(timer);
  }
  throw new FetchFailure(`${fault}. If you can get the file, drop it on this page`);
}
