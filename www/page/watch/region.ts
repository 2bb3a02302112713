import type { Region } from "kinelet";
import { find } from "../dom.js";
import type { Models } from "../models.js";
import { recall, remember } from "../preferences.js";
import type { Stage } from "./stage.js";

const half = (x: number): Region => ({ x, y: 0, width: 0.5, height: 1 });
const PRESETS = new Map([
  ["left", half(0)],
  ["middle", half(0.25)],
  ["right", half(0.5)],
]);
/** A smaller drag is a slip of the hand. */
const MIN_SIDE = 0.1;

/** The region of interest: chosen from a list, or dragged out on the picture. */
export function offerRegion(models: Models, stage: Stage): void {
  const choice = find("#region-choice", HTMLSelectElement);
  const outline = find("#region", HTMLElement);
  const { picture } = stage;
  /** As the visitor sees it, which for a camera is the frame's mirror image. */
  let seen = recall<Region | null>("region", null);

  function inFrame(region: Region | null): Region | null {
    if (!region || !stage.mirrored) return region;
    return { ...region, x: Math.max(0, 1 - region.x - region.width) };
  }

  function draw(region: Region | null): void {
    outline.hidden = !region;
    for (const [name, value] of Object.entries(inFrame(region) ?? {})) {
      outline.style.setProperty(`--${name}`, `${100 * value}%`);
    }
  }

  function apply(region: Region | null): void {
    seen = region;
    remember("region", region);
    picture.classList.toggle("drawable", choice.value === "drawn");
    draw(region);
    models.configure({ region: inFrame(region) });
  }

  choice.onchange = () => apply(PRESETS.get(choice.value) ?? null);
  stage.changed.follow(() => apply(seen));

  picture.onpointerdown = (from) => {
    if (choice.value !== "drawn") return;
    picture.setPointerCapture(from.pointerId);
    picture.onpointermove = (to) => draw(dragged(picture, from, to));
    picture.onpointerup = (to) => {
      const region = dragged(picture, from, to);
      if (Math.min(region.width, region.height) >= MIN_SIDE) apply(region);
    };
  };
  picture.addEventListener("lostpointercapture", () => {
    picture.onpointermove = null;
    picture.onpointerup = null;
    draw(seen);
  });
}

function dragged(picture: Element, from: PointerEvent, to: PointerEvent): Region {
  const box = picture.getBoundingClientRect();
  const [x, width] = span(from.clientX - box.left, to.clientX - box.left, box.width);
  const [y, height] = span(from.clientY - box.top, to.clientY - box.top, box.height);
  return { x, y, width, height };
}

/** The start and length between two positions, as fractions of a side and kept within it. */
function span(one: number, other: number, side: number): [number, number] {
  const start = Math.max(0, Math.min(one, other) / side);
  const end = Math.min(1, Math.max(one, other) / side);
  return [start, end - start];
}
