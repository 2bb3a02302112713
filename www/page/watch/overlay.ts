import type { FrameEvent, InterestPoint, Recognizer, Region } from "kinelet";
import { find } from "../dom.js";
import { onTick } from "./pace.js";
import type { Stage } from "./stage.js";

/** How long points linger. */
const TRAIL_MS = 1000;

/**
 * "What it sees": the interest points, their trails and the focus, over the picture.
 * A canvas would be blended with the whole picture at every frame, and SVG is only where it draws.
 */
export function showOverlay(recognizer: Recognizer, stage: Stage): void {
  const inside = find("#inside", HTMLInputElement);
  const [trailPath, focusPath, ringsPath] = [".trail", ".focus", ".rings"].map((name) =>
    find(`#overlay ${name}`, SVGPathElement),
  );
  let size = new DOMRect();
  let trail: FrameEvent[] = [];

  function rings(points: InterestPoint[], scale: number): string {
    const circles = points.map(({ x, y, radius }) => {
      const r = Math.max(1, Math.round(scale * radius * size.height));
      const top = `M${Math.round(x * size.width)} ${Math.round(y * size.height) - r}`;
      return `${top}a${r} ${r} 0 0 0 0 ${2 * r}a${r} ${r} 0 0 0 0 ${-2 * r}`;
    });
    return circles.join("");
  }

  function box({ x, y, width, height }: Region): string {
    return `M${x * size.width} ${y * size.height}h${width * size.width}v${height * size.height}h${-width * size.width}z`;
  }

  function draw(frame?: FrameEvent): void {
    const shown = inside.checked ? frame : undefined;
    const lingers = ({ at }: FrameEvent) => shown && at < shown.at && at > shown.at - TRAIL_MS;
    trail = shown ? [...trail.filter(lingers), shown] : [];
    setPath(
      trailPath,
      rings(
        trail.flatMap(({ points }) => points),
        0.4,
      ),
    );
    setPath(focusPath, shown?.focus ? box(shown.focus) : "");
    setPath(ringsPath, rings(shown?.points ?? [], 1));
  }

  new ResizeObserver(([entry]) => {
    size = DOMRect.fromRect(entry?.contentRect);
  }).observe(stage.picture);
  stage.changed.listen(() => draw());
  inside.addEventListener("change", () => draw());
  onTick(recognizer, draw);
}

/** Even the same value would have the page drawn again. */
function setPath(path: SVGPathElement | undefined, shape: string): void {
  if (path && (path.getAttribute("d") ?? "") !== shape) path.setAttribute("d", shape);
}
