import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";

const BLANK = '<!doctype html><title>Blank</title><link rel="icon" href="data:,">';

/** Serves folders as a plain static host would, with an empty page at the root. */
export async function serve(folders, headers = {}) {
  const handlers = folders.map((folder) => sirv(folder, { dev: true }));
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    if (request.url === "/") return response.setHeader("content-type", "text/html").end(BLANK);
    const attempt = (index) =>
      handlers[index](request, response, handlers[index + 1] && (() => attempt(index + 1)));
    attempt(0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Chromium, with a y4m clip (or else its test pattern) looping as the webcam. */
export function launch({ camera, refuse = false } = {}) {
  if (!process.env.CHROMIUM) throw new Error("Set CHROMIUM to its path, or use `cargo xtask`.");
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      "--use-fake-device-for-media-stream",
      refuse ? "--deny-permission-prompts" : "--use-fake-ui-for-media-stream",
      ...(camera ? [`--use-file-for-fake-video-capture=${camera}`] : []),
    ],
  });
}
