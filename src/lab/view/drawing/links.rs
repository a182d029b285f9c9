//! What the edges of the flow connect, and what travels along them in the present beat.

use crate::data::words::count;
use crate::engine::Phase;
use crate::lab::view::{ObjectView, RequestType, View};
use crate::model::{TableKind, TableName};

const TRAVELLING_PACKAGES: usize = 4;

pub struct Link {
    /// A card, or one of its tables.
    pub from: String,
    pub to: String,
    /// `edge`, alone or followed by `active`, `dashed` or `failing`.
    pub class: &'static str,
    pub label: Option<String>,
    pub tokens: Vec<String>,
}

fn link(from: impl ToString, to: impl ToString, class: &'static str) -> Link {
    Link { from: from.to_string(), to: to.to_string(), class, label: None, tokens: Vec::new() }
}

impl View {
    pub fn links(&self) -> Vec<Link> {
        let first_table = |object: &str| {
            self.object(object).map(|card| card.tables[0].name.to_string()).unwrap_or_default()
        };
        let class = |is_active: bool| if is_active { "edge active" } else { "edge" };
        let mut links = Vec::new();
        for dtp in &self.dtps {
            let beat =
                self.beat().filter(|beat| beat.subject == dtp.name && beat.request.is_some());
            let during = |phase: Phase| beat.filter(|beat| beat.phase == phase);
            let from_stack = beat.is_some()
                && dtp.run.as_ref().is_some_and(|run| run.request.kind == RequestType::ErrorDtp);
            let request = during(Phase::Read).and_then(|beat| beat.request).filter(|_| !from_stack);
            let tokens = request.iter().map(|id| format!("request {id}")).collect();
            links.push(Link {
                tokens,
                ..link(&dtp.reads, &dtp.name, class(beat.is_some() && !from_stack))
            });
            let packages =
                during(Phase::Write).map_or(0, |beat| beat.packages.min(TRAVELLING_PACKAGES));
            let tokens = (1..=packages).map(|number| format!("pk {number}")).collect();
            links.push(Link {
                tokens,
                ..link(&dtp.name, first_table(&dtp.target), class(beat.is_some()))
            });
            links.extend(dtp.lookups.iter().map(|store| link(store, &dtp.name, "edge dashed")));
            links.extend(dtp.stack.iter().map(|stack| match stack.count {
                0 => link(&dtp.name, &stack.name, "edge dashed"),
                rows => Link {
                    label: Some(count(rows, "record")),
                    ..link(&dtp.name, &stack.name, "edge failing")
                },
            }));
        }
        let extraction = |source: &ObjectView| {
            let table = &source.extractor.as_ref()?.table;
            let is_active = self.beat().is_some_and(|beat| beat.subject == *table);
            Some(link(
                TableName::new(table, TableKind::SourceRows),
                first_table(&source.name),
                class(is_active),
            ))
        };
        links.extend(self.objects.iter().filter_map(|source| extraction(source)));
        for provider in &self.providers {
            links.extend(provider.stores.iter().map(|store| link(store, &provider.name, "edge")));
        }
        links
    }
}
