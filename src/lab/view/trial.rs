//! A definition as its form has it now: checked without being applied and, for a transformation,
//! tried on one row.

use serde::{Deserialize, Serialize};

use crate::data::{Column, Rows};
use crate::engine::transfer::Screening;
use crate::engine::{PackageLog, Stages, Warehouse};
use crate::files::TextTable;
use crate::lab::Lab;
use crate::lab::remodelling::FormChange;
use crate::model::{Diagnostic, Dtp, Model, Node, Problems, Value};

/// Places from here on lie in no text. Each stands for one entry of the draft.
const DRAFT_PLACES: usize = 1 << 30;

/// The row to try a DTP's transformation on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub dtp: String,
    /// A row of the source.
    pub position: usize,
    /// Values that the user typed in place of that row's, by source column.
    pub typed: Vec<(usize, String)>,
    pub group: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Each with the keys of its place in the draft, joined by points.
    pub problems: Vec<(String, Diagnostic)>,
    /// What SAP would not compile in the draft, with its place in the same way.
    pub remarks: Vec<(String, Diagnostic)>,
    /// The source's fields, with the sample's values.
    pub source: Vec<(String, String)>,
    /// How many rows the source has to choose from.
    pub choices: usize,
    /// Pairs of a source and a target column, for the chosen rule group.
    pub links: Vec<(usize, usize)>,
    /// The rows that would be written.
    pub result: TextTable,
    /// Why there are none, and what else the run has to say.
    pub notes: Vec<String>,
}

fn number_places(node: &mut Node, path: String, paths: &mut Vec<String>) {
    node.span = Some(DRAFT_PLACES + paths.len()..DRAFT_PLACES + paths.len());
    node.key_span = None;
    paths.push(path.clone());
    let inner = |key: &dyn std::fmt::Display| if path.is_empty() { key.to_string() } else { format!("{path}.{key}") };
    match &mut node.value {
        Value::Table(entries) => entries.iter_mut().for_each(|(key, node)| number_places(node, inner(key), paths)),
        Value::List(items) => {
            items.iter_mut().enumerate().for_each(|(at, node)| number_places(node, inner(&at), paths))
        }
        _ => {}
    }
}

impl Trial {
    /// All that a form shows at its controls.
    pub fn problems_and_remarks(&self) -> Vec<(String, Diagnostic)> {
        [&self.problems[..], &self.remarks[..]].concat()
    }

    pub(super) fn of(lab: &Lab, path: &str, before: &Node, after: &Node, sample: Option<&Sample>) -> Trial {
        let (warehouse, keys) = (lab.warehouse(), path.split('.').collect::<Vec<_>>());
        let (mut document, mut paths, problems) = (warehouse.model().document.clone(), Vec::new(), Problems::default());
        let mut draft = FormChange::new(lab, path, before, after).definition(after);
        number_places(&mut draft, String::new(), &mut paths);
        document.set(&keys, draft);
        let model = Model::read(&document, Some(warehouse.model()), &problems);
        let place = |problem: Diagnostic| {
            let path = problem.span.as_ref().and_then(|span| paths.get(span.start.checked_sub(DRAFT_PLACES)?));
            let mut problem = problem.in_form_words();
            // The form can only fix its own definition.
            if let Some(advice) = &mut problem.form {
                advice.fix.take_if(|fix| keys.get(1) != Some(&fix.definition.as_str()));
            }
            (path.cloned().unwrap_or_default(), problem)
        };
        let remarks = problems.take_remarks().into_iter().map(place).filter(|(path, _)| !path.is_empty()).collect();
        let mut trial =
            Trial { problems: problems.into_vec().into_iter().map(place).collect(), remarks, ..Trial::default() };
        if let Some((sample, dtp)) = sample.and_then(|sample| Some((sample, model.dtps.get(&sample.dtp)?))) {
            let rows = trial.take_sample(warehouse, dtp, sample);
            let rules = dtp
                .transformation
                .groups
                .get(sample.group)
                .into_iter()
                .flatten()
                .filter(|_| !dtp.transformation.is_expert);
            trial.links = rules
                .enumerate()
                .flat_map(|(target, rule)| rule.columns().into_iter().map(move |source| (source, target)))
                .collect();
            if trial.problems.is_empty() {
                trial.run(warehouse, dtp, rows);
            }
        }
        trial
    }

    fn take_sample(&mut self, warehouse: &Warehouse, dtp: &Dtp, sample: &Sample) -> Rows {
        let (source, kind) = (&dtp.source, dtp.source.kind);
        let tables = [kind.active_table(), kind.inbound_table(), Some("odq")].into_iter().flatten();
        let table = tables
            .filter_map(|table| warehouse.table(&format!("{}.{table}", source.name)).ok())
            .find(|table| table.count > 0);
        self.choices = table.as_ref().map_or(0, |table| table.count);
        let mut rows = match table {
            Some(table) => table.rows(sample.position.min(table.count - 1), 1).reshape(&table.own_columns),
            None => Rows::new(vec![Column::constant(0, 1); source.width()], 1),
        };
        for (column, text) in sample.typed.iter().filter(|typed| typed.0 < source.width()) {
            let field = &source.fields[*column];
            rows.columns[*column] = Column::constant(field.parse(text).unwrap_or_else(|_| field.reject(text)), 1);
        }
        self.source = source
            .fields
            .iter()
            .zip(&rows.columns)
            .map(|(field, column)| (field.name.clone(), field.format(column.get(0))))
            .collect();
        rows
    }

    fn run(&mut self, warehouse: &Warehouse, dtp: &std::rc::Rc<Dtp>, rows: Rows) {
        let mut log =
            PackageLog { rows: 1, stages: Some(Stages::new(rows, dtp.target.width())), ..PackageLog::default() };
        let mut screening = Screening::new(warehouse, dtp, None);
        screening.screen(warehouse, 1, &mut log, &[0]);
        self.notes.extend(log.abort.iter().map(|abort| format!("The package is aborted. {abort}")));
        self.notes.extend(log.faults.iter().map(|fault| format!("The record fails. {}", fault.1.message)));
        self.notes.extend((log.skips() > 0).then(|| "The record is skipped.".into()));
        self.notes.extend(screening.pipeline.notes());
        if let Some(rows) = log.stages.as_ref().map(|stages| &stages.written().rows) {
            self.result = TextTable::of(&dtp.target.fields, &rows.slice(0..rows.len().min(100)));
        }
    }
}
