// Remakes the picture of the workbench in the docs: `node tests/browser/workbench-screenshot.js`.

import { fileURLToPath } from "node:url";
import { PHONE, launch } from "./harness.js";
import { host } from "./workbench-site.js";

const [site, browser] = await Promise.all([host(), launch()]);
try {
  const desk = await browser.visit(site.address, { viewport: { width: 1380, height: 900 }, deviceScaleFactor: 2 });
  await desk.locator("#checks[aria-busy=false]").waitFor();
  await desk.locator("#lines > div", { hasText: /^grades/ }).evaluate((line) => line.previousElementSibling?.scrollIntoView());
  await desk.locator("figure .wide [data-tip]").nth(12).hover();

  const phone = await browser.visit(site.address, { ...PHONE, viewport: { width: 390, height: 900 }, deviceScaleFactor: 2, colorScheme: "dark" });
  await phone.locator("[data-view=roll]").click();
  await phone.getByLabel("time", { exact: true }).check();
  await phone.getByLabel("Out of").fill("10 min");
  await phone.getByLabel("Real dice").fill("12");
  await phone.locator(".submit button").click();
  await phone.locator(".entry").waitFor();
  await phone.mouse.move(0, 0);

  const shots = await Promise.all([desk, phone].map((page) => page.screenshot({ animations: "disabled" })));
  const images = shots.map((shot) => `<img src="data:image/png;base64,${shot.toString("base64")}">`);
  const both = await browser.visit("about:blank", { viewport: { width: 1804, height: 904 } });
  await both.setContent(`<style>body { display: flex; justify-content: space-between; margin: 0 }
    img { height: 900px; border: 2px solid #8886; border-radius: 18px }</style>${images.join("")}`);
  const path = fileURLToPath(new URL("../../docs/images/workbench.png", import.meta.url));
  await both.screenshot({ path, omitBackground: true });
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
