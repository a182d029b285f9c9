// The one exporter: the page's diagram is the command's, and so is the first view in the HTML.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/browser.js";
import { eventually, newPage, site, userOf, visit } from "./site.js";

/** What `stagelab render` draws. */
const rendered = (example, ...options) =>
  execFileSync(join(root, "target/debug/stagelab"), ["render", path(example), ...options], {
    encoding: "utf8",
  });
const path = (example) => join(root, `www/examples/${example}.toml`);

async function diagram(user) {
  await user.click("Share");
  const svg = String(await user.download(/^The diagram as SVG/));
  await user.page.keyboard.press("Escape");
  await user.closed();
  return svg;
}

test("the page's diagram equals the command's, at each moment and in each theme", async () => {
  const user = await visit();
  assert.equal(await diagram(user), rendered("held-record", "--step", "9"));
  await user.click("Back");
  await user.sees("Step 8 of 13");
  await user.click("Switch between light and dark");
  assert.equal(await diagram(user), rendered("held-record", "--step", "8", "--theme", "dark"));
});

for (const example of ["change-log", "packages", "night-chain", "plan-and-actual"]) {
  test(`the diagram of ${example} equals the command's`, async () => {
    const user = await visit("", { colorScheme: "dark" });
    const text = readFileSync(path(example), "utf8");
    await user.choose([`${example}.toml`, text]);
    await user.sees(text.match(/^title = "(.*)"/m)[1]);
    await user.click("Go to the end");
    await user.sees("Your turn");
    assert.equal(await diagram(user), rendered(example, "--theme", "dark"));
  });
}

test("the diagram has the cards as the user has folded them", async () => {
  const user = await visit();
  const before = await diagram(user);
  assert.ok(before.includes(">8·1·1<") && !before.includes(">Unfold"));
  assert.equal(before.split(">DELTA DTP<").length - 1, 1);
  await user.click("Fold ORDERS");
  await user.click(/^Unfold TO_CUBE/);
  const after = await diagram(user);
  assert.ok(after.includes(">Activation queue<") && !after.includes(">8·1·1<"));
  assert.equal(after.split(">DELTA DTP<").length - 1, 2);
});

test("the PNG is the same picture at twice the size", async () => {
  const user = await visit();
  const size = (await diagram(user)).match(/width="(\d+)" height="(\d+)"/).slice(1);
  await user.click("Share");
  const png = await user.download(/^The diagram as PNG/);
  assert.deepEqual(
    [png.readUInt32BE(16), png.readUInt32BE(20)],
    size.map((length) => 2 * length),
  );
});

/** A page whose WebAssembly does not arrive until `release` is called. */
async function waitingPage(options = {}) {
  const page = await newPage({ serviceWorkers: "block", ...options });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", async (route) => {
    await released;
    await route.continue();
  });
  return { page, release };
}

/** Where the title, the sentence and each card lie, and what the two say. */
async function layout(page, cards) {
  const [title, sentence] = [page.locator("h1"), page.locator(".sentence")];
  const parts = [title, sentence, ...(await page.locator(cards).all())];
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  return { words: [await title.textContent(), await sentence.textContent()], boxes };
}

for (const [width, height, colorScheme] of [
  [1440, 900, "light"],
  [1280, 720, "dark"],
  [390, 844, "light"],
]) {
  test(`the first view needs no WebAssembly, and stays in place at ${width}px`, async () => {
    const { page, release } = await waitingPage({ viewport: { width, height }, colorScheme });
    await page.goto(`${site.url}/site/`, { waitUntil: "domcontentloaded" });
    await eventually(() => page.getByRole("img", { name: /^SALES, INBOUND/ }).count(), 1);
    assert.equal(await page.locator("button, a, select, input").count(), 0);
    // A card's frame is the last shape of its group.
    const first = await layout(page, "svg:visible > g > [data-name] > rect:last-child");
    const ink = await page
      .locator("svg:visible tspan", { hasText: /^SALES$/ })
      .evaluate((name) => getComputedStyle(name).fill);
    assert.equal(ink, await page.locator("h1").evaluate((title) => getComputedStyle(title).color));

    release();
    await page.locator(".first-view").waitFor({ state: "detached" });
    await page.locator(".edges .edge-label").waitFor();
    const live = await layout(page, "[data-node]");
    assert.deepEqual(live.words, first.words);
    assert.equal(live.boxes.length, first.boxes.length);
    for (const [at, box] of live.boxes.entries()) {
      const jump = Math.hypot(box.x - first.boxes[at].x, box.y - first.boxes[at].y);
      assert.ok(jump < 12, `part ${at} has moved by ${jump}px`);
    }
  });
}

test("the first view does not show where something else opens", async () => {
  const isOnlyLoading = async (page) => {
    await eventually(() => page.locator(".first-view").count(), 0);
    await page.getByText("Loading Stagelab…").waitFor();
  };
  for (const address of ["?lesson=one-order", "?learn", "?step=2", "#anything"]) {
    const { page } = await waitingPage();
    await page.goto(`${site.url}/site/${address}`, { waitUntil: "domcontentloaded" });
    await isOnlyLoading(page);
  }

  const page = await newPage({ serviceWorkers: "block" });
  await page.goto(`${site.url}/site/`);
  await userOf(page).click("Activate ORDERS");
  await userOf(page).sees("Saved");
  await page.route("**/*.wasm", () => {});
  await page.reload({ waitUntil: "domcontentloaded" });
  await isOnlyLoading(page);
});

test("a page that cannot start takes the first view away", async () => {
  const page = await newPage({ serviceWorkers: "block" });
  await page.route("**/page_bg.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${site.url}/site/`);
  await page.getByRole("alert").waitFor();
  assert.equal(await page.locator(".first-view").count(), 0);
});
