// The page as a user has it, with a stopwatch in the tab.

import { browser, server } from "./harness.js";

/** Runs in the page. It looks by style selectors only, which takes no time worth counting. */
function stopwatch() {
  /** @type {PerformanceEntry[]} */
  const tasks = [];
  let started = 0;
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  /** The frame after the present one has been drawn. */
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const tools = {
    /** @param {string} selector */
    find: (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
    /** @param {() => unknown} holds */
    until: (holds) =>
      new Promise((resolve, reject) => {
        const check = () => holds() && (observer.disconnect(), resolve(null));
        const observer = new MutationObserver(check);
        observer.observe(document, {
          childList: true,
          characterData: true,
          attributes: true,
          subtree: true,
        });
        setTimeout(reject, 60_000, new Error(`The page never got to ${holds}`));
        check();
      }),
    async start() {
      await drawn();
      started = performance.now();
    },
    /** The time since the start, and the longest task of the main thread meanwhile. */
    async stop() {
      const time = performance.now() - started;
      await drawn().then(drawn);
      const during = tasks.filter((task) => task.startTime + task.duration > started);
      return { time, stall: Math.max(0, ...during.map((task) => task.duration)) };
    },
    /** @param {() => unknown} work */
    async time(work) {
      await tools.start();
      await work();
      return tools.stop();
    },
    /**
     * Clicks, and waits until the text of an element changes or it appears.
     * @param {string} clicked
     * @param {string} awaited
     */
    answer(clicked, awaited) {
      const before = tools.find(awaited)?.textContent;
      return tools.time(() => {
        tools.find(clicked).click();
        return tools.until(() => tools.find(awaited) && tools.find(awaited).textContent !== before);
      });
    },
  };
  Object.assign(globalThis, { tools });
  return tools;
}

/** @typedef {ReturnType<typeof stopwatch>} Tools */

export async function visit() {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(stopwatch);
  await page.goto(`${server.url}/site/`);
  await page.locator("[data-table]").first().waitFor();
  return {
    page,
    /**
     * Runs a function in the page.
     * @template T
     * @param {(tools: Tools) => Promise<T>} work
     * @returns {Promise<T>}
     */
    run: (work) => page.evaluate(`(${work})(tools)`),
    /** @param {string[]} paths */
    choose: (paths) => page.locator("header input[type=file]").setInputFiles(paths),
  };
}

/** The page at the start of a scenario. @param {string[]} paths The scenario and its data files. */
export async function opened(paths) {
  const user = await visit();
  await user.choose(paths);
  await user.page.getByRole("heading", { name: "Benchmark" }).waitFor();
  return user;
}

/** @param {Tools} tools */
export const toTheEnd = ({ answer }) =>
  answer("[aria-label='Go to the end']", ".timeline li:last-child.done");
