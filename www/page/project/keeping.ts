// Exporting a project, and telling the visitor whenever the browser alone may not keep it.
import { find, setText } from "../dom.js";
import { download, fileStem } from "../files.js";
import { attempt } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { Task } from "../tasks.js";
import { withTakes } from "../teach/client.js";
import type { Library } from "./library.js";
import { exported, footageIds, type Project } from "./project.js";

const workIn = (project: Project) => footageIds(exported(project));

export function offerKeeping(library: Library): void {
  const atRisk = find("#at-risk", HTMLElement);
  /** The projects whose warning has been put off until the next visit. */
  const putOff = new Set<string>();
  let isPersistent = false;
  let hasAsked = false;

  function render(): void {
    const { project, failure } = library;
    const work = workIn(project);
    const inFile = new Set(recall<string[]>(`exported ${project.id}`, []));
    const isSafe = isPersistent || work.every((id) => inFile.has(id));
    find("#keeping", HTMLElement).hidden = work.length === 0;
    atRisk.hidden = isSafe || putOff.has(project.id) || failure !== undefined;
    if (work.length > 0 && !hasAsked) void askToPersist();
  }

  /** Firefox asks the visitor, and until they answer the project counts as at risk. */
  async function askToPersist(): Promise<void> {
    hasAsked = true;
    isPersistent = (await navigator.storage?.persist().catch(() => false)) ?? false;
    render();
  }

  async function exportProject(): Promise<void> {
    const { project, footage } = library;
    const bytes = await withTakes(workIn(project), footage, (remote) => remote.pack(project));
    download(`${fileStem(project.name)}.kinelet-project`, bytes);
    remember(`exported ${project.id}`, workIn(project));
    render();
  }

  for (const button of document.querySelectorAll<HTMLElement>("[data-export]")) {
    button.onclick = () => attempt(() => new Task("Exporting…").run(exportProject));
  }
  find("#at-risk-later", HTMLButtonElement).onclick = () => {
    putOff.add(library.project.id);
    render();
  };
  library.changed.follow(render);
  library.saved.listen(render);
  warnOfUnsaved(library);
}

function warnOfUnsaved(library: Library): void {
  const warning = find("#unsaved", HTMLElement);
  library.saved.listen(() => {
    const isNews = warning.hidden && library.failure;
    const isFull = library.failure?.name === "QuotaExceededError";
    const reason = isFull ? "The browser has no room left." : "The browser refused to store them.";
    warning.hidden = !library.failure;
    setText(find("#unsaved-reason", HTMLElement), reason);
    if (isNews) warning.scrollIntoView({ block: "nearest" });
  });
  find("#unsaved-retry", HTMLButtonElement).onclick = () => library.save();
  addEventListener("beforeunload", (event) => library.hasUnsaved && event.preventDefault());
}
