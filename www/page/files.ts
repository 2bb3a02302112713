/** Asks for files. It never resolves if the visitor cancels. */
export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Takes the files that are dropped on an element, unless one inside it has taken them. */
export function onDrop(element: HTMLElement, receive: (files: File[]) => unknown): void {
  function claim(event: DragEvent, hovering: boolean): boolean {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    element.classList.toggle("dropping", hovering);
    return true;
  }
  element.ondragover = (event) => void claim(event, true);
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.ondrop = (event) => {
    if (claim(event, false)) receive([...(event.dataTransfer?.files ?? [])]);
  };
}

/** By its first bytes, since mail and chat programs rename files. */
export async function kindOf(file: File): Promise<"model" | "project" | "other"> {
  const start = await file.slice(0, 8).text();
  if (start === "KINELETM" || /\.kinelet$/i.test(file.name)) return "model";
  return start.startsWith("PK") || /\.kinelet-project$/i.test(file.name) ? "project" : "other";
}

/** Letters, digits and inner hyphens only: safe as a file's name, in code and in a command. */
export function fileStem(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("-") ?? "model";
}

export function download(name: string, bytes: Uint8Array): void {
  const file = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
}
