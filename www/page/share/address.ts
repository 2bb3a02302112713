// What an address names, as people really pass them on: with a full stop after it, or tracking added.

/** What a link holds: a taught model, outputs, or both. Each is in Base64. */
export interface Linked {
  link: string | undefined;
  outputs?: string | undefined;
}

export type Named = Linked | { file: URL };

const LINK = /#model(?:=|%3D)([\w-]*)/i;
const OUTPUTS = /(?:#|#model.*(?:&|&amp;|%26))outputs(?:=|%3D)([\w-]*)/i;
const FILE = /#file(?:=|%3D)(.*)/i;
/** How every link's text begins: its envelope's first bytes, in Base64. */
const BARE_LINK = /^(S0lORUxFVE[\w-]*)/;
const AFTER_FILE = /(&utm_.*|(?:[\s.,;:!?)\]>"'”’]|%20|%22|%3E)+)$/i;

/** The end of a link's address. */
export function fragmentOf({ link, outputs }: Linked): string {
  const parts = [link && `model=${link}`, outputs && `outputs=${outputs}`].filter(Boolean);
  return parts.length > 0 ? `#${parts.join("&")}` : "";
}

/** The model after the `#` of the page's own address, or of a copy of it. */
export function namedInFragment(address: string): Named | undefined {
  const link = LINK.exec(address)?.[1];
  const outputs = OUTPUTS.exec(address)?.[1];
  if (link !== undefined || outputs !== undefined) return { link, outputs };
  const file = FILE.exec(address)?.[1];
  if (file === undefined) return undefined;
  const isEncoded = /^https?%3A/i.test(file);
  return { file: fileAt(() => (isEncoded ? decodeURIComponent(file) : file), address) };
}

/** The model that a pasted link, its text alone, or a file's address names. */
export function namedInText(typed: string): Named {
  const text = typed.trim().replace(/^[(<"'“‘[]+/, "");
  const link = BARE_LINK.exec(text)?.[1];
  if (link) return { link };
  const address = /^\w+:\/\//.test(text) ? text : `https://${text}`;
  return namedInFragment(address) ?? { file: fileAt(() => address) };
}

function fileAt(written: () => string, base?: string): URL {
  try {
    const text = written().replace(AFTER_FILE, "");
    const address = new URL(text, base);
    if (text && /^https?:$/.test(address.protocol)) return address;
  } catch {
    // It gets the message below.
  }
  throw new Error(
    "That is no link to a model. Check that it is whole, or ask for the model’s file.",
  );
}
