// The job through the page and the command line, against the JS API.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../tools/browser.js";
import { jobFiles } from "./data.js";
import { COMMAND, RUNS, browser, medians, server } from "./harness.js";
import { print, ratio } from "./report.js";
import { runJob } from "./staging.js";

/** The job through the page, from choosing its files to the last view, and the longest stall of the page. @param {string[]} paths */
async function throughThePage(paths) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.url}/site/`);
  await page.getByRole("table", { name: "ORDERS.active" }).waitFor();
  await page.locator("header input[type=file]").setInputFiles(paths);
  await page.getByRole("heading", { name: "Benchmark" }).waitFor();
  const measured = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    let stall = 0;
    new PerformanceObserver(
      (list) => (stall = Math.max(stall, ...list.getEntries().map((task) => task.duration))),
    ).observe({ type: "longtask" });
    const start = performance.now();
    /** @type {HTMLElement} */ (document.querySelector("[aria-label='Go to the end']")).click();
    while (!document.querySelector(".timeline li:last-child.done"))
      await new Promise((resolve) => setTimeout(resolve, 10));
    const time = performance.now() - start;
    const grid = /** @type {Element} */ (document.querySelector("[data-table='ORDERS.active'] .grid"));
    for (let step = 0; step < 120; step++) (await frame(), (grid.scrollTop += 60_000));
    /** @param {string} clicked @param {string} awaited */
    const answer = async (clicked, awaited) => {
      const start = performance.now();
      /** @type {HTMLElement} */ (document.querySelector(clicked)).click();
      while (!document.querySelector(awaited)) await new Promise((resolve) => setTimeout(resolve, 2));
      return performance.now() - start;
    };
    const trace = await answer("[data-table='CUBE.f'] tbody td:last-child", ".inspector h2");
    const back = ".transport [aria-label=Controls] button:nth-child(2)";
    const backs = [];
    for (let step = 8; step > 0; step--) backs.push(await answer(back, `.timeline li:nth-child(${step}):not(.done)`));
    return { time, stall, trace, back: Math.max(...backs) };
  });
  await page.close();
  return measured;
}

export async function interfaces() {
  const paths = await jobFiles("job");
  /** @type {Record<string, number>[]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const [[api], page, start] = [await runJob("job", ["stagelab"], 1), await throughThePage(paths), performance.now()];
    execFileSync(COMMAND, ["run", paths[0]]);
    runs.push({ ...page, api: api["The job"], command: performance.now() - start });
  }
  const times = medians(runs);
  const ways = {
    "JS API": times.api,
    "The page, which reads the files from disk": times.time,
    "The command line": times.command,
  };
  print(
    ["The job through", "ms", "÷ JS API"],
    Object.entries(ways).map(([name, time]) => [name, time, ratio(time, times.api)]),
  );
  console.log(times);
  console.log(String(execFileSync(join(root, "target/release/examples/history"), paths)));
}
