import { find } from "./dom.js";
import { chooseFiles, kindOf, onDrop } from "./files.js";
import { attempt } from "./messages.js";
import type { Library } from "./project/library.js";
import { importProject } from "./project/panel.js";
import type { Opener } from "./share/opener.js";
import { showTab } from "./tabs.js";
import type { Sources } from "./watch/sources.js";

/**
 * A file is opened as what it is, wherever it is dropped or chosen. Gives the function that opens
 * a model or a project, and tells whether the file was one.
 */
export function offerFiles(library: Library, opener: Opener, sources: Sources) {
  const openProject = (file: File) => attempt(() => importProject(library, file));
  const openModel = (file: File) => attempt(() => opener.openFile(file).then(() => showTab("try")));
  const openVideo = (file: File) => sources.useFile(file);

  async function openStored(file: File): Promise<boolean> {
    const kind = await kindOf(file);
    if (kind !== "other") await (kind === "model" ? openModel(file) : openProject(file));
    return kind !== "other";
  }

  async function open([file]: File[], otherwise: (file: File) => Promise<void>): Promise<void> {
    if (file && !(await openStored(file))) await otherwise(file);
  }

  // Only videos are filtered: phones grey out files whose extension they do not know.
  for (const [button, accept, otherwise] of [
    ["#use-file", "video/*", openVideo],
    ["#import-project", "", openProject],
    ["#open-model", "", openModel],
  ] as const) {
    find(button, HTMLButtonElement).onclick = async () =>
      open(await chooseFiles(accept), otherwise);
  }
  onDrop(document.documentElement, (files) => open(files, openVideo));
  return openStored;
}
