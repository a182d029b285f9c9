// docs/performance.svg: how many times as fast as DuckDB-WASM, each bar with its target.

/** @typedef {{ label: string, ratio: number, target: number }} Bar */

const WIDTH = 720;
const LEFT = 230;
const RIGHT = 50;
const TOP = 52;
const ROW = 26;
/** Each can be read on white and on black. */
const INK = "#7b8591";
const MET = "#2f8fd8";
const MISSED = "#d9772b";

/** The axis doubles with each line. @param {Bar[]} bars */
export function chart(bars) {
  const doublings = Math.ceil(
    Math.log2(Math.max(...bars.flatMap((bar) => [bar.ratio, bar.target]))),
  );
  const x = (/** @type {number} */ ratio) =>
    Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * Math.log2(Math.max(ratio, 1))) / doublings);
  const bottom = TOP + ROW * bars.length;
  const axis = Array.from({ length: doublings + 1 }, (_, at) => 2 ** at).map(
    (ratio) => `<path d="M${x(ratio)} ${TOP - 4}V${bottom}" stroke="${INK}" opacity="0.25"/>
<text x="${x(ratio)}" y="${bottom + 18}" text-anchor="middle">${ratio}x</text>`,
  );
  const rows = bars.map(({ label, ratio, target }, at) => {
    const y = TOP + ROW * at;
    return `<text x="${LEFT - 10}" y="${y + 15}" text-anchor="end">${label}</text>
<rect x="${LEFT}" y="${y + 3}" width="${x(ratio) - LEFT}" height="16" rx="2" fill="${ratio >= target ? MET : MISSED}"/>
<path d="M${x(target)} ${y}v22" stroke="${MISSED}" stroke-width="2.5"/>
<text x="${x(Math.max(ratio, target)) + 7}" y="${y + 15}" font-weight="600">${ratio.toFixed(1)}x</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" width="${WIDTH}" font-family="system-ui, sans-serif" font-size="14" fill="${INK}">
<title>Stagelab's speed against DuckDB-WASM</title>
<text x="${LEFT}" y="26" font-size="16" font-weight="600">Times as fast as DuckDB-WASM</text>
<path d="M${WIDTH - RIGHT - 52} 12v18" stroke="${MISSED}" stroke-width="2.5"/>
<text x="${WIDTH - RIGHT}" y="26" text-anchor="end">Target</text>
${[...axis, ...rows].join("\n")}
</svg>
`;
}
