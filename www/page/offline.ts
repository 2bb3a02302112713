import { isShown, tabChanged } from "./tabs.js";
import type { Stage } from "./watch/stage.js";

/** Keeps what has loaded for visits without a network, and the rest once the page is put to use. */
export function keepOffline(stage: Stage): void {
  // A private window or a plain http:// page may have none, and then the page needs the network.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  workers?.register("./service-worker.js").catch(() => {});

  async function keepEverything(): Promise<void> {
    (await workers?.ready)?.active?.postMessage("everything");
  }
  stage.changed.listen(() => stage.showing && keepEverything());
  tabChanged.listen(() => !isShown("try") && keepEverything());
}
