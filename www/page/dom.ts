/** The element of that kind that the page's own markup promises. */
export function find<Kind extends Element>(
  selector: string,
  kind: new () => Kind,
  within: ParentNode = document,
): Kind {
  const element = within.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} at ${selector}.`);
}

export function fromTemplate(selector: string): HTMLElement {
  const { content } = find(selector, HTMLTemplateElement);
  return find("*", HTMLElement, document.importNode(content, true));
}

/** Strings among the children become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Leaves alone the children that are in place already, since moving one takes its focus. */
export function setChildren(parent: Element, children: Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [index, child] of children.entries()) {
    const occupant = parent.children.item(index);
    if (occupant !== child) parent.insertBefore(child, occupant);
  }
}

/** The second half of a double click may land on whatever the first half has moved there. */
export function onSingleClick(button: HTMLElement, act: () => unknown): void {
  button.onclick = ({ detail }) => (detail > 1 ? undefined : act());
}

/** A small button for one row of a list. A screen reader also hears what it acts on. */
export function rowButton(text: string, subject: string, act: () => unknown): HTMLButtonElement {
  const button = create("button", "small", text);
  button.ariaLabel = `${text} ${subject}`;
  onSingleClick(button, act);
  return button;
}

/** In whole per cent, since each new value has the page drawn again. */
export function setProgress(bar: HTMLProgressElement, share: number): void {
  const value = Math.round(100 * Math.min(1, share || 0)) / 100;
  if (bar.value !== value) bar.value = value;
}
