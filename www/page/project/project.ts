// What a project holds, and how it is read.
import type { Take } from "kinelet";
import type { Output } from "../outputs/output.js";
import { isSameName, NONE, quoted } from "../words.js";

/** Whatever is removed stays stored, so that it can be brought back. */
export interface Removable {
  id: string;
  removed?: boolean;
}

export interface Project extends Removable {
  name: string;
  /** Whether the taught model also has the built-in actions. */
  keepDefaults: boolean;
  /** In the page's order. `none` has takes, but is not among them. */
  actions: Action[];
  takes: ActionTake[];
  /** In the order that they were added. */
  cameras: Camera[];
  outputs?: Output[];
}

export interface Action extends Removable {
  label: string;
  /** One line on how to do it, or nothing. */
  how: string;
}

export interface ActionTake extends Removable {
  /** An action's id, or `none`. */
  action: string;
}

/** Its pairs are kept, so that it can be learnt again after each teaching. */
export interface Camera extends Removable {
  /** The name of its view. */
  label: string;
  /** The view that saw the pairs' sources. */
  from: string;
  /** An action's key, and the ids of two takes. */
  pairs: { action: string; source: string; target: string }[];
}

/** The takes' bytes, by id. */
export type Footage = Map<string, Take>;

/** What a model calls its view until it has several. */
export const FIRST_VIEW = "default";
export const MAX_LABEL = 40;
export const MAX_NAME = 60;
export const MAX_HOW = 200;
export const MAX_ACTIONS = 50;
export const MAX_TAKES = 300;
export const MAX_CAMERAS = 8;

/** Ids sort by age. `randomUUID` would need a secure page, which a video file does not. */
export function newId(): string {
  return `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}

export const dateOf = (id: string) => new Date(Number.parseInt(id, 36));

export function newProject(name: string, id = newId()): Project {
  return { id, name, keepDefaults: false, actions: [], takes: [], cameras: [] };
}

export const newAction = (label: string): Action => ({ id: newId(), label, how: "" });

/** Stands for `none` wherever an action is needed. */
export const NO_ACTION: Action = { id: NONE, label: NONE, how: "" };

export function present<Item extends Removable>(items: readonly Item[]): Item[] {
  return items.filter(({ removed }) => !removed);
}

export function takesOf(project: Project, action: string): ActionTake[] {
  return present(project.takes).filter((take) => take.action === action);
}

/** Those that are neither removed nor of a removed action. */
export function presentTakes({ actions, takes }: Project): ActionTake[] {
  const ids = new Set([NONE, ...present(actions).map(({ id }) => id)]);
  return present(takes).filter(({ action }) => ids.has(action));
}

/** The ids of every take that the project holds, removed or not. */
export function footageIds({ takes, cameras }: Project): string[] {
  const pairs = cameras.flatMap(({ pairs }) => pairs);
  return [...takes.map(({ id }) => id), ...pairs.flatMap(({ source, target }) => [source, target])];
}

/** What an export holds: nothing that has been removed. */
export function exported(project: Project): Project {
  const [actions, cameras, outputs] = [
    present(project.actions),
    present(project.cameras),
    present(project.outputs ?? []),
  ];
  return { ...project, actions, cameras, outputs, takes: presentTakes(project) };
}

export function hasTaughtAction(project: Project): boolean {
  return presentTakes(project).some(({ action }) => action !== NONE);
}

export function actionNamed(project: Project, label: string): Action | undefined {
  return [NO_ACTION, ...present(project.actions)].find((one) => isSameName(one.label, label));
}

/** What stands for an action through a renaming: its id, or its label if it is built in. */
export function keyOf(project: Project, label: string): string {
  return actionNamed(project, label)?.id ?? label;
}

export function labelOf(project: Project, key: string): string {
  return project.actions.find(({ id }) => id === key)?.label ?? key;
}

export function tidyLabel(typed: string): string {
  return typed
    .normalize()
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
}

/** The wanted name, with a number after it if that is taken. */
export function freeName(wanted: string, taken: readonly string[], longest = MAX_LABEL): string {
  let name = wanted;
  for (let count = 2; taken.some((other) => isSameName(other, name)); count++) {
    name = `${tidyLabel(wanted.slice(0, longest - 4))} ${count}`;
  }
  return name;
}

/** Why an action cannot have this name beside the others, if it cannot. */
export function labelFault(label: string, others: readonly Action[]): string | undefined {
  if (!label) return "Give the action a name.";
  if (label.length > MAX_LABEL) return `Keep the name to ${MAX_LABEL} characters.`;
  if (isSameName(label, NONE)) {
    return `${quoted(NONE)} means that nothing is recognised. Choose another name.`;
  }
  const same = others.find((other) => isSameName(other.label, label));
  return same && `There is an action ${quoted(same.label)} already.`;
}

/** Refuses a change that would take a project past its limits, or further past them. */
export function checkRoom(before: Project, after: Project): void {
  const limits: [string, number, (project: Project) => unknown[]][] = [
    ["actions", MAX_ACTIONS, ({ actions }) => present(actions)],
    ["takes", MAX_TAKES, presentTakes],
    ["cameras", MAX_CAMERAS, ({ cameras }) => present(cameras)],
  ];
  for (const [things, most, list] of limits) {
    if (list(after).length <= Math.max(most, list(before).length)) continue;
    throw new Error(`A project holds ${most} ${things}. Remove some, or start another project.`);
  }
}
