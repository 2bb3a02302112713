// The ways in which a project is edited.
import { NONE } from "../words.js";
import {
  type Action,
  type Camera,
  FIRST_VIEW,
  freeName,
  type Project,
  present,
  type Removable,
} from "./project.js";

/** Edits a project in place. It is run again on the stored copy, which another tab may have changed. */
export type Change = (project: Project) => void;

/** Another tab may have taken the name meanwhile, and so may a newer action while this one was removed. */
function settleName({ actions, cameras }: Project, id: string): void {
  for (const [items, reserved] of [
    [actions, NONE],
    [cameras, FIRST_VIEW],
  ] as const) {
    const named = present<Action | Camera>(items);
    const item = named.find((one) => one.id === id);
    const taken = named.filter((one) => one !== item).map(({ label }) => label);
    if (item) item.label = freeName(item.label, [reserved, ...taken]);
  }
}

export function editProject(edit: Partial<Pick<Project, "name" | "keepDefaults">>): Change {
  return (project) => void Object.assign(project, edit);
}

export function addAction(action: Action): Change {
  return (project) => {
    if (action.id === NONE || project.actions.some(({ id }) => id === action.id)) return;
    project.actions.push({ ...action });
    settleName(project, action.id);
  };
}

export function editAction(id: string, edit: Partial<Pick<Action, "label" | "how">>): Change {
  return (project) => {
    Object.assign(project.actions.find((action) => action.id === id) ?? {}, edit);
    settleName(project, id);
  };
}

/** A take of an action that has been removed meanwhile comes back with that action. */
export function addTake(action: Action, id: string): Change {
  return (project) => {
    addAction(action)(project);
    if (project.takes.some((take) => take.id === id)) return;
    project.takes.push({ id, action: action.id });
    project.takes.sort((one, other) => (one.id < other.id ? -1 : 1));
  };
}

export function addCamera(camera: Camera): Change {
  return (project) => {
    if (project.cameras.some(({ id }) => id === camera.id)) return;
    project.cameras.push({ ...camera });
    settleName(project, camera.id);
  };
}

/** Of the project itself, or of one of its actions, takes or cameras. */
export function setRemoved(id: string, removed: boolean): Change {
  return (project) => {
    const all: Removable[] = [project, ...project.actions, ...project.takes, ...project.cameras];
    Object.assign(all.find((item) => item.id === id) ?? {}, { removed });
    settleName(project, id);
  };
}

/** Deletes those of these that are still removed, and their takes. */
export function deleteForGood(ids: string[]): Change {
  return (project) => {
    const stays = ({ id, removed }: Removable) => !(removed && ids.includes(id));
    const gone = project.actions.filter((action) => !stays(action)).map(({ id }) => id);
    project.actions = project.actions.filter(stays);
    project.takes = project.takes.filter((take) => stays(take) && !gone.includes(take.action));
    project.cameras = project.cameras.filter(stays);
  };
}
