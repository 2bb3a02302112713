// Small choices that outlast a reload. Where the browser refuses storage, they last for the visit.

/** Other sites may share the origin, as they do on GitHub Pages. */
const PREFIX = "kinelet ";
const unstored = new Map<string, unknown>();

export function recall<Value>(name: string, fallback: Value): Value {
  if (unstored.has(name)) return unstored.get(name) as Value;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/** Gives each control that is marked `data-remember` the value that it last had. */
export function rememberControls(): void {
  for (const control of document.querySelectorAll<HTMLInputElement>("[data-remember]")) {
    const part = control.type === "checkbox" ? "checked" : "value";
    Object.assign(control, { [part]: recall(control.id, control[part]) });
    control.addEventListener("change", () => remember(control.id, control[part]));
  }
}
