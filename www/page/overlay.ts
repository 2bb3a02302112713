import type { FrameEvent, Recognizer } from "kinelet";
import { find } from "./dom.js";
import type { Stage } from "./stage.js";

const POINT_COLOUR = "#ffd45e";
const FOCUS_COLOUR = "#5eead4";
/** Under every line, so that it shows on a light picture too. */
const EDGE_COLOUR = "rgb(0 0 0 / 45%)";

/** Draws the interest points and the followed region over the picture. */
export function showOverlay(recognizer: Recognizer, stage: Stage): void {
  const canvas = find("#overlay", HTMLCanvasElement);
  const context = canvas.getContext("2d");
  if (!context) return;

  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
  }).observe(canvas);
  stage.onChange(() => context.clearRect(0, 0, canvas.width, canvas.height));
  recognizer.on("frame", (frame) => document.hidden || draw(context, frame));
}

function draw(context: CanvasRenderingContext2D, { points, focus }: FrameEvent): void {
  const { width, height } = context.canvas;
  context.clearRect(0, 0, width, height);

  if (focus) {
    const box = new Path2D();
    box.roundRect(
      focus.x * width,
      focus.y * height,
      focus.width * width,
      focus.height * height,
      12,
    );
    outline(context, box, FOCUS_COLOUR, 1);
  }
  const rings = new Path2D();
  for (const { x, y, radius } of points) {
    rings.moveTo(x * width + radius * height, y * height);
    rings.arc(x * width, y * height, radius * height, 0, 2 * Math.PI);
  }
  outline(context, rings, POINT_COLOUR, 2);
}

function outline(context: CanvasRenderingContext2D, path: Path2D, colour: string, weight: number) {
  context.strokeStyle = EDGE_COLOUR;
  context.lineWidth = (weight + 1.5) * devicePixelRatio;
  context.stroke(path);
  context.strokeStyle = colour;
  context.lineWidth = weight * devicePixelRatio;
  context.stroke(path);
}
