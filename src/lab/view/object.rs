//! The card of a store or a virtual provider.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Lanes, RequestLine, TableView, facts};
use crate::data::Field;
use crate::data::words::{count, list};
use crate::engine::report::{Query, Total};
use crate::engine::{Request, RequestState, Status, Warehouse};
use crate::lab::Lab;
use crate::model::{
    DeltaProcess, Model, Object, ObjectKind, ProviderKind, Role, TableKind, TableName, UpdateMode,
    VirtualProvider,
};

/// A card lists this many of its newest requests.
const LISTED_REQUESTS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldView {
    pub name: String,
    pub kind: String,
    pub is_key_figure: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectView {
    pub name: String,
    pub kind: ObjectKind,
    /// The settings that are worth a glance.
    pub traits: Vec<String>,
    /// Questions about this kind of store, with their answers.
    pub facts: Vec<(String, String)>,
    pub fields: Vec<FieldView>,
    /// What a query can use.
    pub offered: Vec<FieldView>,
    /// The fields by which a rule can read it.
    pub key: Vec<String>,
    pub is_dated: bool,
    pub extractor: Option<ExtractorView>,
    pub carries_mode: bool,
    pub tables: Vec<Rc<TableView>>,
    /// Oldest first.
    pub requests: Vec<RequestLine>,
    /// The packages of an activation in the present step.
    pub lanes: Option<Lanes>,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProviderView {
    pub name: String,
    pub kind: ProviderKind,
    pub stores: Vec<String>,
    /// The union and each join, in words.
    pub recipe: Vec<String>,
    pub fields: Vec<FieldView>,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExtractorView {
    pub table: String,
    pub has_delta: bool,
    pub has_collective_job: bool,
    pub has_setup_tables: bool,
    /// How each stands, in words.
    pub subscribers: Vec<String>,
}

/// The grand totals that a query would show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub totals: Vec<Total>,
    pub notes: Vec<String>,
}

impl FieldView {
    pub(super) fn all<'a>(fields: impl IntoIterator<Item = &'a Rc<Field>>) -> Vec<FieldView> {
        let view = |field: &Rc<Field>| FieldView {
            name: field.name.clone(),
            kind: field.kind.to_string(),
            is_key_figure: field.kind.is_key_figure(),
        };
        fields.into_iter().filter(|field| !field.is_record_mode()).map(view).collect()
    }
}

impl Summary {
    pub(super) fn of(warehouse: &Warehouse, provider: &str) -> Summary {
        let Some(fields) = warehouse.provider_fields(provider) else { return Summary::default() };
        let columns =
            (0..fields.len()).filter(|&column| fields[column].kind.is_key_figure()).collect();
        match warehouse.report(&Query::of(provider, columns)) {
            Ok(report) => Summary {
                totals: report.totals,
                notes: report.notes.iter().map(ToString::to_string).collect(),
            },
            Err(refusal) => {
                Summary { totals: Vec::new(), notes: vec![refusal.message.to_string()] }
            }
        }
    }
}

impl ObjectView {
    /// Whether a DTP that is left at its defaults can read it by delta.
    pub fn gives_delta(&self) -> bool {
        !matches!(self.kind.role(), Role::Direct | Role::Master)
            && self.extractor.as_ref().is_none_or(|extractor| extractor.has_delta)
    }

    pub(super) fn of(lab: &Lab, object: &Object, mut summary: Summary) -> ObjectView {
        let (warehouse, name, kind) = (lab.warehouse(), &object.name, object.kind);
        let mut tables: Vec<(TableKind, Option<&str>)> =
            kind.tables().map(|table| (table, None)).collect();
        if kind == ObjectKind::Attributes {
            tables.swap(0, 1);
        }
        if let Some(own) = &object.extractor {
            let waiting = match own.update_mode {
                UpdateMode::Direct => (own.process == DeltaProcess::Slt).then_some("logging table"),
                UpdateMode::Queued => Some("extraction queue"),
                UpdateMode::Unserialized => Some("update table"),
            };
            let uses_psa = warehouse.requests_in(name).next().is_some()
                || warehouse
                    .model()
                    .dtps
                    .values()
                    .any(|dtp| dtp.source.name == *name && !dtp.from_queue);
            let shown = [
                (waiting.is_some(), (TableKind::Pending, waiting)),
                (true, (TableKind::DeltaQueue, None)),
                (own.setup_tables, (TableKind::Setup, None)),
                (uses_psa, (TableKind::Psa, None)),
            ];
            tables = shown.into_iter().filter(|table| table.0).map(|table| table.1).collect();
        }
        let table = |(table, title): (TableKind, Option<&str>)| {
            let view = TableView::of(lab, &TableName::new(name, table)).ok()?;
            Some(Rc::new(TableView {
                title: title.map_or(view.title.clone(), String::from),
                ..view
            }))
        };
        let queue = warehouse.queue(name);
        let open_rows = |subscriber: &String| {
            queue
                .open_for(subscriber)
                .into_iter()
                .flat_map(|units| &queue.units[units])
                .map(|unit| unit.rows.len())
                .sum()
        };
        let rate = warehouse.agenda().rates.get(name).map(|rate| {
            format!("a posting every {}", crate::data::duration::format(rate.interval))
        });
        let stored = warehouse
            .requests_in(name)
            .rev()
            .filter(|request| request.state != RequestState::Purged);
        let mut requests: Vec<_> = stored
            .take(LISTED_REQUESTS)
            .map(|request| RequestLine::of(warehouse, request))
            .collect();
        requests.reverse();
        let mut recent = warehouse.requests().iter().rev().take(LISTED_REQUESTS);
        let still_waits = |request: &&Request| {
            request.status == Status::Red
                && request
                    .sources
                    .iter()
                    .all(|&id| warehouse.request(id).state == RequestState::Loaded)
        };
        let failed = recent
            .find(|request| request.is_activation() && request.object == *name)
            .filter(still_waits);
        summary.notes.splice(
            ..0,
            failed
                .map(|request| format!("Activation {} was red, and changed nothing.", request.id)),
        );
        let at_work = lab
            .played
            .last()
            .and_then(|played| played.beats.last()?.request)
            .map(|id| warehouse.request(id));
        ObjectView {
            name: name.clone(),
            kind,
            traits: facts::traits(object).into_iter().chain(rate).collect(),
            extractor: object.extractor.as_ref().map(|own| ExtractorView {
                table: own.table.name.clone(),
                has_delta: own.process != DeltaProcess::Full,
                has_collective_job: own.update_mode != UpdateMode::Direct,
                has_setup_tables: own.setup_tables,
                subscribers: queue
                    .at
                    .subscriptions
                    .keys()
                    .filter(|name| queue.subscription(name).is_some())
                    .map(|name| match open_rows(name) {
                        0 if own.safety.is_some() => {
                            format!("{name} reads by timestamp when it runs")
                        }
                        0 => format!("{name} is up to date"),
                        rows => format!("{name} has {} to fetch", count(rows, "row")),
                    })
                    .collect(),
            }),
            facts: facts::of(object),
            fields: FieldView::all(&object.fields),
            offered: FieldView::all(warehouse.provider_fields(name).unwrap_or_default()),
            key: object.fields[..object.identity_width()]
                .iter()
                .map(|field| field.name.clone())
                .collect(),
            is_dated: object.is_dated(),
            carries_mode: object.carries_mode(),
            tables: tables.into_iter().filter_map(table).collect(),
            requests,
            lanes: at_work
                .filter(|request| request.is_activation() && request.object == *name)
                .and_then(Lanes::of),
            summary,
        }
    }
}

impl ProviderView {
    pub(super) fn of(model: &Model, provider: &VirtualProvider, summary: Summary) -> ProviderView {
        let parts = list(provider.parts.iter().map(|part| &part.name));
        let union = if provider.parts.len() > 1 {
            format!("Union of {parts}")
        } else {
            format!("Rows of {parts}")
        };
        let joins = provider.joins.iter().map(|join| {
            let on = list(join.on.iter().map(|&(_, right)| &join.with.fields[right].name));
            let kind = if join.left_outer { "Left outer" } else { "Inner" };
            let declared = if join.is_one_to_one { ", declared 1:1" } else { "" };
            format!("{kind} join with {} on {on}{declared}", join.with.name)
        });
        ProviderView {
            name: provider.name.clone(),
            kind: provider.kind,
            stores: provider.stores().map(|store| store.name.clone()).collect(),
            recipe: std::iter::once(union).chain(joins).collect(),
            fields: FieldView::all(&model.offers[&provider.name].fields),
            summary,
        }
    }
}
