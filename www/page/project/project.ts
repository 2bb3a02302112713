import type { Take } from "kinelet";
import { NONE, quoted } from "../words.js";

export interface Project {
  id: string;
  name: string;
  /** Whether the taught model also has the built-in actions. */
  keepDefaults: boolean;
  /** In the page's order. `none` has takes, but is not among them. */
  actions: string[];
  takes: LabelledTake[];
}

export interface LabelledTake {
  id: string;
  label: string;
}

/** The takes' bytes, by id. */
export type Footage = Map<string, Take>;

/** Edits a project in place. It is run again on the stored copy, which another tab may have changed. */
export type Change = (project: Project) => void;

export const MAX_LABEL = 40;
export const MAX_NAME = 60;
export const MAX_ACTIONS = 50;
export const MAX_TAKES = 300;

/** Ids sort by age. `randomUUID` would need a secure page, which a video file does not. */
export function newId(): string {
  return `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}

export function newProject(name: string): Project {
  return { id: newId(), name, keepDefaults: false, actions: [], takes: [] };
}

export function takesOf(project: Project, label: string): LabelledTake[] {
  return project.takes.filter((take) => take.label === label);
}

export function hasTaughtAction({ takes }: Project): boolean {
  return takes.some(({ label }) => label !== NONE);
}

export function isTeachable(project: Project): boolean {
  return hasTaughtAction(project) || (project.keepDefaults && project.takes.length > 0);
}

export function tidyLabel(typed: string): string {
  return typed
    .normalize()
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
}

/** Why an action cannot have this name beside the others, if it cannot. */
export function labelFault(label: string, others: readonly string[]): string | undefined {
  const same = (other: string) => other.toLowerCase() === label.toLowerCase();
  if (!label) return "Give the action a name.";
  if (label.length > MAX_LABEL) return `Keep the name to ${MAX_LABEL} characters.`;
  if (same(NONE)) return `${quoted(NONE)} means that nothing is recognised. Choose another name.`;
  if (others.some(same)) return `There is an action ${quoted(label)} already.`;
  if (others.length >= MAX_ACTIONS) return `A project holds ${MAX_ACTIONS} actions. Start another.`;
  return undefined;
}

export function checkRoom(project: Project): void {
  if (project.takes.length < MAX_TAKES) return;
  throw new Error(`A project holds ${MAX_TAKES} takes. Remove some, or start another project.`);
}

export function addAction(label: string, place = Infinity): Change {
  return ({ actions }) => {
    if (label !== NONE && !actions.includes(label)) actions.splice(place, 0, label);
  };
}

export function renameAction(from: string, to: string): Change {
  return (project) => {
    project.actions = [...new Set(project.actions.map((label) => (label === from ? to : label)))];
    for (const take of takesOf(project, from)) take.label = to;
  };
}

/** Removes only the takes that the visitor saw. If another tab has added more, the action stays. */
export function removeAction(label: string, seen: LabelledTake[]): Change {
  return (project) => {
    removeTakes(seen)(project);
    if (takesOf(project, label).length > 0) return;
    project.actions = project.actions.filter((other) => other !== label);
  };
}

export function addTakes(takes: LabelledTake[]): Change {
  return (project) => {
    for (const { id, label } of takes) {
      addAction(label)(project);
      if (!project.takes.some((take) => take.id === id)) project.takes.push({ id, label });
    }
    project.takes.sort((one, other) => (one.id < other.id ? -1 : 1));
  };
}

export function removeTakes(takes: LabelledTake[]): Change {
  return (project) => {
    project.takes = project.takes.filter(({ id }) => !takes.some((take) => take.id === id));
  };
}
