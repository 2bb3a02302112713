import {
  hasTaughtAction,
  labelOf,
  type Project,
  present,
  presentTakes,
  takesOf,
} from "../project/project.js";

/** All that a project's model depends on. Takes are given by their ids. */
export interface Lesson {
  /** Without any, the model starts as the built-in one. */
  examples: { label: string; take: string }[];
  keepActions: boolean;
  instructions: Record<string, string>;
  cameras: {
    to: string;
    from: string;
    pairs: { label: string; source: string; target: string }[];
  }[];
}

export function lessonOf(project: Project): Lesson {
  const takes = hasTaughtAction(project) || project.keepDefaults ? presentTakes(project) : [];
  const explained = present(project.actions).filter(
    ({ id, how }) => how && takesOf(project, id).length > 0,
  );
  return {
    examples: takes.map(({ id, action }) => ({ label: labelOf(project, action), take: id })),
    keepActions: project.keepDefaults || takes.length === 0,
    instructions: Object.fromEntries(explained.map(({ label, how }) => [label, how])),
    cameras: present(project.cameras).map(({ label, from, pairs }) => ({
      to: label,
      from,
      pairs: pairs.map(({ action, ...takes }) => ({ label: labelOf(project, action), ...takes })),
    })),
  };
}

export function takesIn({ examples, cameras }: Lesson): string[] {
  const pairs = cameras.flatMap(({ pairs }) => pairs);
  return [...examples.map(({ take }) => take), ...pairs.flatMap((one) => [one.source, one.target])];
}
