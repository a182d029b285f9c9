//! Reads a MultiProvider, an InfoSet or a CompositeProvider: first its union, and then its joins.

use std::rc::Rc;

use crate::data::{Field, Kind, PROVIDER_FIELD};
use crate::message;
use crate::model::format::{NamesKey, NodeKey, Noun};
use crate::model::keys::provider as keys;
use crate::model::{
    Join, Model, Node, Object, Problems, ProviderKind, Role, Section, VirtualProvider,
};

pub(super) fn read(
    model: &Model,
    kind: ProviderKind,
    name: &str,
    section: &Section,
) -> VirtualProvider {
    let (parts_key, joins_key) = keys_of(kind);
    let names = parts_key.read(section);
    check_part_count(name, names.len(), parts_key, section);
    let find =
        |&(name, node): &(&str, &Node)| find_store(model, kind, name, node, section.problems);
    let parts: Vec<_> = names.iter().filter_map(find).collect();

    let fields = union_fields(kind, &parts);
    let union_width = fields.len();
    let mut provider =
        VirtualProvider { name: name.into(), kind, parts, joins: Vec::new(), fields, union_width };
    check_aggregations(&provider, parts_key, section);

    for node in joins_key.map_or(&[][..], |key| key.items(section)) {
        let title = message!(JoinOfProvider { name });
        if let Some(join) = Section::new(title, node, section.problems) {
            read_join(model, &mut provider, &join);
            join.finish();
        }
    }
    provider
}

/// The keys of its parts and of its joins.
fn keys_of(kind: ProviderKind) -> (&'static NamesKey, Option<&'static NodeKey>) {
    match kind {
        ProviderKind::Multi => (&keys::MULTIPROVIDER_PARTS, None),
        ProviderKind::InfoSet => (&keys::INFOSET_PARTS, Some(&keys::INFOSET_JOINS)),
        ProviderKind::Composite => (&keys::COMPOSITE_PARTS, Some(&keys::COMPOSITE_JOINS)),
    }
}

fn check_part_count(name: &str, count: usize, key: &NamesKey, section: &Section) {
    if (1..=key.most()).contains(&count) {
        return;
    }
    let hint = match key.most() {
        1 => message!(InfoSetHasOnePartHint),
        _ => message!(ProviderHasNoPartsHint),
    };
    let problem = key.fault(section, message!(ProviderCannotHaveParts { name, count }), hint);
    section.problems.push(match count {
        0 => problem
            .form_message(message!(ProviderHasNoStore { name }))
            .form_hint(message!(ProviderHasNoStoreHint)),
        _ => problem
            .form_message(message!(InfoSetHasOneStore))
            .form_hint(message!(InfoSetHasOneStoreHint)),
    });
}

/// A store that this kind of provider can read.
fn find_store(
    model: &Model,
    provider: ProviderKind,
    name: &str,
    node: &Node,
    problems: &Problems,
) -> Option<Rc<Object>> {
    let store = model.find(&model.objects, Noun::Store, name, node, problems)?;
    let hint = if !store.kind.is_provider() {
        message!(PartIsNoStoreHint)
    } else if store.kind.is_advanced() && provider != ProviderKind::Composite {
        message!(PartIsAdvancedHint)
    } else {
        return Some(store.clone());
    };
    let kind = store.kind.indefinite();
    problems.add(
        node,
        message!(ProviderCannotRead { name, kind, provider: provider.label() }),
        hint,
    );
    None
}

fn union_fields(kind: ProviderKind, parts: &[Rc<Object>]) -> Vec<Rc<Field>> {
    let mut fields = Vec::new();
    if kind == ProviderKind::Multi || parts.len() > 1 {
        fields.push(Field::plain(PROVIDER_FIELD, Kind::Char(60)));
    }
    for field in parts.iter().flat_map(|part| part.own_fields()) {
        match fields.iter().position(|known| known.name == field.name) {
            None => fields.push(field.clone()),
            // A key figure that keeps its minimum or maximum in one part does so in the union.
            Some(column) if field.extreme.is_some() => fields[column] = field.clone(),
            Some(_) => {}
        }
    }
    fields
}

/// The cubes of a union must aggregate each key figure in the same way.
fn check_aggregations(union: &VirtualProvider, parts_key: &NamesKey, section: &Section) {
    let differs = |field: &&Rc<Field>| {
        union
            .column(&field.name)
            .is_some_and(|column| union.fields[column].extreme != field.extreme)
    };
    for cube in union.parts.iter().filter(|part| part.role() == Role::Additive) {
        if let Some(field) = cube.fields.iter().find(differs) {
            let message = message!(PartsAggregateDifferently {
                cube: &cube.name,
                field: &field.name,
                provider: &union.name
            });
            parts_key.report(section, message, message!(PartsAggregateDifferentlyHint));
        }
    }
}

fn read_join(model: &Model, provider: &mut VirtualProvider, section: &Section) -> Option<()> {
    let problems = section.problems;
    let left_outer = keys::JOIN_TYPE.read(section);
    let is_one_to_one = keys::CARDINALITY.read(section);
    let shared = keys::ON.read(section);
    let (name, node) = keys::WITH.located(section)?;
    let with = find_store(model, provider.kind, name, node, problems)?;
    if shared.is_empty() {
        let problem = keys::ON
            .fault(section, message!(JoinHasNoCondition), message!(JoinHasNoConditionHint))
            .form_message(message!(JoinWithStoreHasNoCondition { name }))
            .form_hint(message!(JoinHasNoConditionFormHint));
        problems.push(problem);
    }

    let mut on = Vec::new();
    for (name, node) in shared {
        let right = model.find_column(&with, name, node, problems)?;
        match provider.column(name).filter(|_| !with.fields[right].kind.is_key_figure()) {
            Some(left) => on.push((left, right)),
            None => problems.add(
                node,
                message!(JoinFieldIsNotShared { name }),
                message!(JoinFieldIsNotSharedHint),
            ),
        }
    }
    let adds = add_joined_fields(provider, &with, &on, node, problems);
    provider.joins.push(Join { with, left_outer, is_one_to_one, on, adds });
    Some(())
}

/// Gives the provider the fields of a joined store, except those that it is joined on. Returns each
/// one's column in the provider and in the store.
fn add_joined_fields(
    provider: &mut VirtualProvider,
    store: &Object,
    on: &[(usize, usize)],
    node: &Node,
    problems: &Problems,
) -> Vec<(usize, usize)> {
    let is_condition = |name: &str| on.iter().any(|&(_, right)| store.fields[right].name == name);
    // A name that is taken gets the store's name in front, as in PLAN_QTY.
    let taken: Vec<String> = provider.fields.iter().map(|field| field.name.clone()).collect();
    let free_name = |name: &String| {
        let clashes = taken.contains(name) && !is_condition(name);
        if clashes { format!("{}_{name}", store.name) } else { name.clone() }
    };
    let mut added = Vec::new();
    for (column, field) in store.own_fields().iter().enumerate() {
        if is_condition(&field.name) {
            continue;
        }
        let name = free_name(&field.name);
        if provider.column(&name).is_some() {
            let message = message!(ProviderHasFieldTwice { provider: &provider.name, name: &name });
            problems.add(node, message, message!(ProviderHasFieldTwiceHint));
        }
        added.push((provider.fields.len(), column));
        let unit = field.options.unit.as_ref().map(free_name);
        provider.fields.push(Rc::new(field.alias(name, unit)));
    }
    added
}
