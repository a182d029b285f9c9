//! A random flow from a DataSource through a standard DSO to a cube, and random steps on it.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use stagelab::files::MemoryFiles;
use stagelab::lab::{Lab, StepReport};
use stagelab::model::{TableKind, TableName};
use stagelab::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub key: char,
    pub colour: char,
    /// `None` is typed as something that is no number.
    pub typed: Option<i64>,
    pub value: i64,
    pub mode: &'static str,
}

#[derive(Clone, Debug)]
pub enum Move {
    Load(Vec<Row>),
    Run,
    Activate {
        condense: bool,
    },
    Correct(i64),
    RunErrors,
    /// Sets the oldest red request green.
    Release,
    RunCube,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Of QTY and of VALUE. VALUE may also have no transformation.
    pub aggregations: [&'static str; 2],
    pub writes_colour: bool,
    pub package_size: usize,
    pub activation_size: usize,
    pub grouped: bool,
    pub errors: &'static str,
    pub max_errors: usize,
    /// A key that the DTP's filter keeps out.
    pub excluded: char,
    pub moves: Vec<Move>,
}

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let modes = select(vec!["", "", "", "", "N", "X", "A", "D", "R"]);
    let row = (
        select(vec!['D', 'A', 'C', 'B', 'E']),
        select(vec!['P', 'Q']),
        prop::option::weighted(0.9, -3..9i64),
        -300..300i64,
        modes,
    );
    prop::collection::vec(
        row.prop_map(|(key, colour, typed, value, mode)| Row { key, colour, typed, value, mode }),
        0..8,
    )
}

pub fn cases() -> impl Strategy<Value = Case> {
    let extra = prop_oneof![
        rows().prop_map(Move::Load),
        (0..9i64).prop_map(Move::Correct),
        Just(Move::RunErrors),
        Just(Move::Release),
        any::<bool>().prop_map(|condense| Move::Activate { condense }),
        Just(Move::RunCube),
    ];
    let round = (rows(), prop::collection::vec(extra, 0..5))
        .prop_map(|(rows, extra)| [vec![Move::Load(rows), Move::Run], extra].concat());
    let aggregations = [
        select(vec!["overwrite", "sum", "min", "max"]),
        select(vec!["overwrite", "sum", "sum", "none"]),
    ];
    let errors = select(vec!["stop", "off", "request-red", "request-green", "request-green"]);
    (
        aggregations,
        any::<bool>(),
        1..6usize,
        1..4usize,
        any::<bool>(),
        errors,
        0..4usize,
        select(vec!['E', 'Z']),
        prop::collection::vec(round, 1..6),
    )
        .prop_map(
            |(
                aggregations,
                writes_colour,
                package_size,
                activation_size,
                grouped,
                errors,
                max_errors,
                excluded,
                rounds,
            )| Case {
                aggregations,
                writes_colour,
                package_size,
                activation_size,
                grouped,
                errors,
                max_errors,
                excluded,
                moves: rounds.concat(),
            },
        )
}

impl Case {
    fn model(&self) -> String {
        let Case {
            aggregations: [qty, value],
            package_size,
            activation_size,
            errors,
            max_errors,
            excluded,
            ..
        } = self;
        let value = if *value == "none" {
            "\"none\"".into()
        } else {
            format!("{{ aggregation = \"{value}\" }}")
        };
        let colour = if self.writes_colour { "{}" } else { "\"none\"" };
        let group = if self.grouped { "\"KEY\"" } else { "" };
        format!(
            r#"format = 1
field = {{ KEY = "CHAR(1)", COLOUR = "CHAR(1)", TYPED = "CHAR(3)", QTY = "INT", VALUE = "INT" }}
datasource.IN.fields = ["KEY", "COLOUR", "TYPED", "VALUE", "RECORDMODE"]
dso.STORE = {{ key = ["KEY"], data = ["COLOUR", "QTY", "VALUE"], package_size = {activation_size} }}
cube.CUBE.fields = ["COLOUR", "QTY", "VALUE"]
cube.FULL.fields = ["COLOUR", "QTY", "VALUE"]
transformation.T.source = "IN"
transformation.T.target = "STORE"
transformation.T.rules.COLOUR = {colour}
transformation.T.rules.QTY = {{ from = "TYPED", aggregation = "{qty}" }}
transformation.T.rules.VALUE = {value}
dtp.TO_STORE.source = "IN"
dtp.TO_STORE.target = "STORE"
dtp.TO_STORE.package_size = {package_size}
dtp.TO_STORE.semantic_group = [{group}]
dtp.TO_STORE.errors = "{errors}"
dtp.TO_STORE.max_errors = {max_errors}
dtp.TO_STORE.filter.KEY.not = "{excluded}"
dtp.TO_CUBE = {{ source = "STORE", target = "CUBE", package_size = 2 }}
dtp.TO_FULL = {{ source = "STORE", target = "FULL", mode = "full" }}
"#
        )
    }

    pub fn start(&self) -> Run {
        Run::new(&self.model())
    }

    pub fn play(&self) -> Run {
        let mut run = self.start();
        run.make_all(&self.moves);
        run
    }
}

/// A lab whose scenario grows a step at a time.
pub struct Run(pub Lab);

impl Run {
    pub fn new(text: &str) -> Run {
        Run(Lab::new(Scenario::parse(text, &[]).unwrap(), Rc::new(MemoryFiles::default())))
    }

    pub fn step(&mut self, step: &str) -> StepReport {
        self.0.replace(
            Scenario::parse(&format!("{}[[step]]\n{step}\n", self.0.scenario().text), &[]).unwrap(),
        );
        self.0.step().unwrap().unwrap().clone()
    }

    pub fn make_all(&mut self, moves: &[Move]) {
        for next in moves {
            self.make(next);
        }
    }

    pub fn make(&mut self, next: &Move) {
        let step = match next {
            Move::Load(rows) => {
                let line = |row: &Row| {
                    format!(
                        "{} | {} | {} | {} | {}\n",
                        row.key,
                        row.colour,
                        typed(row),
                        row.value,
                        row.mode
                    )
                };
                format!(
                    "load = 'IN'\nrows = '''\nKEY | COLOUR | TYPED | VALUE | RECORDMODE\n{}'''",
                    rows.iter().map(line).collect::<String>()
                )
            }
            Move::Run => "run = 'TO_STORE'".into(),
            Move::Activate { condense } => format!("activate = 'STORE'\ncondense = {condense}"),
            Move::Correct(value) => {
                format!("correct = 'TO_STORE'\nwhere.TYPED = 'x'\nset.TYPED = '{value}'")
            }
            Move::RunErrors => "run_error_dtp = 'TO_STORE'".into(),
            Move::Release => match self.0.warehouse().not_green_in("STORE").next() {
                Some(red) => format!("set_status = '{}'\nto = 'green'", red.id),
                None => return,
            },
            Move::RunCube => "run = 'TO_CUBE'".into(),
        };
        self.step(&step);
    }

    /// Some columns of a table, a line of text for each row.
    pub fn lines(&self, table: &str, columns: &str) -> Vec<String> {
        let table = self.0.warehouse().table(table).unwrap();
        let columns: Vec<usize> =
            columns.split(' ').map(|name| table.column(name).unwrap()).collect();
        let line = |row: &Vec<String>| {
            columns.iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join(" ")
        };
        table.text(0, usize::MAX).rows.iter().map(line).collect()
    }

    /// Every table whose kind passes the test.
    pub fn snapshot(&self, test: impl Fn(TableKind) -> bool) -> Vec<(TableName, Vec<Vec<String>>)> {
        let warehouse = self.0.warehouse();
        let mut tables = Vec::new();
        for name in warehouse.table_names().into_iter().filter(|name| test(name.kind)) {
            let rows = warehouse.open_table(&name).unwrap().text(0, usize::MAX).rows;
            tables.push((name, rows));
        }
        tables
    }
}

pub fn typed(row: &Row) -> String {
    row.typed.map_or("x".into(), |number| number.to_string())
}
