import type { FrameEvent, InterestPoint, Recognizer, Region } from "kinelet";
import { find } from "../dom.js";
import { onTick } from "./pace.js";
import type { Stage } from "./stage.js";

const POINT_COLOUR = "#ffd45e";
const FOCUS_COLOUR = "#5eead4";
/** Under every line, so that it shows on a light picture too. */
const EDGE_COLOUR = "rgb(0 0 0 / 35%)";
/** How long points linger in "What it sees". */
const TRAIL_MS = 1000;

/** Draws the interest points over the picture; in "What it sees", their trails and the focus too. */
export function showOverlay(recognizer: Recognizer, stage: Stage): void {
  const canvas = find("#overlay", HTMLCanvasElement);
  const inside = find("#inside", HTMLInputElement);
  const context = canvas.getContext("2d");
  if (!context) return;
  const clear = () => context.clearRect(0, 0, canvas.width, canvas.height);
  let trail: FrameEvent[] = [];
  let isBlank = true;

  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
  }).observe(canvas);
  stage.changed.listen(clear);
  onTick(recognizer, (frame) => {
    const wasBlank = isBlank;
    isBlank = !inside.checked && frame.points.length === 0;
    if (wasBlank && isBlank) return;
    const lingers = ({ at }: FrameEvent) => at < frame.at && at > frame.at - TRAIL_MS;
    trail = inside.checked ? [...trail.filter(lingers), frame] : [];
    clear();
    context.fillStyle = POINT_COLOUR;
    for (const { at, points } of trail) {
      context.globalAlpha = 0.3 * (1 - (frame.at - at) / TRAIL_MS);
      context.fill(rings(canvas, points, 0.4));
    }
    context.globalAlpha = 1;
    if (inside.checked && frame.focus) outline(context, box(canvas, frame.focus), FOCUS_COLOUR);
    outline(context, rings(canvas, frame.points, inside.checked ? 1 : 0.45), POINT_COLOUR);
  });
}

function rings({ width, height }: HTMLCanvasElement, points: InterestPoint[], scale: number) {
  const path = new Path2D();
  for (const { x, y, radius } of points) {
    path.moveTo(x * width + scale * radius * height, y * height);
    path.arc(x * width, y * height, scale * radius * height, 0, 2 * Math.PI);
  }
  return path;
}

function box({ width, height }: HTMLCanvasElement, focus: Region): Path2D {
  const path = new Path2D();
  path.roundRect(focus.x * width, focus.y * height, focus.width * width, focus.height * height, 12);
  return path;
}

function outline(context: CanvasRenderingContext2D, path: Path2D, colour: string): void {
  context.strokeStyle = EDGE_COLOUR;
  context.lineWidth = 3.5 * devicePixelRatio;
  context.stroke(path);
  context.strokeStyle = colour;
  context.lineWidth = 2 * devicePixelRatio;
  context.stroke(path);
}
