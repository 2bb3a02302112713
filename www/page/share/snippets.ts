import nodeExample from "../../../examples/watch.mjs?raw";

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
