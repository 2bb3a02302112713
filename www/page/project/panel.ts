import { find, onSingleClick } from "../dom.js";
import { clearProblem, showNews } from "../messages.js";
import { reasonOf } from "../plain-words.js";
import { showTab } from "../tabs.js";
import { Task } from "../tasks.js";
import { withTeacher } from "../teach/client.js";
import { quoted } from "../words.js";
import { editProject } from "./changes.js";
import { FIRST_NAME, type Library } from "./library.js";
import { freeName, MAX_NAME, newProject, present, tidyLabel } from "./project.js";

/** Choosing, naming and removing projects. */
export function offerProjects(library: Library): void {
  const choice = find("#project-choice", HTMLSelectElement);
  const name = find("#project-name", HTMLInputElement);

  function render(): void {
    const { project, stored } = library;
    const all = new Map([...present(stored), project].map(({ id, name }) => [id, name]));
    choice.replaceChildren(...[...all].map(([id, name]) => new Option(name, id)));
    choice.value = project.id;
    if (document.activeElement !== name) name.value = project.name;
  }
  library.changed.follow(render);

  choice.onchange = () => library.switchTo(choice.value).finally(render);
  name.onchange = () => {
    name.value = tidyLabel(name.value) || library.project.name;
    library.change(editProject({ name: name.value }));
  };
  find("#new-project", HTMLButtonElement).onclick = () =>
    library.add(newProject(freeProjectName(library, FIRST_NAME)));
  onSingleClick(find("#remove-project", HTMLButtonElement), async () => {
    const { project } = library;
    await library.removeOpen();
    showNews(`Removed ${quoted(project.name)}.`, () => library.bringBack(project));
  });
}

export async function importProject(library: Library, file: File): Promise<void> {
  clearProblem();
  await new Task(`Importing ${quoted(file.name)}…`, { precious: true }).run(async () => {
    const { project, footage } = await withTeacher((remote) => remote.unpack(file)).catch(
      (cause) => {
        throw new Error(`Could not import ${quoted(file.name)}: ${reasonOf(cause)}`, { cause });
      },
    );
    await library.add({ ...project, name: freeProjectName(library, project.name) }, footage);
  });
  showTab("teach");
  showNews(`Imported ${quoted(library.project.name)} as a project of its own.`);
}

function freeProjectName({ stored }: Library, wanted: string): string {
  return freeName(
    wanted,
    stored.map(({ name }) => name),
    MAX_NAME,
  );
}
