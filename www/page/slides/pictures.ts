// The visitor's own slides, which are kept in the browser.
import { connect, type Picture } from "../project/database.js";
import { quoted } from "../words.js";

/** In the order of their names. It tells whether the browser stored them too. */
export async function keepPictures(files: File[]): Promise<[HTMLImageElement[], boolean]> {
  files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const read = async (file: File) => ({
    name: file.name,
    type: file.type,
    bytes: await file.arrayBuffer(),
  });
  const pictures = await Promise.all(files.map(read));
  const images = await Promise.all(pictures.map(imageOf));
  const stored = connect().then((database) => database.put("slides", pictures, "deck"));
  return [images, await stored.then(Boolean, () => false)];
}

export async function keptPictures(): Promise<HTMLImageElement[]> {
  const stored = connect().then((database) => database.get("slides", "deck"));
  return Promise.all(((await stored.catch(() => [])) ?? []).map(imageOf));
}

function imageOf({ name, type, bytes }: Picture): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(new Blob([bytes], { type }));
  const image = Object.assign(new Image(), { alt: name, src });
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () =>
      reject(new Error(`This browser cannot show ${quoted(name)}. Try PNG or JPEG pictures.`));
  }).finally(() => URL.revokeObjectURL(src));
}
