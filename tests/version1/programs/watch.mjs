// Prints the actions in a video. It needs ffmpeg.
//   node watch.mjs video.mp4
import { spawn } from "node:child_process";
import { createRecognizer } from "kinelet";

const recognizer = await createRecognizer();
recognizer.on("action", ({ label }) => console.log(label));

const [width, height, fps] = [320, 240, 30];
const fit = `scale=${width}:${height}:force_original_aspect_ratio=decrease,pad=${width}:${height}:-1:-1`;
const output = ["-vf", `fps=${fps},${fit}`, "-pix_fmt", "gray", "-f", "rawvideo", "-"];
const ffmpeg = spawn("ffmpeg", ["-v", "error", "-i", process.argv[2], ...output]);
ffmpeg.stderr.pipe(process.stderr);
ffmpeg.on("exit", (code) => {
  process.exitCode = code;
});

let [data, count] = [Buffer.alloc(0), 0];
for await (const piece of ffmpeg.stdout) {
  data = Buffer.concat([data, piece]);
  for (; data.length >= width * height; data = data.subarray(width * height)) {
    const frame = { data: data.subarray(0, width * height), width, height };
    recognizer.push(frame, (1000 * count++) / fps);
  }
}
recognizer.flush();
