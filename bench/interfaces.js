// The job through the page and the command line, against the JS API.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../tools/browser.js";
import { jobFiles } from "./data.js";
import { COMMAND, RUNS, browser, medians, server } from "./harness.js";
import { print, ratio } from "./report.js";
import { runJob } from "./staging.js";
import { opened, toTheEnd } from "./visit.js";

const ON_DISK = "The JS API, given the files on disk";

/**
 * As a program does it whose user has chosen the files. The engine has started, as it has in the
 * page.
 * @param {string[]} paths
 */
async function fromDisk([scenario, ...paths]) {
  const page = await browser.newPage();
  await page.goto(`${server.url}/bench/`);
  await page.setContent("<input type=file multiple>");
  await page.locator("input").setInputFiles(paths);
  const time = await page.evaluate(
    async ([url, text]) => {
      /** @type {typeof import("../www/js/stagelab.js")} */
      const { open } = await import(url);
      await open("format = 1");
      const chosen = [...(document.querySelector("input")?.files ?? [])];
      const start = performance.now();
      const lab = await open(text, {
        files: Object.fromEntries(chosen.map((file) => [file.name, file])),
      });
      if (!(await lab.run()).ok) throw new Error("The job has failed.");
      return performance.now() - start;
    },
    ["/site/stagelab.js", readFileSync(scenario, "utf8")],
  );
  await page.close();
  return time;
}

/** From the click to the last view. @param {string[]} paths */
async function throughThePage(paths) {
  const { page, run } = await opened(paths);
  const { time } = await run(toTheEnd);
  await page.close();
  return time;
}

/** @param {string[]} paths */
function throughTheCommand([scenario]) {
  const start = performance.now();
  execFileSync(COMMAND, ["run", scenario]);
  return performance.now() - start;
}

export async function interfaces() {
  const paths = await jobFiles("job");
  /** @type {Record<string, number>[]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++)
    runs.push({
      "The JS API, given the files' bytes": (await runJob("job", ["stagelab"], 1))[0]["The job"],
      [ON_DISK]: await fromDisk(paths),
      "The page": await throughThePage(paths),
      "The command line": throughTheCommand(paths),
    });
  const times = medians(runs);
  const [inMemory] = Object.values(times);
  print(
    ["The job through", "ms", "÷ API with bytes", "÷ API with files"],
    Object.entries(times).map(([name, time]) => [
      name,
      time,
      ratio(time, inMemory),
      ratio(time, times[ON_DISK]),
    ]),
  );
  console.log(String(execFileSync(join(root, "target/release/examples/history"), paths)));
}
