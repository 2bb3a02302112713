import type { Take } from "kinelet";
import { clearProblem, showProblem } from "../messages.js";
import { reasonOf } from "../plain-words.js";
import type { Library } from "../project/library.js";
import { Task } from "../tasks.js";
import { cutTake } from "../video/takes.js";
import { quoted } from "../words.js";

/** Makes a take of each video. One that fails does not stop the others. */
export async function addVideos(library: Library, files: File[], keep: (take: Take) => void) {
  clearProblem();
  const faults: string[] = [];
  const task = new Task("Waiting to read the videos…", { cancellable: true, precious: true });

  async function addAll(): Promise<void> {
    for (const [index, file] of files.entries()) {
      const which = files.length > 1 ? `, ${index + 1} of ${files.length}` : "";
      task.say(`Reading ${quoted(file.name)}${which}…`, index / files.length);
      try {
        keep(await cutTake(file, undefined, task.signal));
      } catch (error) {
        task.signal.throwIfAborted();
        faults.push(`${quoted(file.name)} was not added: ${reasonOf(error)}.`);
      }
    }
  }
  await task.run(() => library.hold(addAll));
  if (faults.length > 0) showProblem(faults.join(" "));
}
