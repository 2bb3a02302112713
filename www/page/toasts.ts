// Where the page's messages float.
import { find } from "./dom.js";

const toasts = find(".toasts", HTMLElement);

// Nothing outside the full-screen element is drawn.
document.addEventListener("fullscreenchange", () => {
  (document.fullscreenElement ?? document.body).append(toasts);
});

/** Moves them to the top if at the bottom they would cover what is in use, or be pressed in its place. */
export function placeToasts(): void {
  toasts.classList.remove("above");
  const { top } = toasts.getBoundingClientRect();
  const inUse = document.querySelectorAll("#correction, #missed, main :focus");
  const boxes = [...inUse].map((element) => element.getBoundingClientRect());
  const isCovered = (box: DOMRect) => box.bottom > top && box.top < innerHeight;
  toasts.classList.toggle("above", boxes.some(isCovered));
}
