// Saves an opened video's actions as a file. It is downloaded on first use.
import type { ActionEndEvent } from "kinelet";
import instantiate, { writeTable } from "#table-wasm";
import { download } from "../files.js";
import { onDemand } from "../plain-words.js";

/** Without it, Excel does not read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** `format` is the file's extension. */
export async function saveTable(
  video: Blob,
  events: ActionEndEvent[],
  hasPeople: boolean,
  format: string,
) {
  await onDemand(instantiate());
  const path = video instanceof File ? video.name : "sample.mp4";
  const text = writeTable(format, {
    path,
    // A page is not told the folder. ELAN then looks beside its own file.
    url: `file:///${encodeURIComponent(path)}`,
    date: new Date().toISOString(),
    has_people: hasPeople,
    segments: events.map((event) => ({
      ...event,
      start: event.start / 1000,
      end: event.end / 1000,
    })),
  });
  const mark = format === "csv" && /\P{ASCII}/u.test(text) ? BYTE_ORDER_MARK : "";
  download(`${path.replace(/\.[^.]*$/, "")}.${format}`, new TextEncoder().encode(mark + text));
}
