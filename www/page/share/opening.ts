import { find, setText } from "../dom.js";
import type { Models } from "../models.js";
import type { Library } from "../project/library.js";
import { showTab } from "../tabs.js";
import { quoted } from "../words.js";
import { namedInText } from "./address.js";
import type { Opener } from "./opener.js";

/** The controls that open someone else's model, and the notices that tell of it. */
export function offerOpening(opener: Opener, models: Models, library: Library): void {
  const address = find("#address", HTMLInputElement);
  find("#open-address", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    if (await opener.open(namedInText(address.value))) showTab("try");
  };

  opener.changed.listen(() => {
    find("#proposal", HTMLElement).hidden = !opener.proposed;
    setText(find("#proposal b", HTMLElement), opener.proposed?.host ?? "");
  });
  find("#accept-proposal", HTMLButtonElement).onclick = () =>
    opener.proposed && opener.open({ file: opener.proposed });
  find("#refuse-proposal", HTMLButtonElement).onclick = () => opener.useOwn();

  models.changed.listen(() => {
    const { isOwn, bytes } = models.active;
    const notice = bytes
      ? `You are using ${quoted(models.name)}.`
      : "You are trying a shared model.";
    setText(find("#shared b", HTMLElement), notice);
    find("#shared", HTMLElement).hidden = isOwn;
  });
  find("#leave-shared", HTMLButtonElement).onclick = () => {
    showTab("try");
    return opener.useOwn();
  };
  library.used.listen(() => models.active.isOwn || opener.useOwn());
}
