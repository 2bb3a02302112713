/** How code reaches the model. With neither a file nor a link, it is the built-in one. */
export interface Reference {
  /** The downloaded file's name, which is safe in code and in a command. */
  file: string | undefined;
  link: string | undefined;
}

const onSite = (path: string) => JSON.stringify(new URL(path, location.href).href);

function page({ file, link }: Reference): string {
  const usesFile = file && !link;
  const option = link ? `{\n    link: "${link}",\n  }` : usesFile ? `{ model: "${file}" }` : "";
  return `<!doctype html>${usesFile ? `\n<!-- Put ${file} beside this page. -->` : ""}
<meta charset="utf-8">
<h1>Do an action</h1>
<script type="module">
  import { createRecognizer } from ${onSite("package/index.js")};

  const recognizer = await createRecognizer(${option});
  recognizer.on("action", ({ label }) => {
    document.querySelector("h1").textContent = label;
  });
  await recognizer.start();
</script>
`;
}

function node({ file }: Reference): string {
  return `// Save as watch.mjs${file ? `, beside ${file}` : ""}. It needs ffmpeg.
//   npm install ${onSite("kinelet.tgz")}
//   node watch.mjs video.mp4
import { spawn } from "node:child_process";
import { createRecognizer } from "kinelet";

const recognizer = await createRecognizer(${file ? `{ model: "${file}" }` : ""});
recognizer.on("action", ({ label }) => console.log(label));

const [width, height, fps] = [320, 240, 30];
const filters = \`fps=\${fps},scale=\${width}:\${height}:force_original_aspect_ratio=decrease,pad=\${width}:\${height}:-1:-1\`;
const output = ["-vf", filters, "-pix_fmt", "gray", "-f", "rawvideo", "-"];
const ffmpeg = spawn("ffmpeg", ["-v", "error", "-i", process.argv[2], ...output]);
ffmpeg.stderr.pipe(process.stderr);

let [data, count] = [Buffer.alloc(0), 0];
for await (const piece of ffmpeg.stdout) {
  data = Buffer.concat([data, piece]);
  for (; data.length >= width * height; data = data.subarray(width * height)) {
    const frame = { data: data.subarray(0, width * height), width, height };
    recognizer.push(frame, (1000 * count++) / fps);
  }
}
recognizer.flush();
`;
}

function command({ file }: Reference): string {
  return `kinelet watch ${file ? `-m ${file} ` : ""}--json video.mp4\n`;
}

export const SNIPPETS = new Map(Object.entries({ page, node, command }));
