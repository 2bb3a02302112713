import { MAX_MODEL_BYTES, TOO_LARGE } from "../../package/limits.js";
import { find, setText } from "../dom.js";
import { chooseFiles } from "../files.js";
import { clearProblem, showNews, showProblem } from "../messages.js";
import type { Active, Models, Naming } from "../models.js";
import { showTab } from "../tabs.js";
import { quoted } from "../words.js";

export const MODEL_FILE = /\.kinelet$/i;
export const LINK_MARK = "#model=";
const FILE_MARK = "#file=";

/** Opening someone else's model from a link, an address or a file. */
export function offerOpening(models: Models): void {
  const address = find("#address", HTMLInputElement);
  find("#open-address", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void openAddress(models, new URL(address.value)).then(() => showTab("try"));
  };
  find("#open-model", HTMLButtonElement).onclick = async () => {
    // No filter: phones grey out files whose extension they do not know.
    for (const file of await chooseFiles("")) await openModelFile(models, file);
  };
  find("#leave-shared", HTMLButtonElement).onclick = async () => {
    showTab("try");
    await models.useOwn();
  };
  addEventListener("hashchange", () => followAddress(models));

  let wasShared = false;
  models.changed.listen(() => {
    const notice = models.active.kind === "file" && models.active.notice;
    setText(find("#shared b", HTMLElement), notice || "You are trying a shared model.");
    find("#shared", HTMLElement).hidden = !models.isShared;
    // Otherwise a reload would bring the shared model back.
    if (wasShared && !models.isShared) history.replaceState(null, "", location.pathname);
    wasShared = models.isShared;
  });
}

/** Uses the model that the page's own address names, or else the project's. */
export async function followAddress(models: Models): Promise<void> {
  const { hash, href } = location;
  try {
    if (hash.startsWith(LINK_MARK)) return await openAddress(models, new URL(href));
    if (hash.startsWith(FILE_MARK)) {
      const address = new URL(hash.slice(FILE_MARK.length), href);
      if (address.origin === location.origin) return await openAddress(models, address);
      proposeAddress(address);
    }
  } catch (error) {
    showProblem(error);
  }
  void models.useOwn();
}

export async function openModelFile(models: Models, file: File): Promise<void> {
  await open(models, quoted(file.name), async () => fileModel(file.name, file));
  showTab("try");
}

/** Opening a link alone never makes the page call on another site. */
function proposeAddress(address: URL): void {
  showTab("share");
  find("#opening", HTMLDetailsElement).open = true;
  find("#address", HTMLInputElement).value = address.href;
  find("#open-address button", HTMLButtonElement).focus();
  showNews("This link’s model is on another site. Press Open to fetch it from there.");
}

export function openAddress(models: Models, address: URL, naming?: Naming): Promise<void> {
  if (address.hash.startsWith(LINK_MARK)) {
    const link = address.hash.slice(LINK_MARK.length);
    return open(models, "the link", async () => ({ kind: "link", link }));
  }
  return open(models, address.href, async () => {
    const response = await fetch(address, { referrerPolicy: "no-referrer" }).catch(() => undefined);
    if (response?.ok)
      return { ...(await fileModel(address.pathname, await readUpToLimit(response))), ...naming };
    const cause = response ? `status ${response.status}` : "no answer, or the site forbids it";
    throw new Error(`${cause}. Download the file, and drop it on this page`);
  });
}

async function open(models: Models, what: string, read: () => Promise<Active>): Promise<void> {
  clearProblem();
  try {
    await models.openShared(await read());
  } catch (cause) {
    throw new Error(`Could not open ${what}: ${(cause as Error).message}`, { cause });
  }
}

/** Stops one piece past the limit, which is enough for the file to be refused. */
function readUpToLimit({ body }: Response): Promise<Blob> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      controller.enqueue(piece);
      size += piece.length;
      if (size > MAX_MODEL_BYTES) controller.terminate();
    },
  });
  return new Response(body?.pipeThrough(limiter)).blob();
}

async function fileModel(path: string, file: Blob): Promise<Active> {
  if (file.size > MAX_MODEL_BYTES) throw new Error(TOO_LARGE);
  const name = path.replace(/^.*\//, "").replace(MODEL_FILE, "");
  return { kind: "file", name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
