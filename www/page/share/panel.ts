import { find, setText } from "../dom.js";
import { download, fileStem } from "../files.js";
import { showNews } from "../messages.js";
import type { Active, Models } from "../models.js";
import { isShown, tabChanged } from "../tabs.js";
import { withTeacher } from "../teach/client.js";
import { LINK_MARK } from "./opening.js";
import { type Reference, SNIPPETS } from "./snippets.js";

/** Browsers take far longer addresses, but mail and chat programs cut them. */
const MAX_LINK = 16_000;
const ABOUT_BUILT_IN =
  "This link opens the page with its built-in actions. Teach your own, and the link will carry them.";
const ABOUT_TAUGHT =
  "The link holds the model itself, so no server stores it. It has no pictures of you in it.";
const SEND_THE_FILE = "Send the file instead: whoever drops it on this page gets the same model.";

/** The Share tab: the model in use as a link, a file or code. */
export function offerSharing(models: Models): void {
  const linkField = find("#link", HTMLInputElement);
  const copyButton = find("#copy-link", HTMLButtonElement);
  const downloadButton = find("#download", HTMLButtonElement);
  const noLink = find("#no-link", HTMLElement);
  const snippetKind = find("#snippet-kind", HTMLSelectElement);
  const snippet = find("#snippet", HTMLTextAreaElement);
  let reference: Reference = { file: undefined, link: undefined };

  function showSnippet(): void {
    snippet.value = SNIPPETS.get(snippetKind.value)?.(reference) ?? "";
  }

  async function render(): Promise<void> {
    if (!isShown("share")) return;
    const { active } = models;
    const isBuiltIn = active.kind === "built-in";
    copyButton.disabled = true;
    linkField.value = "";
    downloadButton.hidden = isBuiltIn;
    // The model in use is about to be replaced.
    if (models.learning && !models.isShared) return;
    const { link, obstacle } = await linkOf(active);
    if (models.active !== active || (models.learning && !models.isShared)) return;

    setText(
      find("#share-about", HTMLElement),
      isBuiltIn ? ABOUT_BUILT_IN : link ? ABOUT_TAUGHT : "",
    );
    linkField.value = new URL(link ? LINK_MARK + link : "", location.href).href;
    copyButton.disabled = false;
    find("#link-row", HTMLElement).hidden = obstacle !== undefined;
    downloadButton.classList.toggle("primary", obstacle !== undefined);
    noLink.hidden = obstacle === undefined;
    setText(noLink, `${obstacle} ${SEND_THE_FILE}`);
    reference = { file: isBuiltIn ? undefined : fileName(models), link };
    showSnippet();
  }
  for (const signal of [models.changed, models.progressed, tabChanged]) signal.listen(render);

  snippetKind.onchange = showSnippet;
  linkField.onfocus = () => linkField.select();
  copyButton.onclick = () => copy(linkField, "Link copied.");
  find("#copy-snippet", HTMLButtonElement).onclick = () => copy(snippet, "Code copied.");
  downloadButton.onclick = async () => {
    const { active } = models;
    const name = fileName(models);
    if (active.kind === "link") download(name, await withTeacher((t) => t.fromLink(active.link)));
    else if (active.kind !== "built-in") download(name, active.bytes);
  };
}

function fileName(models: Models): string {
  return `${fileStem(models.name)}.kinelet`;
}

async function linkOf(active: Active): Promise<{ link?: string; obstacle?: string }> {
  if (active.kind === "built-in") return {};
  if (active.kind === "link") return { link: active.link };
  try {
    const link = await withTeacher((remote) => remote.toLink(active.bytes));
    if (link.length <= MAX_LINK) return { link };
    const length = link.length.toLocaleString("en");
    return { obstacle: `This model is too long for a link (${length} characters).` };
  } catch (error) {
    return { obstacle: `There is no link for this model (${(error as Error).message}).` };
  }
}

async function copy(field: HTMLInputElement | HTMLTextAreaElement, news: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(field.value);
    showNews(news);
  } catch {
    field.select();
    showNews("The browser refused to copy. The text is selected, so copy it yourself.");
  }
}
