//! Goals that the tables meet as they are. A lesson's author picks from them in place of writing
//! `expect` steps, and so does whoever adds a check.
//!
//! ```toml
//! { text = "The active table of ORDERS has 3 rows", expect = "ORDERS.active", count = 3 }
//! ```

use super::Lab;
use crate::data::{RESERVED, RecordMode};
use crate::engine::Warehouse;
use crate::engine::report::Query;
use crate::files::{TextTable, write_inline};
use crate::message;
use crate::message::Message;
use crate::model::{Node, TableKind, TableName};
use crate::scenario::{Verb, table_words};

/// A goal lists the rows of a table that has at most so many.
const LISTED_ROWS: usize = 20;

impl Lab {
    pub(super) fn goal_offers(&self) -> Vec<Node> {
        let warehouse = self.warehouse();
        let model = warehouse.model();
        let mut offers = Vec::new();
        for owner in model.objects.keys().chain(model.providers.keys()).chain(model.dtps.keys()) {
            offer_totals(warehouse, owner, &mut offers);
            for kind in TableKind::WITHOUT_STAGES {
                if kind.stages_rows() || kind == TableKind::SourceRows {
                    offer_rows(warehouse, &TableName::new(owner, kind), &mut offers);
                }
            }
        }
        offers
    }
}

/// The goal's text goes into the scenario, where its author can change it.
fn goal(text: Message, table: &TableName, key: &str, value: Node) -> Node {
    Node::table([
        ("text", text.in_english().into()),
        (Verb::Expect.keyword(), table.to_string().into()),
        (key, value),
    ])
}

/// A goal for the total of each key figure in a report on the provider.
fn offer_totals(warehouse: &Warehouse, provider: &str, offers: &mut Vec<Node>) {
    let fields = warehouse.provider_fields(provider).unwrap_or_default();
    let is_figure = |&column: &usize| fields[column].kind.is_key_figure();
    let figures: Vec<usize> = (0..fields.len()).filter(is_figure).collect();
    if figures.is_empty() {
        return;
    }
    let Ok(report) = warehouse.report(&Query::of(provider, figures)) else { return };

    let name = TableName::new(provider, TableKind::Report);
    for total in &report.totals {
        // A key figure in several currencies or units has no one total.
        let field = &total.field;
        if report.totals.iter().filter(|other| other.field == *field).count() == 1 {
            let text = message!(GoalOfTotal { provider, total: &total.value, field });
            let value = Node::table([(field, total.value.as_str().into())]);
            offers.push(goal(text, &name, "total", value));
        }
    }
}

/// A goal for the number of a table's rows, and for a short table one for the rows themselves.
fn offer_rows(warehouse: &Warehouse, name: &TableName, offers: &mut Vec<Node>) {
    let Ok(table) = warehouse.open_table(name) else { return };
    let title = table_words(name);
    let text = message!(GoalOfRowCount { table: &title, rows: table.count });
    offers.push(goal(text, name, "count", table.count.into()));

    // Inline rows cannot spell a line break.
    let cells = table.text(0, LISTED_ROWS);
    let has_line_break = cells.rows.iter().flatten().any(|cell| cell.contains(['\n', '\r']));
    if (1..=LISTED_ROWS).contains(&table.count) && !has_line_break {
        let lines = without_technical_columns(&cells);
        let fields = lines[0].iter().filter(|field| *field != RecordMode::FIELD);
        let text = message!(GoalOfRows { table: title, fields });
        offers.push(goal(text, name, "rows", write_inline(&lines).into()));
    }
}

/// The header and the rows. Request and package numbers depend on the route that a learner takes.
fn without_technical_columns(table: &TextTable) -> Vec<Vec<String>> {
    let is_kept = |&column: &usize| !RESERVED.contains(&table.columns[column].as_str());
    let kept: Vec<usize> = (0..table.columns.len()).filter(is_kept).collect();
    let lines = std::iter::once(&table.columns).chain(&table.rows);
    lines.map(|line| kept.iter().map(|&column| line[column].clone()).collect()).collect()
}
