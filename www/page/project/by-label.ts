// Project files, and version 1 of the database, know an action by its label.
import { actionNamed, keyOf, newAction, type Project } from "./project.js";

export interface LabelledProject extends Pick<Project, "id" | "name" | "keepDefaults"> {
  actions: string[];
  takes: { id: string; label: string }[];
}

/** Version 1 could hold both "Jump" and "jump". They become one action, with the takes of both. */
export function withIds({ actions, takes, ...rest }: LabelledProject): Project {
  const project: Project = { ...rest, actions: [], takes: [], cameras: [] };
  for (const label of [...actions, ...takes.map(({ label }) => label)]) {
    if (!actionNamed(project, label)) project.actions.push(newAction(label));
  }
  project.takes = takes.map(({ id, label }) => ({ id, action: keyOf(project, label) }));
  return project;
}
