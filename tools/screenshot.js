// Takes the README's screenshot from the built site.

import { join } from "node:path";
import { launch, root, serve } from "./browser.js";

const [server, browser] = await Promise.all([serve({ site: join(root, "dist") }), launch()]);
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 },
  reducedMotion: "reduce",
});
await page.goto(`${server.url}/site/`);
await page.locator(".edge-label").waitFor();
await page.screenshot({ path: join(root, "docs/screenshot.png") });
await browser.close();
server.close();
