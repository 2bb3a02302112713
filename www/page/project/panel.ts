import { find, setText } from "../dom.js";
import { chooseFiles, download, fileStem } from "../files.js";
import { clearProblem, showNews } from "../messages.js";
import { showTab } from "../tabs.js";
import { withTakes, withTeacher } from "../teach/client.js";
import { counted, quoted } from "../words.js";
import type { Library } from "./library.js";
import { newProject, tidyLabel } from "./project.js";

export const PROJECT_FILE = /\.(kinelet-project|zip)$/i;

/** Choosing, naming, exporting and deleting projects, and the warning when one is not saved. */
export function offerProjects(library: Library): void {
  const choice = find("#project-choice", HTMLSelectElement);
  const name = find("#project-name", HTMLInputElement);

  function render(): void {
    const { project, stored } = library;
    const all = new Map([...stored, project].map(({ id, name }) => [id, name]));
    choice.replaceChildren(...[...all].map(([id, name]) => new Option(name, id)));
    choice.value = project.id;
    if (document.activeElement !== name) name.value = project.name;
    find("#keeping", HTMLElement).hidden = project.takes.length === 0;
  }
  library.changed.follow(render);

  choice.onchange = () => library.switchTo(choice.value).finally(render);
  name.onchange = () => {
    const typed = tidyLabel(name.value) || library.project.name;
    name.value = typed;
    library.change((project) => Object.assign(project, { name: typed }));
  };
  find("#new-project", HTMLButtonElement).onclick = () =>
    library.add(newProject(freeName(library, "My actions")));
  find("#import-project", HTMLButtonElement).onclick = async () => {
    // No filter: phones grey out files whose extension they do not know.
    for (const file of await chooseFiles("")) await importProject(library, file);
  };
  find("#export-project", HTMLButtonElement).onclick = () => exportProject(library);
  find("#delete-project", HTMLButtonElement).onclick = async () => {
    const { name, takes } = library.project;
    const question = `Delete ${quoted(name)} and its ${counted(takes.length, "take")} for good?`;
    if (confirm(question)) await library.deleteOpen();
  };
  warnOfUnsaved(library);
}

export async function importProject(library: Library, file: File): Promise<void> {
  clearProblem();
  const { project, footage } = await withTeacher((remote) => remote.unpack(file)).catch((cause) => {
    throw new Error(`Could not import ${quoted(file.name)}: ${cause.message}`, { cause });
  });
  await library.add({ ...project, name: freeName(library, project.name) }, footage);
  showTab("teach");
  showNews(`Imported ${quoted(library.project.name)} as a project of its own.`);
}

async function exportProject({ project, footage }: Library): Promise<void> {
  const bytes = await withTakes(project, footage, (remote) => remote.pack(project));
  download(`${fileStem(project.name)}.kinelet-project`, bytes);
}

function freeName({ stored }: Library, wanted: string): string {
  let name = wanted;
  for (let count = 2; stored.some((other) => other.name === name); count++) {
    name = `${wanted} ${count}`;
  }
  return name;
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
  find("#unsaved-export", HTMLButtonElement).onclick = () => exportProject(library);
  find("#unsaved-retry", HTMLButtonElement).onclick = () => library.save();
  addEventListener("beforeunload", (event) => library.hasUnsaved && event.preventDefault());
}
