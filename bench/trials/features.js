// Each feature through the JS API.

import { SIZES, featureList, scenarioOf } from "../feature-list.js";
import { fetched, stagelab, timed } from "./timing.js";

/** @param {import("../feature-list.js").Feature} feature @param {number} rows */
async function time(feature, rows) {
  const [{ open }, text, times] = [await stagelab(), scenarioOf(feature), { opening: 0, work: 0 }];
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  for (const [, name] of text.matchAll(/^file = "(.*)"/gm))
    files[name] = await fetched(`${rows}/${name}`);
  const lab = await timed(times, "opening", () => open(text, { files }));
  for (let step = 0; step < (feature.before?.length ?? 0); step++) await lab.step();
  await timed(times, "work", async () => {
    const failed = (await lab.run()).steps.find((step) => !step.ok);
    if (failed) throw new Error(failed.log.join("\n"));
    await feature.call?.(lab);
  });
  await lab.close();
  return times.work + (feature.before ? 0 : times.opening);
}

/**
 * The first of two small runs warms the code up.
 * @param {string[]} names
 * @returns {Promise<import("./timing.js").Measured>}
 */
export async function features(names) {
  /** @type {Record<string, number>} */
  const times = {};
  for (const rows of [SIZES[0], ...SIZES]) {
    const list = featureList(rows);
    for (const name of names) times[`${name} ${rows}`] = await time(list[name], rows);
  }
  return { times, results: [] };
}
