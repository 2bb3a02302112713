import { find } from "./dom.js";
import { tabChanged } from "./tabs.js";
import { messageOf } from "./words.js";

const NEWS_MS = 4000;

const problem = find("#problem", HTMLElement);
const news = find("#news", HTMLElement);
const undoButton = find("#undo", HTMLButtonElement);
let newsTimer = 0;

find("#dismiss", HTMLButtonElement).onclick = clearProblem;
tabChanged.listen(() => showNews(""));
// Whatever a button sets off ends here if it fails, so that no failure is silent.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem(event.reason);
});

export function showProblem(error: unknown): void {
  problem.textContent = messageOf(error);
}

export function clearProblem(): void {
  problem.textContent = "";
}

/** News that can be undone stays until other news or another tab replaces it. */
export function showNews(text: string, undo?: () => void): void {
  clearTimeout(newsTimer);
  news.textContent = text;
  undoButton.hidden = !undo;
  undoButton.onclick = () => {
    showNews("");
    undo?.();
  };
  if (text && !undo) newsTimer = setTimeout(() => showNews(""), NEWS_MS);
}
