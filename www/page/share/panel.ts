import type { Recognizer } from "kinelet";
import { find, setText } from "../dom.js";
import { download, fileStem } from "../files.js";
import { attempt, showNews } from "../messages.js";
import type { Contents, Models } from "../models.js";
import { toLinkText } from "../outputs/output.js";
import type { Outputs } from "../outputs/outputs.js";
import { isFailedDownload } from "../plain-words.js";
import { isShown, tabChanged } from "../tabs.js";
import { withTeacher } from "../teach/client.js";
import type { Learner } from "../teach/learner.js";
import { fragmentOf } from "./address.js";
import { type Reference, SNIPPETS } from "./snippets.js";

/** Browsers take far longer addresses, but mail and chat programs cut them. */
const MAX_LINK = 16_000;
const ABOUT_BUILT_IN =
  "This link opens the page with its built-in actions. Teach your own, and the link will carry them.";
const ABOUT_TAUGHT =
  "The link holds the model itself, so no server stores it. It has no pictures of you in it. To tell people how to do an action, add a line under its takes.";
const ABOUT_CAMERAS = "Your added cameras are in the file, and not in the link.";
const SEND_THE_FILE = "Send the file instead: whoever drops it on this page gets the same model.";

/** The Share tab: the model in use as a link, a file or code. */
export function offerSharing(
  recognizer: Recognizer,
  models: Models,
  learner: Learner,
  outputs: Outputs,
): void {
  const linkField = find("#link", HTMLInputElement);
  const copyButton = find("#copy-link", HTMLButtonElement);
  const downloadButton = find("#download", HTMLButtonElement);
  const noLink = find("#no-link", HTMLElement);
  const snippetKind = find("#snippet-kind", HTMLSelectElement);
  const snippet = find("#snippet", HTMLTextAreaElement);
  const withOutputs = find("#with-outputs", HTMLInputElement);
  let reference: Reference = { file: undefined, link: undefined, bytes: undefined };

  function showSnippet(): void {
    snippet.value = SNIPPETS.get(snippetKind.value)?.(reference) ?? "";
  }

  async function render(): Promise<void> {
    if (!isShown("share")) return;
    const { active } = models;
    // The model in use is about to be replaced.
    const isStale = () => active !== models.active || (active.isOwn && learner.busy);
    const isBuiltIn = !active.bytes && !active.link;
    copyButton.disabled = true;
    linkField.value = "";
    downloadButton.hidden = isBuiltIn;
    if (isStale()) return;
    const { link, obstacle } = await linkOf(active.isOwn ? { link: active.link } : active);
    if (isStale()) return;

    const hasCameras = active.isOwn && recognizer.views.length > 1;
    const about = obstacle
      ? []
      : [link ? ABOUT_TAUGHT : ABOUT_BUILT_IN, hasCameras && ABOUT_CAMERAS];
    setText(find("#share-about", HTMLElement), about.filter(Boolean).join(" "));
    const { written } = outputs;
    const offered = withOutputs.checked && written.length > 0 ? toLinkText(written) : undefined;
    find("#outputs-choice", HTMLElement).hidden = written.length === 0 || obstacle !== undefined;
    linkField.value = new URL(fragmentOf({ link, outputs: offered }), location.href).href;
    copyButton.disabled = false;
    find("#link-row", HTMLElement).hidden = obstacle !== undefined;
    downloadButton.classList.toggle("primary", obstacle !== undefined);
    noLink.hidden = obstacle === undefined;
    setText(noLink, `${obstacle} ${SEND_THE_FILE}`);
    reference = {
      file: isBuiltIn ? undefined : fileName(models),
      link: hasCameras ? undefined : link,
      bytes: active.bytes,
    };
    showSnippet();
  }
  for (const signal of [outputs.changed, learner.changed, tabChanged]) {
    signal.listen(() => attempt(render));
  }

  withOutputs.onchange = () => attempt(render);
  snippetKind.onchange = showSnippet;
  linkField.onfocus = () => linkField.select();
  copyButton.onclick = () => copy(linkField, "Link copied.");
  find("#copy-snippet", HTMLButtonElement).onclick = () => copy(snippet, "Code copied.");
  downloadButton.onclick = () =>
    attempt(async () => {
      const [{ bytes, link = "" }, name] = [models.active, fileName(models)];
      download(name, bytes ?? (await withTeacher((remote) => remote.fromLink(link))));
    });
}

function fileName(models: Models): string {
  return `${fileStem(models.name)}.kinelet`;
}

async function linkOf(
  contents: Contents,
): Promise<{ link?: string | undefined; obstacle?: string }> {
  const { bytes } = contents;
  try {
    const link = bytes ? await withTeacher((remote) => remote.toLink(bytes)) : contents.link;
    if (!link || link.length <= MAX_LINK) return { link };
    const length = link.length.toLocaleString("en");
    return { obstacle: `This model is too long for a link (${length} characters).` };
  } catch (error) {
    if (isFailedDownload(error)) throw error;
    return {
      obstacle: "Only a model that was taught on this page, for one camera, fits in a link.",
    };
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
