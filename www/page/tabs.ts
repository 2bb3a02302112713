import { find } from "./dom.js";
import { Signal } from "./signal.js";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const panelName = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";

export const tabChanged = new Signal();

export function isShown(name: string): boolean {
  return !find(`#${name}`, HTMLElement).hidden;
}

export function showTab(name: string): void {
  for (const tab of tabs) {
    const chosen = panelName(tab) === name;
    tab.setAttribute("aria-selected", `${chosen}`);
    tab.tabIndex = chosen ? 0 : -1;
    find(`#${panelName(tab)}`, HTMLElement).hidden = !chosen;
    if (chosen) tab.focus();
  }
  tabChanged.send();
}

export function offerTabs(): void {
  for (const [index, tab] of tabs.entries()) {
    const byKey: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      Home: 0,
      End: -1,
    };
    tab.onclick = () => showTab(panelName(tab));
    tab.onkeydown = (event) => {
      const place = byKey[event.key];
      if (place === undefined) return;
      event.preventDefault();
      tabs.at(place % tabs.length)?.click();
    };
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-tab]")) {
    button.onclick = () => showTab(button.dataset.tab ?? "");
  }
}
