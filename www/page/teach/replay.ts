import type { Pixels, Take } from "kinelet";
import { create, find, setText } from "../dom.js";
import { withTeacher } from "./client.js";

/** A small picture from the middle of a take. */
export function createPoster(take: Take): HTMLCanvasElement {
  const canvas = create("canvas", "");
  void withTeacher((remote) => remote.poster(take)).then(
    (poster) => poster && paint(canvas, poster),
  );
  return canvas;
}

/** Plays a take in a loop, in a dialog from which it can be removed. */
export async function showReplay(take: Take, title: string, verdict: string, remove: () => void) {
  const dialog = find("#replay", HTMLDialogElement);
  const canvas = find("canvas", HTMLCanvasElement, dialog);
  const { frames, rate } = await withTeacher((remote) => remote.replay(take));
  if (dialog.open) return;
  setText(find("#replay-title", HTMLElement), title);
  setText(find("#replay-verdict", HTMLElement), verdict);
  find("#remove-take", HTMLButtonElement).onclick = () => {
    dialog.close();
    remove();
  };

  let shown = 0;
  const step = () => paint(canvas, frames[shown++ % frames.length] as Pixels);
  step();
  const timer = setInterval(step, 1000 / rate);
  dialog.addEventListener("close", () => clearInterval(timer), { once: true });
  dialog.showModal();
}

function paint(canvas: HTMLCanvasElement, { data, width, height }: Pixels): void {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  data.forEach((grey, index) => {
    pixels[index] = 0xff000000 | (grey * 0x010101);
  });
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
}
