import nodeExample from "../../../examples/watch.mjs?raw";
import { base64Of } from "../base64.js";

/** How code reaches the model. With neither a file nor a link, it is the built-in one. */
export interface Reference {
  /** The downloaded file's name, which is safe in code and in a command. */
  file: string | undefined;
  link: string | undefined;
  /** The file's. */
  bytes: Uint8Array | undefined;
}

const onSite = (path: string) => JSON.stringify(new URL(path, location.href).href);

/** A page that is opened as a file can read no other, so the model goes inside it. */
function modelAttribute({ link, bytes }: Reference): string {
  if (link) return ` link="${link}"`;
  return bytes ? ` model="data:application/octet-stream;base64,${base64Of(bytes)}"` : "";
}

function page(reference: Reference): string {
  return `<!doctype html>
<meta charset="utf-8">
<h1>Do an action</h1>
<kinelet-camera autostart${modelAttribute(reference)}></kinelet-camera>
<script>
  const show = (text) => (document.querySelector("h1").textContent = text);
  document.addEventListener("action", (event) => show(event.detail.label));
</script>
<script src=${onSite("package/kinelet.script.js")}
  onerror="show('Could not load ' + this.src)"></script>
`;
}

function node({ file }: Reference): string {
  const code = file
    ? nodeExample.replace("createRecognizer()", `createRecognizer({ model: "${file}" })`)
    : nodeExample;
  return `// Save as watch.mjs${file ? `, beside ${file}` : ""}.
//   npm install ${onSite("kinelet.tgz")}
${code}`;
}

function command({ file }: Reference): string {
  return `kinelet watch ${file ? `-m ${file} ` : ""}--json video.mp4\n`;
}

export const SNIPPETS = new Map(Object.entries({ page, node, command }));
