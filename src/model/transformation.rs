//! A transformation: groups of rules, each with one rule for every field of the target, and the
//! routines around them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::rule_reader::RuleReader;
use super::{Model, Object, ObjectKind, Origin, Role, Rule, Section};
use crate::data::{Aggregation, Field};
use crate::language::{RoutineTexts, Routines, Source, TransferRoutine};

const MAX_GROUPS: usize = 100;
pub const ROUTINES: [&str; 4] = ["global_part", "start_routine", "end_routine", "expert_routine"];

pub struct Transformation {
    pub source: String,
    pub target: String,
    /// The standard group first. Each makes its own target row from every source row.
    pub groups: Vec<Vec<Rule>>,
    /// How a request updates each column of the target. `None` leaves the column alone.
    pub updates: Rc<[Option<Aggregation>]>,
    pub routines: Option<Routines>,
    pub has_start: bool,
    pub has_end: bool,
    pub is_expert: bool,
    /// The target's columns whose InfoObject has a transfer routine that runs here.
    pub transfer_routines: Vec<(usize, Rc<TransferRoutine>)>,
}

/// Fields of the same name are assigned directly.
fn default_rules(source: &Object, target: &Object) -> Vec<Rule> {
    let rule = |field: &Rc<Field>| Rule {
        origin: source
            .column(&field.name)
            .map_or(Origin::Nothing, |column| Origin::Direct { column, alpha: false }),
        aggregation: if target.role() == Role::Additive && field.kind.is_key_figure() {
            field.aggregation()
        } else {
            Aggregation::Overwrite
        },
        integrity: false,
    };
    target.fields.iter().map(rule).collect()
}

impl Transformation {
    fn of_groups(
        model: &Model,
        source: &Object,
        target: &Object,
        groups: Vec<Vec<Rule>>,
    ) -> Transformation {
        let updates: Rc<[_]> = (0..target.width())
            .map(|column| groups.iter().find_map(|rules| rules[column].update()))
            .collect();
        let written = target
            .fields
            .iter()
            .enumerate()
            .filter(|&(column, _)| updates[column].is_some() && source.role() == Role::Source);
        Transformation {
            transfer_routines: written
                .filter_map(|(column, field)| {
                    Some((column, model.transfer_routines.get(&field.name)?.clone()))
                })
                .collect(),
            source: source.name.clone(),
            target: target.name.clone(),
            groups,
            updates,
            routines: None,
            has_start: false,
            has_end: false,
            is_expert: false,
        }
    }

    /// The source columns that its formulas and field routines read, ascending.
    pub fn columns_read_by_code(&self) -> BTreeSet<usize> {
        self.groups.iter().flatten().filter(|rule| rule.is_code()).flat_map(Rule::columns).collect()
    }

    /// The target columns that a formula, a field routine or a transfer routine writes in one rule group.
    pub fn columns_written_by_code(&self, group: usize) -> Vec<usize> {
        let has_transfer_routine =
            |column| self.transfer_routines.iter().any(|(at, _)| *at == column);
        let rules = self.groups[group].iter().enumerate();
        let written =
            rules.filter(|&(column, rule)| rule.is_code() || has_transfer_routine(column));
        written.map(|(column, _)| column).collect()
    }

    /// The stores that its rules read.
    pub fn lookups(&self) -> impl Iterator<Item = &String> {
        self.groups.iter().flatten().filter_map(|rule| match &rule.origin {
            Origin::Lookup(lookup) => Some(&lookup.store.name),
            Origin::Translation(translation) => Some(&translation.rates.name),
            _ => None,
        })
    }

    /// The one that a DTP uses where the model names none.
    pub(super) fn one_to_one(model: &Model, source: &Object, target: &Object) -> Transformation {
        Transformation::of_groups(model, source, target, vec![default_rules(source, target)])
    }
}

/// The `source` and `target` of a transformation or DTP.
pub(super) fn read_ends<'a>(
    model: &'a Model,
    section: &Section,
) -> Option<(&'a Rc<Object>, &'a Rc<Object>)> {
    let [source, target] = ["source", "target"].map(|key| {
        let node = section.required(key, "\"NAME\"")?;
        model.find(
            &model.objects,
            "DataSource or store",
            section.text_of(node)?,
            node,
            section.problems,
        )
    });
    if let Some((key, table)) = [("source", source), ("target", target)]
        .into_iter()
        .find_map(|(key, end)| Some((key, end.filter(|end| end.kind == ObjectKind::SourceTable)?)))
    {
        let hint = "A DataSource with `table` reads it, and `post` steps fill it.";
        section.problems.add(
            &section.place(key),
            format!("{} is in the source system, where no DTP reaches", table.name),
            hint,
        );
        return None;
    }
    let kind = target?.kind;
    if !kind.is_target() {
        let (hint, form_hint) = match kind.role() {
            Role::Source => ("A `load` step fills it.", "Fill it with Load on its card."),
            _ => (
                "Fill it by its API (`insert`, `update`, `modify`), or make it a direct-update ADSO.",
                "Remove the DTP and fill it with Call API, or use a direct-update ADSO.",
            ),
        };
        let message =
            format!("{} is {}, which cannot be a target", target?.name, kind.with_article());
        section.problems.push(section.fault("target", message, hint).form_hint(form_hint));
        return None;
    }
    source.zip(target)
}

pub(super) fn read_transformation(model: &Model, section: &Section) -> Option<Transformation> {
    let (ends, problems) = (read_ends(model, section), section.problems);
    let further = section.items("rule_groups");
    let tables = std::iter::once(section.entries("rules")).chain(
        further
            .iter()
            .filter_map(|node| Some(Section::new("a rule group", node, problems)?.node.entries())),
    );
    let tables: Vec<_> = tables.take(MAX_GROUPS).collect();
    let [global, start, end, expert] =
        ROUTINES.map(|key| section.text(key).filter(|text| !text.trim().is_empty()));
    let updates_all = section.choice("end_routine_updates", &[("rules", false), ("all", true)]);
    let (source, target) = ends?;
    if let Some((other, _)) = model.transformation(&source.name, &target.name) {
        let message = format!(
            "{other} is already the transformation from {} to {}",
            source.name, target.name
        );
        problems.add(&section.node.key(), message, "Put all rules into one of them.");
    }
    if further.len() >= MAX_GROUPS {
        problems.add(
            &section.place("rule_groups"),
            format!("a transformation has at most {MAX_GROUPS} rule groups"),
            "Remove some.",
        );
    }
    let mut reader = RuleReader {
        model,
        source,
        target,
        problems,
        is_expert: expert.is_some(),
        routines: Vec::new(),
    };
    let mut groups: Vec<Vec<Rule>> = Vec::new();
    for entries in &tables {
        let mut rules = default_rules(source, target);
        // The record mode is in BW's technical group, which serves all the others.
        groups.first().into_iter().for_each(|standard| {
            rules[target.mode_column()] = standard[target.mode_column()].clone()
        });
        groups.push(reader.read_group(entries, rules));
    }
    let mut transformation = Transformation::of_groups(model, source, target, groups);
    for (column, field) in target.fields.iter().enumerate() {
        if transformation
            .groups
            .iter()
            .filter_map(|rules| rules[column].update())
            .any(|own| Some(own) != transformation.updates[column])
        {
            problems.add(
                &section.place("rule_groups"),
                format!("the rule groups aggregate {} in different ways", field.name),
                "Give it the same aggregation in each.",
            );
        }
    }
    let has_rules = tables.len() > 1
        || tables[0].iter().any(|(_, rule)| {
            rule.scalar().is_some() || rule.entries().iter().any(|(key, _)| key != "aggregation")
        });
    if expert.is_some() && (has_rules || start.or(end).is_some()) {
        let hint = "Remove the other routines, and all of the rules but their aggregation.";
        problems.add(
            &section.place("expert_routine"),
            "an expert routine replaces the start routine, the rules and the end routine",
            hint,
        );
    }
    // Only a store that overwrites can leave a field alone.
    if expert.is_some()
        || (end.is_some() && (updates_all || !matches!(target.role(), Role::Keyed | Role::Master)))
    {
        let aggregations = transformation.updates.iter().zip(&transformation.groups[0]);
        transformation.updates =
            aggregations.map(|(update, rule)| update.or(Some(rule.aggregation))).collect();
    }
    (transformation.has_start, transformation.has_end, transformation.is_expert) =
        (start.is_some(), end.is_some(), expert.is_some());
    if global.or(start).or(end).or(expert).is_some() || !reader.routines.is_empty() {
        let fields: Vec<_> = reader
            .routines
            .iter()
            .map(|(column, node)| {
                (node.scalar().unwrap_or_default(), target.fields[*column].as_stored())
            })
            .collect();
        let hides_record_mode = target.kind == ObjectKind::Cube || target.role() == Role::Master;
        let texts = RoutineTexts {
            global: global.unwrap_or_default(),
            start,
            end,
            expert,
            fields,
            hides_record_mode,
        };
        let node_of = |text: Source| {
            let node = match text {
                Source::Field(at) => Some(reader.routines[at].1),
                own => [Source::Global, Source::Start, Source::End, Source::Expert]
                    .iter()
                    .position(|known| *known == own)
                    .and_then(|at| section.node.get(ROUTINES[at])),
            };
            node.unwrap_or(section.node)
        };
        match Routines::compile(&texts, &source.stored_fields(), &target.stored_fields(), model) {
            Ok(routines) => {
                routines.remarks().iter().for_each(|remark| {
                    problems.remark_in_code(node_of(remark.detail.source), [remark])
                });
                transformation.routines = Some(routines);
            }
            Err(found) => found
                .into_iter()
                .for_each(|problem| problems.add_in_code(node_of(problem.detail.source), problem)),
        }
    }
    for rule in transformation.groups.iter_mut().flatten() {
        if let (Origin::Routine(index, columns), Some(routines)) =
            (&mut rule.origin, &transformation.routines)
        {
            *columns = routines.columns(*index).into();
        }
    }
    Some(transformation)
}
