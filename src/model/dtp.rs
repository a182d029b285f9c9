//! A data transfer process: what it reads, how it packages, and what it does about errors.

use std::rc::Rc;

use super::object_reader::{MAX_KEY_FIELDS, PACKAGE_SIZES, PROCESSES};
use super::transformation::read_ends;
use super::{Choices, Fix, Model, Object, Role, Rule, Section, Transformation, read_selection};
use crate::data::{Aggregation, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorHandling {
    Stop,
    Off,
    RequestRed,
    RequestGreen,
}

impl ErrorHandling {
    pub const CHOICES: Choices<ErrorHandling> = &[
        ("stop", Self::Stop),
        ("off", Self::Off),
        ("request-red", Self::RequestRed),
        ("request-green", Self::RequestGreen),
    ];

    pub fn has_stack(self) -> bool {
        matches!(self, Self::RequestRed | Self::RequestGreen)
    }
}

/// Which earlier requests from the same source a new one deletes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    Off,
    /// Those whose filter lies wholly within the new one's.
    Covered,
    Any,
}

impl Overlap {
    pub const CHOICES: Choices<Overlap> =
        &[("off", Self::Off), ("covered", Self::Covered), ("any", Self::Any)];
}

pub struct Dtp {
    pub name: String,
    pub source: Rc<Object>,
    pub target: Rc<Object>,
    pub transformation: Rc<Transformation>,
    pub delta: bool,
    /// Whether it reads the source system directly, and not a PSA.
    pub from_queue: bool,
    pub package_size: usize,
    pub processes: usize,
    /// Columns of the source.
    pub semantic_group: Vec<usize>,
    pub errors: ErrorHandling,
    pub max_errors: usize,
    pub request_by_request: bool,
    pub only_once: bool,
    pub init_from_changelog: bool,
    pub filter: Selection,
    pub delete_overlapping: Overlap,
    /// Whether the last row with a key wins in master data. Otherwise the second is an error.
    pub duplicate_keys: bool,
}

impl Dtp {
    /// Whether rows wait behind a failed row of their group: only where their order matters.
    pub fn holds_back(&self) -> bool {
        let only_sums = || {
            let mut updates =
                self.transformation.updates[self.target.data_columns()].iter().flatten();
            updates.all(|&update| update == Aggregation::Sum)
        };
        !self.semantic_group.is_empty()
            && match self.target.role() {
                Role::Additive => false,
                Role::Keyed => !only_sums(),
                _ => true,
            }
    }

    /// More errors than this drop their package.
    pub fn tolerated_errors(&self) -> usize {
        if self.errors.has_stack() { self.max_errors } else { 0 }
    }

    pub fn group_names(&self) -> Vec<String> {
        self.semantic_group.iter().map(|&column| self.source.fields[column].name.clone()).collect()
    }

    /// BW's proposal for the semantic group of a DTP with an error stack: the source fields that feed a DSO's key.
    pub fn proposed_group(&self) -> Vec<usize> {
        let mut group = Vec::new();
        if self.target.role() != Role::Additive {
            for column in self
                .transformation
                .groups
                .iter()
                .flat_map(|rules| &rules[..self.target.identity_width()])
                .flat_map(Rule::columns)
            {
                if !group.contains(&column) {
                    group.push(column);
                }
            }
        }
        group
    }
}

pub(super) fn read_dtp(model: &Model, name: &str, section: Section) -> Option<Dtp> {
    let problems = section.problems;
    let ends = read_ends(model, &section);
    let from_direct =
        ends.is_some_and(|(source, _)| matches!(source.role(), Role::Direct | Role::Master));
    let delta = section.choice("mode", &[("delta", true), ("full", false)]);
    let package_size = section.number("package_size", PACKAGE_SIZES).unwrap_or(50_000);
    let processes = section.number("processes", PROCESSES).unwrap_or(3);
    let errors = section.choice("errors", ErrorHandling::CHOICES);
    let max_errors = section.number("max_errors", 0..=*PACKAGE_SIZES.end()).unwrap_or(100);
    let (request_by_request, only_once) =
        (section.flag("request_by_request", false), section.flag("only_once", false));
    let init_from_changelog =
        section.choice("init_from", &[("active", false), ("changelog", true)]);
    let delete_overlapping = section.choice("delete_overlapping", Overlap::CHOICES);
    let duplicate_keys = section.flag("duplicate_keys", false);
    let from_psa = section.choice("extract_from", &[("source", false), ("psa", true)]);
    let (group, filter) = (section.names("semantic_group"), section.get("filter"));
    let dtp = ends.map(|(source, target)| {
        let transformation = model.transformation(&source.name, &target.name);
        let read =
            |field: &crate::data::Field, text: &str| field.parse(text).map(|value| vec![value]);
        let mut dtp = Dtp {
            name: name.into(),
            source: source.clone(),
            target: target.clone(),
            transformation: transformation.map_or_else(
                || Rc::new(Transformation::one_to_one(model, source, target)),
                |found| found.1.clone(),
            ),
            semantic_group: group
                .iter()
                .filter_map(|(name, node)| model.find_column(source, name, node, problems))
                .collect(),
            filter: filter
                .map(|node| read_selection(node, &source.fields, &source.name, problems, read))
                .unwrap_or_default(),
            from_queue: source.extractor.is_some() && !from_psa,
            init_from_changelog: init_from_changelog && source.kind.has_changelog(),
            delta,
            package_size,
            processes,
            errors,
            max_errors,
            request_by_request,
            only_once,
            delete_overlapping,
            duplicate_keys,
        };
        if errors.has_stack() && section.node.get("semantic_group").is_none() {
            dtp.semantic_group = dtp.proposed_group();
        }
        if delta
            && (from_direct
                || (dtp.from_queue
                    && source
                        .extractor
                        .as_ref()
                        .is_some_and(|own| own.process == super::DeltaProcess::Full)))
        {
            let message =
                format!("{} is {}, which gives no delta", source.name, source.kind.with_article());
            let problem = section.fault("mode", message, "Set `mode = \"full\"`.");
            problems
                .push(problem.form_hint("Only a full DTP can read it.").fixed_by(make_full(name)));
        }
        check(model, &dtp, group.len(), &section);
        dtp
    });
    section.finish();
    dtp
}

fn make_full(name: &str) -> Fix {
    Fix::set(&format!("Make {name} a full DTP"), name, "mode", "full")
}

fn check(model: &Model, dtp: &Dtp, group_size: usize, section: &Section) {
    let (problems, source, target) = (section.problems, &dtp.source.name, &dtp.target.name);
    if group_size > MAX_KEY_FIELDS {
        let message =
            format!("the semantic group has {group_size} fields, and {MAX_KEY_FIELDS} are allowed");
        problems.add(&section.place("semantic_group"), message, "Remove some.");
    }
    if dtp.delete_overlapping != Overlap::Off && dtp.target.role() != Role::Additive {
        let message = format!(
            "overlapping requests can be deleted in a cube or data-mart ADSO, and {target} is neither"
        );
        let problem = section.fault("delete_overlapping", message, "Switch it off.");
        problems.push(problem.fixed_by(Fix::set(
            "Switch it off",
            &dtp.name,
            "delete_overlapping",
            "off",
        )));
    }
    let same_way = |other: &&Rc<Dtp>| other.source.name == *source && other.target.name == *target;
    let rival = model
        .dtps
        .values()
        .filter(same_way)
        .find(|other| other.delta && other.filter.overlaps(&dtp.filter));
    if let Some(rival) = rival.filter(|_| dtp.delta) {
        let message = format!(
            "{} and {} could bring the same delta rows from {source} to {target}",
            rival.name, dtp.name
        );
        let problem = section.fault(
            "filter",
            message,
            "Give them filters that exclude each other, or make one of them full.",
        );
        problems.push(problem.fixed_by(make_full(&dtp.name)));
    }
}
