//! A definition as its form has it now: checked without being applied and, for a transformation,
//! tried on one row.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{TableId, TableView, WINDOW_ROWS};
use crate::data::{Column, Rows};
use crate::engine::transfer::Screening;
use crate::engine::{PackageLog, Stages, Warehouse};
use crate::files::TextTable;
use crate::lab::Lab;
use crate::lab::remodelling::FormChange;
use crate::model::{
    AGGREGATIONS, Diagnostic, Dtp, Model, Node, Origin, Problems, Rule, TableKind, TableName,
    Value, name_of,
};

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
    /// The chosen group's rule for each column of the target.
    pub rules: Vec<RuleInForce>,
    /// What the sample becomes. Among several rule groups, it is what the chosen one makes of it.
    pub row: Option<Vec<String>>,
    /// All the rows that would be written, where they are not just that one.
    pub written: Option<Rc<TableView>>,
    /// Why there is no row, and what else the run has to say.
    pub notes: Vec<String>,
}

/// A rule as the engine has it, with all that the draft leaves to defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleInForce {
    /// The source columns that feed it.
    pub sources: Vec<usize>,
    pub is_constant: bool,
    pub converts_alpha: bool,
    /// As the scenario spells it.
    pub aggregation: String,
}

impl RuleInForce {
    fn of(rule: &Rule, is_expert: bool) -> RuleInForce {
        RuleInForce {
            sources: if is_expert { Vec::new() } else { rule.columns() },
            is_constant: matches!(rule.origin, Origin::Constant(_)),
            converts_alpha: matches!(rule.origin, Origin::Direct { alpha: true, .. }),
            aggregation: name_of(AGGREGATIONS, rule.aggregation).into(),
        }
    }
}

fn number_places(node: &mut Node, path: String, paths: &mut Vec<String>) {
    node.span = Some(DRAFT_PLACES + paths.len()..DRAFT_PLACES + paths.len());
    node.key_span = None;
    paths.push(path.clone());
    let inner = |key: &dyn std::fmt::Display| {
        if path.is_empty() { key.to_string() } else { format!("{path}.{key}") }
    };
    match &mut node.value {
        Value::Table(entries) => {
            entries.iter_mut().for_each(|(key, node)| number_places(node, inner(key), paths))
        }
        Value::List(items) => items
            .iter_mut()
            .enumerate()
            .for_each(|(at, node)| number_places(node, inner(&at), paths)),
        _ => {}
    }
}

impl Trial {
    /// All that a form shows at its controls.
    pub fn problems_and_remarks(&self) -> Vec<(String, Diagnostic)> {
        [&self.problems[..], &self.remarks[..]].concat()
    }

    pub fn of(
        lab: &Lab,
        path: &str,
        before: &Node,
        after: &Node,
        sample: Option<&Sample>,
    ) -> Trial {
        let (warehouse, keys) = (lab.warehouse(), path.split('.').collect::<Vec<_>>());
        let (mut document, mut paths, problems) =
            (warehouse.model().document.clone(), Vec::new(), Problems::default());
        let mut draft = FormChange::new(lab, path, before, after).definition(after);
        number_places(&mut draft, String::new(), &mut paths);
        document.set(&keys, draft);
        let model = Model::read(&document, Some(warehouse.model()), &problems);
        let place = |problem: Diagnostic| {
            let path = problem
                .detail
                .span
                .as_ref()
                .and_then(|span| paths.get(span.start.checked_sub(DRAFT_PLACES)?));
            let mut problem = problem.in_form_words();
            // The form can only fix its own definition.
            if let Some(advice) = &mut problem.detail.form {
                advice.fix.take_if(|fix| keys.get(1) != Some(&fix.definition.as_str()));
            }
            (path.cloned().unwrap_or_default(), problem)
        };
        let remarks = problems
            .take_remarks()
            .into_iter()
            .map(place)
            .filter(|(path, _)| !path.is_empty())
            .collect();
        let mut trial = Trial {
            problems: problems.into_vec().into_iter().map(place).collect(),
            remarks,
            ..Trial::default()
        };
        if let Some((sample, dtp)) =
            sample.and_then(|sample| Some((sample, model.dtps.get(&sample.dtp)?)))
        {
            let rows = trial.take_sample(warehouse, dtp, sample);
            let transformation = &dtp.transformation;
            let rules = transformation.groups.get(sample.group).into_iter().flatten();
            trial.rules =
                rules.map(|rule| RuleInForce::of(rule, transformation.is_expert)).collect();
            if trial.problems.is_empty() {
                trial.run(warehouse, dtp, rows, sample.group);
            }
        }
        trial
    }

    /// Pairs of a source column and a target column that it feeds.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rules
            .iter()
            .enumerate()
            .flat_map(|(target, rule)| rule.sources.iter().map(move |&source| (source, target)))
    }

    fn take_sample(&mut self, warehouse: &Warehouse, dtp: &Dtp, sample: &Sample) -> Rows {
        let (source, kind) = (&dtp.source, dtp.source.kind);
        let tables = [kind.active_table(), kind.inbound_table(), Some(TableKind::DeltaQueue)]
            .into_iter()
            .flatten();
        let table = tables
            .filter_map(|table| warehouse.open_table(&TableName::new(&source.name, table)).ok())
            .find(|table| table.count > 0);
        self.choices = table.as_ref().map_or(0, |table| table.count);
        let mut rows = match table {
            Some(table) => {
                table.rows(sample.position.min(table.count - 1), 1).reshape(&table.object_columns)
            }
            None => Rows::new(vec![Column::constant(0, 1); source.width()], 1),
        };
        for (column, text) in sample.typed.iter().filter(|typed| typed.0 < source.width()) {
            let field = &source.fields[*column];
            rows.columns[*column] =
                Column::constant(field.parse(text).unwrap_or_else(|_| field.reject(text)), 1);
        }
        self.source = source
            .fields
            .iter()
            .zip(&rows.columns)
            .map(|(field, column)| (field.name.clone(), field.format(column.get(0))))
            .collect();
        rows
    }

    fn run(&mut self, warehouse: &Warehouse, dtp: &Rc<Dtp>, rows: Rows, group: usize) {
        let mut log = PackageLog {
            rows: 1,
            stages: Some(Stages::new(rows, dtp.target.width())),
            ..PackageLog::default()
        };
        let mut screening = Screening::new(warehouse, dtp, None);
        screening.screen(warehouse, 1, &mut log, &[0]);
        self.notes.extend(log.abort.iter().map(|abort| format!("The package is aborted. {abort}")));
        self.notes.extend(
            log.faults.iter().map(|fault| format!("The record fails. {}", fault.1.message)),
        );
        self.notes.extend((log.skips() > 0).then(|| "The record is skipped.".into()));
        self.notes.extend(screening.pipeline.notes().iter().map(ToString::to_string));
        let Some(stages) = log.stages.filter(|_| !log.dropped && log.faults.is_empty()) else {
            return;
        };
        let text = |rows: &Rows| {
            TextTable::of(&dtp.target.fields, &rows.slice(0..rows.len().min(WINDOW_ROWS)))
        };
        let written = text(&stages.written().rows);
        // Right after the rules there is a row for each group, in their order. The merge and the end routine undo that.
        self.row = match dtp.transformation.groups.len() {
            1 => written.rows.first().cloned(),
            _ => text(&stages.transformed.rows).rows.get(group).cloned(),
        };
        if written.rows != self.row.as_slice() {
            let mut table = TableView::of_text(TableId::TrialResult, written);
            table.columns[dtp.target.mode_column()].idle =
                stages.written().rows.columns[dtp.target.mode_column()].is_all(0);
            self.written = Some(Rc::new(table));
        }
    }
}
