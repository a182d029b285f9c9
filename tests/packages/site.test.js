import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, serve } from "../../tools/browser.js";
import { eventually, newPage, site, userOf } from "../browser/site.js";
import { outside, packaged, run, version } from "./outside.js";

async function takeLesson(page, address) {
  await page.goto(`${address}?lesson=one-order`);
  await page.getByLabel("Speed").selectOption("Max");
  await page.locator(".lesson .predict").locator("button, input").first().click();
  await page.getByRole("button", { name: "Show me", exact: true }).click();
  await page.locator(".lesson.solved").waitFor();
}

test("the unpacked site runs a lesson under a sub-path", async (context) => {
  const folder = join(outside, "training/bw 7");
  mkdirSync(folder, { recursive: true });
  run(folder, "tar", "-xzf", packaged(`stagelab-site-${version}.tar.gz`));
  const server = await serve({ intranet: outside });
  context.after(server.close);
  await takeLesson(await newPage({}, server.url), `${server.url}/intranet/training/bw%207/`);
});

async function fromDisk() {
  copyFileSync(packaged("stagelab.html"), join(outside, "stagelab.html"));
  const address = pathToFileURL(join(outside, "stagelab.html")).href;
  return { address, page: await newPage({ offline: true }, address) };
}

test("the one-file copy runs a lesson from disk, offline", async () => {
  const { page, address } = await fromDisk();
  await takeLesson(page, address);
});

test("the one-file copy writes and reads a workbook", async () => {
  const { page, address } = await fromDisk();
  await page.goto(address);
  const user = userOf(page);
  await page.getByRole("button", { name: /^Enlarge ORDERS.active/ }).click();
  const workbook = await user.download("Download as Excel");
  await page.goto(address);
  await user.choose(["back.xlsx", workbook]);
  await eventually(async () => (await user.rows("Preview")).length > 0, true);
});

const isRest = (url) => String(url).endsWith("_rest.wasm");
const skip =
  !readdirSync(join(root, "dist"), { recursive: true }).some(isRest) &&
  "the site was shipped whole";

/** The opening example, where the rest of the code does not arrive by itself. */
async function withoutRest(isRefused) {
  const page = await newPage();
  await page
    .context()
    .route(isRest, (route) => (isRefused(route.request()) ? route.abort() : route.continue()));
  await page.goto(`${site.url}/site/`);
  await page.getByRole("table", { name: "ORDERS.active" }).waitFor();
  return userOf(page);
}

test(
  "the first screen does without the rest of the code, and says so when that cannot be had",
  { skip },
  async () => {
    const { page, click } = await withoutRest(() => true);
    page.removeAllListeners("pageerror");
    await click("Share");
    await page.getByRole("alert").getByText("could not be loaded").waitFor();
  },
);

test("code that is needed before it has arrived is loaded on the spot", { skip }, async () => {
  const user = await withoutRest((request) => request.resourceType() === "fetch");
  await user.choose(["rows.csv", "Item,Amount\na,5\nb,7\n"]);
  await user.has("Preview", ["a 5", "b 7"]);
});
