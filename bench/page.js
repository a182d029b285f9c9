// The page itself: how soon it answers, whether it ever stalls, and whether it keeps the display's
// rate.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder, jobFiles } from "./data.js";
import { RUNS, median, medians } from "./harness.js";
import { SALES, steps } from "./jobs.js";
import { print, ratio } from "./report.js";
import { opened, toTheEnd, visit } from "./visit.js";

/**
 * @typedef {import("./visit.js").Tools} Tools
 * @typedef {{ time: number, stall: number }} Timing
 */

const SIZES = [10_000, 200_000, SALES.rows];

/**
 * What a user does with the job, in this order.
 * @type {Record<string, (tools: Tools) => Promise<Timing>>}
 */
const TOUR = {
  "Run the job": toTheEnd,
  "Tell the story of a cube's cell": ({ answer }) =>
    answer("[data-table='CUBE.f'] tbody td:last-child", ".inspector h2"),
  "Open the whole active table": ({ answer }) =>
    answer("[data-table='ORDERS.active'] .count", "dialog tbody"),
  "Scroll through it in 60 frames": ({ find, time }) =>
    time(async () => {
      const grid = find("dialog .grid");
      for (let frame = 59; frame >= 0; frame--) {
        grid.scrollTop = (grid.scrollHeight * frame) / 60;
        await new Promise(requestAnimationFrame);
      }
    }),
  "Sort it by an amount": ({ answer }) => answer("dialog th:last-child button", "dialog tbody"),
  "Filter it, after a pause of 150 ms for typing": ({ answer }) =>
    answer("dialog .lines .link", "dialog [role=status]"),
};

/** @param {Tools} tools */
async function slowestStepBack({ answer }) {
  const back = ".transport [aria-label=Controls] button:nth-child(2)";
  const timings = [];
  for (let step = 8; step > 0; step--)
    timings.push(await answer(back, `.timeline li:nth-child(${step}):not(.done)`));
  return {
    time: Math.max(...timings.map((timing) => timing.time)),
    stall: Math.max(...timings.map((timing) => timing.stall)),
  };
}

/** @param {string[]} paths */
async function tour(paths) {
  /** @type {Record<string, Timing>} */
  const timings = {};
  let user = await opened(paths);
  /** Work that ends outside the tab. @param {() => Promise<unknown>} work */
  const outside = async (work) => {
    await user.run(({ start }) => start());
    await work();
    return user.run(({ stop }) => stop());
  };
  const download = (/** @type {string} */ selector) =>
    outside(async () => {
      const [started] = await Promise.all([
        user.page.waitForEvent("download"),
        user.page.click(selector),
      ]);
      await started.path();
    });
  for (const [name, work] of Object.entries(TOUR)) timings[name] = await user.run(work);
  timings["Download it as CSV"] = await download("dialog [aria-label='Download as CSV']");
  await user.page.keyboard.press("Escape");
  await user.page.click("header button:has-text('Share')");
  timings["Download the experiment"] = await download("dialog button:has-text('The experiment')");
  await user.page.keyboard.press("Escape");
  timings["The slowest of eight steps back"] = await user.run(slowestStepBack);
  await user.page.close();

  user = await visit();
  timings["Propose a flow for a file"] = await outside(async () => {
    await user.choose([paths[1]]);
    await user.page.waitForSelector("dialog button:enabled:has-text('Build a flow')");
  });
  timings["Build it, run it and save it"] = await outside(async () => {
    await user.page.click("dialog button:has-text('Build a flow')");
    await user.page.waitForSelector(
      ".app:has(.keeping:text-is('Saved')) .timeline li:last-child.done",
    );
  });
  await user.page.close();
  return timings;
}

async function tours() {
  /** @type {Record<string, Timing>[][]} */
  const runs = SIZES.map(() => []);
  for (const [at, rows] of SIZES.entries()) {
    const paths = await jobFiles(rows === SALES.rows ? "job" : String(rows), { ...SALES, rows });
    for (let run = 0; run < RUNS; run++) runs[at].push(await tour(paths));
  }
  print(
    ["ms in the page", ...SIZES.map((rows) => `${rows.toLocaleString("en")} rows`), "Longest task"],
    Object.keys(runs[0][0]).map((name) => {
      const timings = runs.map((repeats) => medians(repeats.map((run) => run[name])));
      return [
        name,
        ...timings.map(({ time }) => time),
        Math.max(...timings.map(({ stall }) => stall)) || "under 50",
      ];
    }),
  );
}

/** Rows go from a DataSource through layers of up to five stores each. @param {number} objects */
function layers(objects) {
  const stores = Array.from({ length: objects - 1 }, (_, at) => at);
  const store = (/** @type {number} */ at) => `dso.S${at} = { key = ["ORDER"], data = ["QTY"] }
dtp.D${at} = { source = "${at < 5 ? "SALES" : `S${at - 5}`}", target = "S${at}" }\n`;
  return `format = 1\ntitle = "Benchmark"\nfield = { ORDER = "CHAR(10)", QTY = "INT" }\ndatasource.SALES.fields = ["ORDER", "QTY"]
${stores.map(store).join("")}
${steps('load = "SALES"\nrows = """\nORDER | QTY\n1 | 10\n2 | 20\n3 | 30\n"""', ...stores.flatMap((at) => [`run = "D${at}"`, `activate = "S${at}"`]))}`;
}

/** @param {Tools} tools */
async function liveliness({ answer, find }) {
  const rate = async (/** @type {number} */ milliseconds) => {
    const start = await new Promise(requestAnimationFrame);
    for (let frames = 1; ; frames++) {
      const passed = (await new Promise(requestAnimationFrame)) - start;
      if (passed > milliseconds) return (1000 * frames) / passed;
    }
  };
  const display = await rate(500);
  const times = [];
  for (let step = 1; step <= 5; step++)
    times.push(
      (await answer(`.timeline li:nth-child(${step}) button`, ".transport .sentence")).time,
    );
  const speed = /** @type {HTMLSelectElement} */ (find("select[aria-label=Speed]"));
  speed.value = "4×";
  speed.dispatchEvent(new Event("change", { bubbles: true }));
  await answer(".transport .toggle", ".transport .sentence");
  return { display, playing: await rate(3000), times };
}

async function models() {
  const rows = [];
  for (const objects of [4, 30]) {
    const path = join(dataFolder, "layers.toml");
    writeFileSync(path, layers(objects));
    /** @type {Record<string, number>[]} */
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      const user = await opened([path]);
      const { times, ...rates } = await user.run(liveliness);
      runs.push({ ...rates, step: median(times) });
      await user.page.close();
    }
    const { display, playing, step } = medians(runs);
    rows.push([
      `${objects} objects`,
      playing,
      ratio(playing, display),
      step,
      ratio(step, 1000 / display),
    ]);
  }
  print(
    [
      "A model of",
      "Frames a second while it plays",
      "÷ at rest",
      "ms for a small step",
      "÷ one frame",
    ],
    rows,
  );
}

export async function page() {
  await tours();
  await models();
}
