// Firefox and WebKit behind the few calls that both their drivers have.
import { expect } from "@playwright/test";
import { launchFirefox } from "./browser.js";
import { launchWebKit } from "./webkit.js";

async function firefox() {
  const browser = await launchFirefox();
  let page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    // A page that is only left stays in Firefox's history, and holds on to its service worker.
    async replaceTab(url) {
      const old = page;
      page = await browser.newPage();
      await old.close();
      await page.goto(url);
    },
    close: () => browser.close(),
  };
}

function asVisitor(page) {
  const textOf = (selector) =>
    page.evaluate(
      (one) => [...document.querySelectorAll(one)].map((found) => found.textContent).join(),
      selector,
    );
  const visitor = {
    replaceTab: page.goto,
    ...page,
    expectText: (selector, text) =>
      expect.poll(() => textOf(selector), { intervals: [100] }).toMatch(text),
    press: (selector) =>
      expect(() => page.click(`${selector}:enabled`)).toPass({ timeout: 45_000 }),
    drop: (selector, name, bytes) =>
      page.evaluate(
        (selector, name, base64) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
          const target = [...document.querySelectorAll(selector)].at(-1);
          target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        selector,
        name,
        bytes.toString("base64"),
      ),
    /** Adds an action, with a video as its take. */
    async teach(label, video) {
      await visitor.press("#teach-tab");
      await expect(() => page.type("#action-name:enabled", label)).toPass({ timeout: 45_000 });
      await visitor.press("#add-action button");
      await visitor.drop("#actions .action", "take.mp4", video);
      await visitor.expectText("#scores .name", label);
      await visitor.expectText("#learning", "Learnt");
    },
    /** The bytes that Export saves. These drivers cannot reach a download. */
    async exported() {
      await page.evaluate(() => {
        HTMLAnchorElement.prototype.click = async function () {
          window.saved = new Uint8Array(await (await fetch(this.href)).arrayBuffer()).toBase64();
        };
      });
      await visitor.press("#keeping button");
      await expect.poll(() => page.evaluate(() => Boolean(window.saved))).toBe(true);
      return Buffer.from(await page.evaluate(() => window.saved), "base64");
    },
  };
  return visitor;
}

export const ENGINES = {
  Firefox: async () => asVisitor(await firefox()),
  WebKit: async () => asVisitor(await launchWebKit()),
};

export const NEEDS_WEBKIT = "needs Debian's webkit2gtk-driver, xvfb and gstreamer1.0-libav";
