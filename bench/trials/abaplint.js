// The peer for routines: a typical lookup end routine, transpiled to JavaScript by abaplint.
//
// abaplint gets every advantage. Transpiling, filling RESULT_PACKAGE and reading it back are not
// timed. It has no database, so SELECT ... FOR ALL ENTRIES is replaced by a lookup in a JavaScript
// Map, and only building the table of results from it is timed.

import { ABAP, MemoryConsole } from "@abaplint/runtime";
import { Transpiler } from "@abaplint/transpiler";
import { Buffer } from "buffer/index.js";

const DECLARATIONS = `TYPES: BEGIN OF ty_material,
         matnr TYPE c LENGTH 18,
         matkl TYPE c LENGTH 9,
       END OF ty_material.
DATA materials TYPE STANDARD TABLE OF ty_material WITH DEFAULT KEY.
FIELD-SYMBOLS <material> TYPE ty_material.
`;

const SELECT = `IF RESULT_PACKAGE IS NOT INITIAL.
  SELECT matnr matkl FROM /bic/pmatnr INTO TABLE materials
    FOR ALL ENTRIES IN RESULT_PACKAGE
    WHERE matnr = RESULT_PACKAGE-matnr AND objvers = 'A'.
ENDIF.
`;

const LOOKUP = `SORT materials BY matnr.
LOOP AT RESULT_PACKAGE ASSIGNING <result_fields>.
  READ TABLE materials ASSIGNING <material>
    WITH KEY matnr = <result_fields>-matnr BINARY SEARCH.
  IF sy-subrc = 0.
    <result_fields>-matkl = <material>-matkl.
  ENDIF.
  IF <result_fields>-kwmeng > 50.
    <result_fields>-netwr = <result_fields>-netwr - 1.
  ENDIF.
ENDLOOP.
`;

/**
 * The end routine as Stagelab runs it, for a target with VBELN CHAR(10), POSNR NUMC(6), MATNR
 * CHAR(18), MATKL CHAR(9), KWMENG with three decimals and NETWR with two. MATKL is an attribute of
 * MATNR.
 */
export const END_ROUTINE = DECLARATIONS + SELECT + LOOKUP;

const FRAME = `TYPES: BEGIN OF ty_result,
         vbeln TYPE c LENGTH 10,
         posnr TYPE n LENGTH 6,
         matnr TYPE c LENGTH 18,
         matkl TYPE c LENGTH 9,
         kwmeng TYPE p LENGTH 8 DECIMALS 3,
         netwr TYPE p LENGTH 8 DECIMALS 2,
       END OF ty_result.
DATA result_package TYPE STANDARD TABLE OF ty_result WITH DEFAULT KEY.
FIELD-SYMBOLS <result_fields> TYPE ty_result.
`;

/**
 * @typedef {{ VBELN: string, POSNR: string, MATNR: string, KWMENG: string | number, NETWR: string |
 * number }} Item
 * @typedef {{ rows: number, matched: number, cents: number }} Checksum
 *   The rows, those that got a MATKL, and the total of NETWR in hundredths.
 */

/**
 * The routine as a function of its runtime and of a callback, which it calls in place of SELECT and
 * at its end.
 * @returns {Promise<(abap: ABAP, visit: (at: string, items: any, materials: any) => void) =>
 * Promise<void>>}
 */
async function transpile() {
  const contents = `${FRAME}${DECLARATIONS}WRITE 'select'.\n${LOOKUP}WRITE 'end'.`;
  const { objects } = await new Transpiler().runRaw([{ filename: "z.prog.abap", contents }]);
  const code = objects[0].chunk
    .getCode()
    .replace(
      /abap\.statements\.write\(.*'(select|end)'.*\);/g,
      'visit("$1", result_package, materials);',
    );
  return new Function(`return async (abap, visit) => {${code}}`)();
}

/**
 * Runs the routine's logic under abaplint, a package at a time.
 * @param {Item[]} items
 * @param {Map<string, string>} groups MATKL by MATNR
 * @param {number} [packageSize]
 * @returns {Promise<{ milliseconds: number, checksum: Checksum }>}
 */
export async function runAbaplint(items, groups, packageSize = 50_000) {
  Object.assign(globalThis, { Buffer });
  const routine = await transpile();
  const abap = new ABAP({ console: new MemoryConsole() });
  Object.assign(globalThis, { abap });
  const checksum = { rows: 0, matched: 0, cents: 0 };
  let milliseconds = 0;
  for (let first = 0; first < items.length; first += packageSize) {
    const given = items.slice(first, first + packageSize);
    const found = [...new Set(given.map((item) => item.MATNR))]
      .filter((material) => groups.has(material))
      .sort();
    let start = 0;
    await routine(abap, (at, results, materials) => {
      if (at === "select") {
        for (const item of given) {
          const row = results.appendInitial().get();
          for (const [name, value] of Object.entries(item))
            row[name.toLowerCase()]?.set(String(value));
        }
        start = performance.now();
        for (const material of found) {
          const row = materials.appendInitial().get();
          row.matnr.set(material);
          row.matkl.set(groups.get(material));
        }
        return;
      }
      milliseconds += performance.now() - start;
      for (const row of results.array()) {
        checksum.rows += 1;
        checksum.matched += Number(row.get().matkl.get().trim() !== "");
        checksum.cents += Math.round(row.get().netwr.get() * 100);
      }
    });
  }
  return { milliseconds, checksum };
}
