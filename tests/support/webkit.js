// WebKitGTK, the engine of Safari, through its WebDriver. Playwright drives only its own build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit() {
  // It has no headless mode.
  const screen = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  // Without a GPU, compositing would leave no time for the video.
  const env = {
    ...process.env,
    DISPLAY: `:${Number(display)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(process.env.WEBKIT_DRIVER, [`--port=${port}`], { env, stdio: "ignore" });
  const end = () => [driver.kill(), screen.kill()];

  async function call(method, path, body) {
    const address = `http://127.0.0.1:${port}${path}`;
    const { value } = await (await fetch(address, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 30_000 });
    const capabilities = {
      alwaysMatch: {
        timeouts: { script: 90_000 },
        "webkitgtk:browserOptions": {
          args: ["--automation", "--enable-mock-capture-devices=true"],
        },
      },
    };
    const { sessionId } = await call("POST", "/session", { capabilities });
    const post = (path, body = {}) => call("POST", `/session/${sessionId}${path}`, body);
    const element = async (value) =>
      `/element/${Object.values(await post("/element", { using: "css selector", value }))}`;
    return {
      goto: (url) => post("/url", { url }),
      evaluate: (script, ...args) =>
        post("/execute/sync", { script: `return (${script})(...arguments)`, args }),
      click: async (selector) => post(`${await element(selector)}/click`),
      type: async (selector, text) => post(`${await element(selector)}/value`, { text }),
      close: () => call("DELETE", `/session/${sessionId}`).finally(end),
    };
  } catch (error) {
    end();
    throw error;
  }
}
