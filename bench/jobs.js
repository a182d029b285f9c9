// The benchmark's data and scenarios. Everything comes from a seed, so every engine gets the same
// bytes.

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type Its type in Stagelab.
 * @property {string} sql Its fastest exact type in SQL.
 * @property {(key: number, random: Random) => string} value
 * @property {string} [options]
 * @typedef {(below: number) => number} Random
 * @typedef {object} Shape
 * @property {Field[]} key
 * @property {Field[]} data
 * @property {number} rows In the first load. The second has a quarter as many.
 * @property {(row: number, random: Random) => number} [pick] The key of each row of the first load.
 * @property {boolean} [sums] The key figures are added to the active ones, and no row deletes.
 * @property {boolean} [holds] The quantity arrives as the text TYPED. A bad one holds back the rest
 * of its order.
 */

/** @param {number} seed @returns {Random} */
export function generator(seed) {
  return (below) => {
    seed = (seed + 0x9e3779b9) | 0;
    const mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((more ^ (more >>> 15)) >>> 0) % below;
  };
}

/** @param {number} number @param {number} digits */
export const padded = (number, digits) => String(number).padStart(digits, "0");

/** @param {string} name @param {string} type @param {Field["value"]} value @returns {Field} */
export const text = (name, type, value) => ({ name, type, sql: "VARCHAR", value });

/** @type {Shape} */
export const SALES = {
  rows: 1_000_000,
  key: [
    text("VBELN", "CHAR(10)", (key) => padded(1_000_000 + (key >> 2), 10)),
    {
      name: "POSNR",
      type: "NUMC(6)",
      sql: "INTEGER",
      value: (key) => padded(10 * ((key & 3) + 1), 6),
    },
  ],
  data: [
    text("KUNNR", "CHAR(10)", (_, random) => padded(100_000 + random(20_000), 10)),
    text("MATNR", "CHAR(18)", (_, random) => `MAT-${padded(random(5000), 6)}`),
    text("WERKS", "CHAR(4)", (_, random) => String(1000 + 10 * random(20))),
    text("VKORG", "CHAR(4)", (_, random) => String(1000 * (1 + random(8)))),
    {
      name: "ERDAT",
      type: "DATS",
      sql: "INTEGER",
      value: (_, random) => `2026${padded(1 + random(12), 2)}${padded(1 + random(28), 2)}`,
    },
    text("STATUS", "CHAR(1)", (_, random) => "ABC"[random(3)]),
    text("WAERK", "CUKY", () => "EUR"),
    {
      name: "KWMENG",
      type: "QUAN(15,3)",
      sql: "DECIMAL(15,3)",
      value: (_, random) => `${1 + random(500)}.000`,
    },
    {
      name: "NETWR",
      type: "CURR(15,2)",
      sql: "DECIMAL(15,2)",
      options: ', currency = "WAERK"',
      value: (_, random) => `${random(50_000)}.${padded(random(100), 2)}`,
    },
  ],
};

export const CUBE = ["MATNR", "WERKS", "VKORG", "WAERK"];

/** @param {Field[]} fields */
export const names = (fields) => fields.map((field) => field.name);

/** The fields of a file, the record mode aside. @param {Shape} shape */
export function delivered({ data, holds }) {
  /** @param {Field} field */
  const typed = ({ value }) =>
    text("TYPED", "CHAR(12)", (key, random) =>
      random(100) ? value(key, random) : `${random(50)}O`,
    );
  return data.map((field) => (holds && field.name === "KWMENG" ? typed(field) : field));
}

/** @param {Shape} shape */
export const header = (shape) => [...names(shape.key), "RECORDMODE", ...names(delivered(shape))];

/**
 * @param {Shape} shape
 * @param {number} count
 * @param {(row: number, random: Random) => [number, string]} pick
 * @param {number} seed
 */
function csv(shape, count, pick, seed) {
  const random = generator(seed);
  const encoder = new TextEncoder();
  const data = delivered(shape);
  const parts = [encoder.encode(header(shape).join() + "\n")];
  for (let start = 0; start < count; start += 5000) {
    let lines = "";
    for (let row = start; row < Math.min(count, start + 5000); row++) {
      const [key, mode] = pick(row, random);
      const cells = (/** @type {Field[]} */ fields) =>
        fields.map((field) => field.value(key, random)).join();
      lines += `${cells(shape.key)},${mode},${cells(data)}\n`;
    }
    parts.push(encoder.encode(lines));
  }
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/** @param {Shape} shape */
export const firstLoad = (shape) =>
  csv(shape, shape.rows, (row, random) => [shape.pick?.(row, random) ?? row, ""], 1);

/**
 * 60% changes to random keys, 30% new keys, 10% deletions.
 * @param {Shape} shape
 * @param {number} count
 */
export function laterLoad(shape, count, seed = 2) {
  let fresh = shape.rows;
  return csv(
    shape,
    count,
    (_, random) => {
      const kind = random(10);
      return kind < 3 ? [fresh++, ""] : [random(shape.rows), kind === 3 && !shape.sums ? "D" : ""];
    },
    seed,
  );
}

/** @param {Shape} shape */
export function model(shape) {
  const { key, data, sums, holds } = shape;
  const fields = new Map(
    [...key, ...data, ...delivered(shape)].map((field) => [field.name, field]),
  );
  const rules = [
    ...(sums ? ['KWMENG.aggregation = "sum"', 'NETWR.aggregation = "sum"'] : []),
    ...(holds ? ['KWMENG.from = "TYPED"'] : []),
  ];
  const errors = holds
    ? ', semantic_group = ["VBELN"], errors = "request-green", max_errors = 10000'
    : "";
  return `format = 1
title = "Benchmark"
${[...fields].map(([name, field]) => `field.${name} = { type = "${field.type}"${field.options ?? ""} }`).join("\n")}
datasource.SALES.fields = ${JSON.stringify(header(shape))}
dso.ORDERS = { key = ${JSON.stringify(names(key))}, data = ${JSON.stringify(names(data))}, package_size = 50000, processes = 4 }
cube.CUBE.fields = ${JSON.stringify([...CUBE, "KWMENG", "NETWR"])}
${rules.length ? `transformation.T_ORDERS = { source = "SALES", target = "ORDERS", rules = { ${rules} } }` : ""}
dtp.TO_ORDERS = { source = "SALES", target = "ORDERS"${errors} }
dtp.TO_CUBE = { source = "ORDERS", target = "CUBE" }
`;
}

/** @param {string[]} steps */
export const steps = (...steps) => steps.map((step) => `[[step]]\n${step}\n`).join("");

/** The steps that take one file to the active table. @param {string} file */
export const activation = (file) => [
  `load = "SALES"\nfile = "${file}"`,
  'run = "TO_ORDERS"',
  'activate = "ORDERS"',
];

/** Each file goes all the way to the cube. @param {Shape} shape */
export const scenario = (shape, files = ["first.csv", "later.csv"]) =>
  model(shape) + steps(...files.flatMap((file) => [...activation(file), 'run = "TO_CUBE"']));
