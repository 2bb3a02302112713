import { drawn } from "./support/clips.js";
import { expect, test } from "./support/fixtures.js";
import { openPage, press } from "./support/page.js";

const WHOLE = { ratio: 1 };

test("the start buttons are whole on a narrow phone, with large text too", async ({ visit }) => {
  const page = await openPage(visit);
  await page.setViewportSize({ width: 320, height: 568 });
  for (const size of ["100%", "200%"]) {
    await page
      .locator("html")
      .evaluate(({ style }, size) => style.setProperty("font-size", size), size);
    const stage = await page.locator("#stage").boundingBox();
    for (const button of await page.locator(".welcome button").all()) {
      const { x, y, width, height } = await button.boundingBox();
      expect(Math.min(x - stage.x, y - stage.y), size).toBeGreaterThan(0);
      expect(x + width, size).toBeLessThan(stage.x + stage.width);
      expect(y + height, size).toBeLessThan(stage.y + stage.height);
    }
  }
});

test("on a phone, corrections are beside the picture, and Undo neither covers them nor stays", async ({
  visit,
}) => {
  const page = await openPage(visit, { camera: drawn("wave,still", "wave.y4m") });
  await page.setViewportSize({ width: 390, height: 664 });
  await press(page, "Start the camera");
  const nothing = page.getByRole("button", { name: "nothing" });
  await expect(nothing).toBeInViewport(WHOLE);
  await expect(page.locator("#picture")).toBeInViewport(WHOLE);
  await expect(page.locator("#missed")).toBeInViewport(WHOLE);
  const chips = await page.locator("#correction").boundingBox();
  await nothing.click();
  const undo = page.getByRole("button", { name: "Undo" });
  const { y, height } = await undo.boundingBox();
  expect(y > chips.y + chips.height || y + height < chips.y).toBe(true);
  await expect(undo).toBeHidden();
});
