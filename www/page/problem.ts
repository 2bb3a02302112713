import { find } from "./dom.js";

const problem = find("#problem", HTMLElement);

export function showProblem(error: unknown): void {
  problem.textContent = error instanceof Error ? error.message : String(error);
}

export function clearProblem(): void {
  problem.textContent = "";
}
