import { find, onSingleClick } from "./dom.js";
import { isFailedDownload, sentenceOf } from "./plain-words.js";
import { placeToasts } from "./toasts.js";

const NEWS_MS = 4000;
const UNDO_MS = 10_000;

const problem = find("#problem", HTMLElement);
const retryButton = find("#retry", HTMLButtonElement);
const news = find("#news", HTMLElement);
const undoButton = find("#undo", HTMLButtonElement);
let newsTimer = 0;

find("#dismiss", HTMLButtonElement).onclick = clearProblem;
// Whatever a button sets off ends here if it fails, so that no failure is silent.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem(event.reason);
});

/** A failed download can always be tried again, if only by loading the page anew. */
export function showProblem(error: unknown, retry?: () => unknown): void {
  const again = retry ?? (isFailedDownload(error) ? () => location.reload() : undefined);
  problem.textContent = sentenceOf(error);
  retryButton.hidden = !again;
  retryButton.onclick = () => {
    clearProblem();
    return again?.();
  };
  placeToasts();
}

/** Runs a job. If a download in it fails, the message offers to run it again. */
export async function attempt(job: () => Promise<unknown>): Promise<void> {
  try {
    await job();
  } catch (error) {
    showProblem(error, isFailedDownload(error) ? () => attempt(job) : undefined);
  }
}

export function clearProblem(): void {
  problem.textContent = "";
}

export function showNews(text: string, undo?: () => unknown): void {
  clearTimeout(newsTimer);
  news.textContent = text;
  undoButton.hidden = !undo;
  onSingleClick(undoButton, () => {
    showNews("");
    return undo?.();
  });
  if (!text) return;
  newsTimer = setTimeout(() => showNews(""), undo ? UNDO_MS : NEWS_MS);
  placeToasts();
}
