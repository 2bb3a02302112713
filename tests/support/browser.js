import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

const BLANK = '<!doctype html><title>Blank</title><link rel="icon" href="data:,">';

/** Serves folders as a plain static host would, with an empty page at the root. */
export async function serve(folders, headers = {}) {
  const handlers = folders.map((folder) => sirv(folder, { dev: true }));
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeaders(new Map(Object.entries(headers)));
    if (request.url === "/") return response.setHeader("content-type", "text/html").end(BLANK);
    const attempt = (index) =>
      handlers[index](request, response, handlers[index + 1] && (() => attempt(index + 1)));
    attempt(0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function pathIn(variable) {
  if (process.env[variable]) return process.env[variable];
  throw new Error(`Set ${variable} to the browser's path, or use \`cargo xtask\`.`);
}

/** Chromium, with a y4m clip (or else its test pattern) looping as the webcam. */
export const launch = (options) => chromium.launch(chromiumOptions(options));

export function chromiumOptions({ camera, cameras = 1, refuse = false, flags = [] } = {}) {
  return {
    executablePath: pathIn("CHROMIUM"),
    args: [
      `--use-fake-device-for-media-stream=device-count=${cameras}`,
      refuse ? "--deny-permission-prompts" : "--use-fake-ui-for-media-stream",
      ...(camera ? [`--use-file-for-fake-video-capture=${camera}`] : []),
      ...flags,
    ],
  };
}

/** Firefox, with its test pattern as the webcam. Playwright drives only its own build of it. */
export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: pathIn("FIREFOX"),
    extraPrefsFirefox: {
      "media.navigator.streams.fake": true,
      "media.navigator.permission.disabled": true,
    },
  });
}
