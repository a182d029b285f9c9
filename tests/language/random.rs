//! Seeded random input. Nothing may panic, and the two ways to calculate must agree.

use stagelab::language::{
    CodeProblem, Event, FUNCTIONS, Formula, Language, Package, RoutineTexts, Routines, highlight,
    run_program,
};

use crate::programs::programs;
use crate::seeded::{Random, rounds};
use crate::system::{CLOCK, System, field, rows};

const ODD: [&str; 24] = [
    "'",
    "`",
    "|",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ".",
    ",",
    ":",
    "é",
    "'𝄞ß'",
    "\\",
    "\n*",
    "-1",
    "0",
    "2147483647",
    "9999999999999999999999999999999",
    "'0.0000000000000000000000000000001'",
    "''",
    "+",
    "@",
];

const SELECTS: &str = "DATA: t TYPE TABLE OF /bic/aorders00, w LIKE LINE OF t, n TYPE i.
    SELECT * FROM /bic/aorders00 INTO TABLE t UP TO 3 ROWS WHERE \
        item = 10 AND amount > n ORDER BY doc DESCENDING .
    SELECT matnr FROM /bic/pmatnr APPENDING CORRESPONDING FIELDS OF TABLE t FOR ALL ENTRIES IN t \
        WHERE matnr = t-matnr AND objvers = 'A' .
    SELECT SINGLE doc , item FROM /bic/aorders00 INTO ( w-doc , w-item ) WHERE doc IN ( 'A' , \
        w-doc ) AND matnr LIKE 'O%' .
    SELECT MAX( amount ) FROM /bic/aorders00 INTO n WHERE doc = 'A' AND item = n .";

fn check_places(text: &str, problems: &[CodeProblem], language: Language) {
    for problem in problems {
        assert!(
            text.get(problem.detail.span.clone()).is_some()
                && !problem.message.is_empty()
                && !problem.hint.is_empty(),
            "{text}"
        );
    }
    let mut end = 0;
    for (span, _) in highlight(text, language) {
        assert!(
            text[end..span.start].trim().is_empty() && !text[span.clone()].is_empty(),
            "{text}"
        );
        end = span.end;
    }
}

#[test]
fn mutated_programs_are_refused_or_run() {
    let system = System::new();
    let mut random = Random(1);
    let mut ran = 0;
    // An endless loop takes a while to be found, so programs that a mutation easily makes endless
    // stay out.
    let may_not_end =
        |text: &String| ["WHILE", "DO.", "APPEND n"].iter().any(|word| text.contains(word));
    let mut texts: Vec<String> =
        programs().into_iter().map(|(_, text)| text).filter(|text| !may_not_end(text)).collect();
    texts.extend(vec![SELECTS.to_owned(); 10]);
    let all: Vec<&str> = texts.iter().flat_map(|text| text.split_whitespace()).collect();
    for _ in rounds(20_000) {
        let mut words: Vec<&str> = texts[random.below(texts.len())]
            .split([' ', '\n'])
            .filter(|word| !word.is_empty())
            .collect();
        for _ in 0..=random.below(2) {
            let at = random.below(words.len());
            let other_word = random.pick(&words);
            match random.below(6) {
                0 => words[at] = "",
                1 => words[at] = random.pick(&ODD),
                2 => words[at] = random.pick(&all),
                3 => words.insert(at, other_word),
                _ => words[at] = other_word,
            }
        }
        let text = words.join(" ");
        let problems = run_program(&text, &system, &system).err().unwrap_or_default();
        ran += usize::from(problems.is_empty());
        check_places(&text, &problems, Language::Abap);
    }
    assert!(ran > 500, "only {ran} programs ran");
}

#[test]
fn soup_is_refused_or_run() {
    let system = System::new();
    let mut random = Random(2);
    let fields = system.fields("QTY DOC");
    let words: Vec<&str> = SELECTS
        .split_whitespace()
        .chain(ODD)
        .chain(ODD)
        .chain(["QTY", "IF(", "-", "&", "/BIC/"])
        .collect();
    for _ in rounds(10_000) {
        let text: String = (0..random.below(12))
            .flat_map(|_| [random.pick(&words), random.pick(&["", " "])])
            .collect();
        check_places(&text, &system.problems(&text), Language::Abap);
        check_places(
            &text,
            &Formula::compile(&text, &fields, &fields[0], &Default::default())
                .err()
                .unwrap_or_default(),
            Language::Formula,
        );
    }
}

fn any_formula(random: &mut Random, depth: usize) -> String {
    let leaves = [
        "QTY",
        "AMOUNT",
        "DOC",
        "ITEM",
        "0CALDAY",
        "'é x'",
        "''",
        "0",
        "3",
        "-2.5",
        "202602",
        "2147483647",
        ODD[19],
        ODD[20],
    ];
    match random.below(if depth == 0 { 1 } else { 4 }) {
        0 => random.pick(&leaves).into(),
        1 => {
            let operator =
                random.pick(&["+", "-", "*", "/", "**", "MOD", "DIV", "&", "=", "<", "AND", "OR"]);
            format!(
                "({} {operator} {})",
                any_formula(random, depth - 1),
                any_formula(random, depth - 1)
            )
        }
        _ => {
            let function =
                &FUNCTIONS[if random.below(4) == 0 { 0 } else { random.below(FUNCTIONS.len()) }];
            let count = (0..=3).find(|&count| function.takes(count)).unwrap();
            // Take an optional argument as often as not.
            let count = count + usize::from(function.takes(count + 1) && random.below(2) == 0);
            format!(
                "{}({})",
                function.name,
                (0..count).map(|_| any_formula(random, depth - 1)).collect::<Vec<_>>().join(", ")
            )
        }
    }
}

#[test]
fn a_row_gives_the_same_alone_as_in_a_package() {
    let mut random = Random(3);
    let fields = System::new().fields("QTY AMOUNT DOC ITEM 0CALDAY");
    let package = rows(
        &fields,
        "1.5|2|7|3|20260131; 0|0; -999999999999.999|9999999999999.99|é|999|99991231; x|1|A|x|x; \
         1.5|-2|7|1|00010101",
    );
    for _ in rounds(4000) {
        let text = any_formula(&mut random, 3);
        let target = field(
            "T",
            random.pick(&["CHAR(5)", "NUMC(4)", "DATS", "TIMS", "INT", "DEC(31,14)", "DEC(9,2)"]),
        );
        let compile = || Formula::compile(&text, &fields, &target, &Default::default());
        let Ok(together) = compile().map(|formula| formula.evaluate(&package, CLOCK)) else {
            continue;
        };
        let aborted = together.events.iter().find(|event| matches!(event.1, Event::Abort(_)));
        for row in 0..aborted.map_or(package.len(), |event| event.0 as usize) {
            let alone = compile().unwrap().evaluate(&package.slice(row..row + 1), CLOCK);
            assert_eq!(alone.column.get(0), together.column.get(row), "{text}, row {row}");
        }
    }
}

/// One calculation as a formula and in ABAP.
fn calculation(random: &mut Random, depth: usize) -> (String, String) {
    if depth == 0 || random.below(5) == 0 {
        let leaf = random.pick(&[
            "QTY", "QTY", "AMOUNT", "AMOUNT", "COUNT", "ITEM", "0", "3", "100", "0.08", "1.19",
        ]);
        let is_field = leaf.starts_with(char::is_alphabetic);
        return (
            leaf.into(),
            if is_field { format!("SOURCE_FIELDS-{leaf}") } else { format!("'{leaf}'") },
        );
    }
    let [a, b, c] = [(); 3].map(|()| calculation(random, depth - 1));
    match random.pick(&["+", "-", "*", "/", "/", "MOD", "ABS", "NEGATIVE", "TRUNC", "ROUND", "IF"])
    {
        "ABS" => (format!("ABS({})", a.0), format!("abs( {} )", a.1)),
        "TRUNC" => (format!("TRUNC({})", a.0), format!("trunc( {} )", a.1)),
        "ROUND" => (format!("ROUND({}, 1)", a.0), format!("round( val = {} * '1' dec = 1 )", a.1)),
        "NEGATIVE" => (format!("NEGATIVE({})", a.0), format!("( - {} )", a.1)),
        "IF" => (
            format!("IF({} > QTY OR NOT COUNT <> 0, {}, {})", a.0, b.0, c.0),
            format!(
                "COND #( WHEN {} * '1' > SOURCE_FIELDS-qty OR SOURCE_FIELDS-count \
                 = 0 THEN {} ELSE {} )",
                a.1, b.1, c.1
            ),
        ),
        operator => {
            (format!("({} {operator} {})", a.0, b.0), format!("( {} {operator} {} )", a.1, b.1))
        }
    }
}

#[test]
fn column_arithmetic_agrees_with_abap() {
    let system = System::new();
    let mut random = Random(4);
    let fields = system.fields("QTY AMOUNT COUNT ITEM");
    let mut value = |choices: &[&'static str]| random.pick(choices);
    let line = |_| {
        let qty = value(&["0", "3", "-0.005", "1.5", "7.777", "999999999999.999"]);
        let amount = value(&["0", "0.01", "-4.5", "1", "12345678.9"]);
        format!(
            "{qty}|{amount}|{}|{};",
            value(&["0", "-6", "2", "2147483647"]),
            value(&["0", "9", "200"])
        )
    };
    let package = Package {
        rows: rows(&fields, &(0..60).map(line).collect::<String>()),
        records: vec![0; 60],
    };
    let mut compared = 0;
    for _ in rounds(2000) {
        let (formula, abap) = calculation(&mut random, 3);
        // COND rounds its results to the target's type, so it is the same as IF only at the top.
        if formula[1..].contains("IF(") {
            continue;
        }
        let target = field("T", random.pick(&["DEC(15,2)", "DEC(7,0)", "DEC(17,9)"]));
        let abap = format!("RESULT = {abap}.");
        let texts =
            RoutineTexts { fields: vec![(&abap, target.clone())], ..RoutineTexts::default() };
        let routines = Routines::compile(&texts, &fields, &fields, &system).unwrap();
        let by_row = crate::frame::by_record(&routines, &mut routines.state(), &system, &package);
        let by_row: Vec<_> = by_row.results.into_iter().map(Result::ok).collect();
        let by_column = Formula::compile(&formula, &fields, &target, &Default::default())
            .unwrap()
            .evaluate(&package.rows, CLOCK);
        let mut cells: Vec<_> = by_column.column.to_vec().into_iter().map(Some).collect();
        by_column.events.iter().for_each(|(row, _)| cells[*row as usize] = None);
        assert_eq!(cells, by_row, "{formula} into {}", target.kind);
        compared += 1;
    }
    assert!(compared > 1000);
}
