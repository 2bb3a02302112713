import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { cutFrames } from "./events.js";
import { inRoot } from "./paths.js";

/** Each of the runner's workers has its own, since they use the same names. */
const FOLDER = inRoot(`target/test-clips/${process.env.TEST_PARALLEL_INDEX ?? 0}`);
const REAL_VIDEO = inRoot("../shared/data");
const ROOMY = { maxBuffer: 2 ** 31 };
/** By their actions, the clips that this process has drawn. */
const drawings = new Map();

export const hasRealVideo = existsSync(REAL_VIDEO);

/** Writes a clip with ffmpeg, and returns its path. */
export function convert(name, options, input) {
  mkdirSync(FOLDER, { recursive: true });
  execFileSync("ffmpeg", ["-v", "error", "-y", ...options, `${FOLDER}/${name}`], { input });
  return `${FOLDER}/${name}`;
}

/** A drawn figure doing the actions in turn, at 25 frames a second. */
export function drawn(actions, name, options = []) {
  if (!drawings.has(actions)) {
    const puppet = inRoot("target/debug/kinelet-puppet");
    const args = [actions, "--clean", "--size", "320x240", "--fps", "25"];
    const video = execFileSync(puppet, args, ROOMY);
    drawings.set(actions, convert(`drawn-${actions}.y4m`, ["-i", "-"], video));
  }
  return convert(name, ["-i", drawings.get(actions), "-pix_fmt", "yuv420p", ...options]);
}

/** Real footage. No shipped model is trained on the people that the tests use. */
export function real(path, name, options = []) {
  return convert(name, ["-i", `${REAL_VIDEO}/${path}`, "-pix_fmt", "yuv420p", ...options]);
}

/** A 25 fps clip as the arguments of `push`: "gray" or "rgba" pixels, and a time. */
export function frames(path, format = "gray") {
  const probe = ["-v", "error", "-show_entries", "stream=width,height", "-of", "json", path];
  const [{ width, height }] = JSON.parse(execFileSync("ffprobe", probe)).streams;
  const decode = ["-v", "error", "-i", path, "-pix_fmt", format, "-f", "rawvideo", "-"];
  const bytes = execFileSync("ffmpeg", decode, ROOMY);
  return cutFrames(bytes, { width, height }, format === "gray" ? 1 : 4);
}

/** Someone who waves, as a camera: a real person if the footage is there. */
export function wavingCamera() {
  return hasRealVideo
    ? real("kth/handwaving/person15_handwaving_d1.mp4", "waving-camera.y4m", ["-t", "11"])
    : drawn("wave,still", "waving-camera.y4m");
}
