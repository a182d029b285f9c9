//! The trap of a join that is declared 1:1 and is not.

use super::variant::toml;
use super::{Finding, Trap, Variant};
use crate::data::words::list;
use crate::engine::Warehouse;
use crate::engine::report::Query;
use crate::model::{Node, VirtualProvider};

pub fn of_provider(warehouse: &Warehouse, provider: &VirtualProvider) -> Option<Finding> {
    provider.joins.iter().find(|join| join.is_one_to_one)?;
    let figures = (0..provider.fields.len())
        .filter(|&column| provider.fields[column].kind.is_key_figure())
        .collect();
    let stores = warehouse.report(&Query::of(&provider.name, figures)).ok()?.wrongly_joined;
    if stores.is_empty() {
        return None;
    }

    let path = [provider.kind.section().keyword(), &provider.name, "joins"];
    let mut joins = warehouse.model().document.at(&path)?.items().to_vec();
    for (definition, join) in joins.iter_mut().zip(&provider.joins) {
        if stores.contains(&join.with.name) {
            definition.remove("cardinality");
        }
    }
    Some(Finding {
        trap: Trap::WronglyOneToOne,
        title: "A join is declared 1:1, and is not".into(),
        explanation: format!(
            "In the join of {} with {}, a row has several partners. A query trusts the declaration, and adds that row once for each.",
            provider.name,
            list(&stores)
        ),
        subject: provider.name.clone(),
        remedy: "Declare it n:m, so that each row counts once.".into(),
        fix: Variant::Overrides(vec![(path.join("."), toml(&Node::list(joins)))]),
    })
}
