//! The whole model: its one namespace, and the order in which its parts are resolved.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use super::chain_reader::read_chain;
use super::dtp::read_dtp;
use super::extremes::with_extremes;
use super::fields::{check_unit, read_field};
use super::format::Noun;
use super::master::{PERIOD_FIELDS, read_master_data};
use super::object_reader::read_object;
use super::provider::read_provider;
use super::transformation::{Transformation, read_transformation};
use super::{
    Chain, Diagnostic, Dtp, Node, Object, Offer, Problems, ProviderKind, Section, SectionKind,
    Settings, VirtualProvider,
};
use crate::data::words::quoted;
use crate::data::{Field, Kind, RESERVED, RecordMode};
use crate::language::TransferRoutine;

/// The tables of a scenario that make up its model.
pub const SECTIONS: [&str; 13] = [
    "field",
    "source_table",
    "datasource",
    "dso",
    "adso",
    "cube",
    "multiprovider",
    "infoset",
    "composite",
    "transformation",
    "dtp",
    "chain",
    "settings",
];

/// The keys of a path such as `dtp.TO_CUBE.mode`.
pub fn change_keys(path: &str) -> Vec<&str> {
    path.split('.').map(|key| key.trim().trim_matches('"')).collect()
}

pub const NAME_RULE: &str = "Use up to 60 letters, digits, _, - and /.";

pub fn is_name(name: &str) -> bool {
    (1..=60).contains(&name.len())
        && name.chars().all(|letter| letter.is_alphanumeric() || "_/-".contains(letter))
}

pub struct Model {
    /// The tree that it was read from.
    pub document: Node,
    pub fields: IndexMap<String, Rc<Field>>,
    pub objects: IndexMap<String, Rc<Object>>,
    pub providers: IndexMap<String, Rc<VirtualProvider>>,
    pub dtps: IndexMap<String, Rc<Dtp>>,
    pub chains: IndexMap<String, Rc<Chain>>,
    pub settings: Settings,
    /// What a query can use, for each object or provider that has one.
    pub offers: HashMap<String, Offer>,
    /// The fields that each field is compounded with.
    pub(super) parents: HashMap<String, Vec<Rc<Field>>>,
    pub(super) transfer_routines: HashMap<String, Rc<TransferRoutine>>,
    transformations: IndexMap<String, Rc<Transformation>>,
    /// The section of each name, whether or not its definition is sound.
    declared: HashMap<String, &'static str>,
}

impl Model {
    /// Reads as much as is sound. Fields keep the values that they have in an `earlier` model.
    pub fn read(document: &Node, earlier: Option<&Model>, problems: &Problems) -> Model {
        let mode = earlier
            .map_or_else(Field::record_mode, |earlier| earlier.fields[RecordMode::FIELD].clone());
        let mut model = Model {
            document: document.clone(),
            fields: IndexMap::from([(RecordMode::FIELD.into(), mode)]),
            objects: IndexMap::new(),
            providers: IndexMap::new(),
            dtps: IndexMap::new(),
            chains: IndexMap::new(),
            settings: Settings::read(
                document.get("settings").and_then(|node| Section::new("settings", node, problems)),
            ),
            offers: HashMap::new(),
            parents: HashMap::new(),
            transfer_routines: HashMap::new(),
            transformations: IndexMap::new(),
            declared: HashMap::new(),
        };
        let definitions = model.declare(document, problems);
        for &(_, name, node) in definitions.iter().filter(|definition| definition.0 == "field") {
            if let Some(field) = read_field(
                name,
                node,
                earlier.and_then(|earlier| earlier.fields.get(name)),
                problems,
            ) {
                model.fields.insert(name.into(), Rc::new(field));
            }
        }
        let (fields, others): (Vec<_>, Vec<_>) =
            definitions.into_iter().partition(|definition| definition.0 == "field");
        for name in PERIOD_FIELDS
            .into_iter()
            .filter(|_| fields.iter().any(|field| field.2.get("time_dependent").is_some()))
        {
            let known = earlier.and_then(|earlier| earlier.fields.get(name)).cloned();
            model
                .fields
                .entry(name.into())
                .or_insert_with(|| known.unwrap_or_else(|| Field::plain(name, Kind::Dats)));
        }
        let mut master_data = Vec::new();
        for &(_, name, node) in &fields {
            check_unit(&model, node, problems);
            master_data.extend(read_master_data(&mut model, name, node, problems));
        }
        model
            .objects
            .extend(master_data.into_iter().map(|object| (object.name.clone(), Rc::new(object))));
        // A routine may name any table, so routines are read after all objects and before their users.
        let (stores, flows): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|definition| !matches!(definition.0, "transformation" | "dtp" | "chain"));
        stores.iter().for_each(|&definition| _ = model.define(definition, problems));
        fields
            .iter()
            .for_each(|&(_, name, node)| _ = model.define_transfer_routine(name, node, problems));
        flows.iter().for_each(|&definition| _ = model.define(definition, problems));
        let stores = model
            .objects
            .values()
            .filter(|object| object.kind.is_provider())
            .map(|object| (&object.name, object.own_fields()));
        let providers = stores
            .chain(model.providers.values().map(|provider| (&provider.name, &provider.fields[..])));
        model.offers = providers
            .map(|(name, fields)| (name.clone(), Offer::new(&model, name, fields)))
            .collect();
        model
    }

    fn define_transfer_routine(
        &mut self,
        name: &str,
        node: &Node,
        problems: &Problems,
    ) -> Option<()> {
        let node = node.get("transfer_routine")?;
        let text = node.scalar().filter(|text| !text.trim().is_empty())?;
        let routine = problems.compiled(
            node,
            TransferRoutine::compile(text, &self.fields.get(name)?.as_stored(), self),
        )?;
        problems.remark_in_code(node, routine.remarks());
        self.transfer_routines.insert(name.into(), Rc::new(routine));
        Some(())
    }

    fn define(
        &mut self,
        (table, name, node): (&str, &str, &Node),
        problems: &Problems,
    ) -> Option<()> {
        let section = Section::new(format!("{table}.{name}"), node, problems)?;
        if let Some(kind) =
            ProviderKind::ALL.into_iter().find(|kind| kind.section().keyword() == table)
        {
            self.providers.insert(name.into(), Rc::new(read_provider(self, kind, name, section)));
        } else if table == "transformation" {
            let transformation = read_transformation(self, &section);
            section.finish();
            self.transformations.insert(name.into(), Rc::new(transformation?));
        } else if table == "chain" {
            self.chains.insert(name.into(), Rc::new(read_chain(self, name, section)));
        } else if table == "dtp" {
            self.dtps.insert(name.into(), Rc::new(read_dtp(self, name, section)?));
        } else {
            let object = with_extremes(read_object(self, table, name, section), &self.document);
            self.objects.insert(name.into(), Rc::new(object));
        }
        Some(())
    }

    /// The definitions whose names are sound, in the order of [`SECTIONS`].
    fn declare<'a>(
        &mut self,
        document: &'a Node,
        problems: &'a Problems,
    ) -> Vec<(&'static str, &'a str, &'a Node)> {
        let mut definitions = Vec::new();
        let mut taken: HashMap<String, String> = HashMap::new();
        for table in SECTIONS.into_iter().filter(|&table| table != "settings") {
            let section = document
                .get(table)
                .and_then(|node| Section::new(format!("`{table}`"), node, problems));
            for (name, node) in section.map_or(&[][..], |section| section.node.entries()) {
                let (message, hint) = if !is_name(name) {
                    (format!("{} is not a name", quoted(name)), NAME_RULE)
                } else if RESERVED.contains(&name.to_uppercase().as_str()) {
                    (
                        format!("the name {name} is built in"),
                        "Choose another name. RECORDMODE needs no definition.",
                    )
                } else if let Some(other) =
                    taken.insert(name.to_uppercase(), format!("{table}.{name}"))
                {
                    let message = format!("the name {name} is taken by {other}");
                    let problem = Diagnostic::at(
                        &node.key(),
                        message,
                        "Fields and objects share one namespace. Rename one.",
                    );
                    problems.push(
                        problem.form_message(format!("the name {name} is taken")).form_hint(
                            "Choose another. Capitals and small letters count as the same.",
                        ),
                    );
                    continue;
                } else {
                    self.declared.insert(name.clone(), table);
                    definitions.push((table, name.as_str(), node));
                    continue;
                };
                problems.add(&node.key(), message, hint);
            }
        }
        definitions
    }

    /// The name and definition of the transformation between two objects.
    pub fn transformation(
        &self,
        source: &str,
        target: &str,
    ) -> Option<(&str, &Rc<Transformation>)> {
        let found = self
            .transformations
            .iter()
            .find(|(_, found)| found.source == source && found.target == target);
        found.map(|(name, found)| (name.as_str(), found))
    }

    pub fn section_of(&self, name: &str) -> Option<SectionKind> {
        SectionKind::named(self.declared.get(name)?)
    }

    /// A name whose definition has been reported already, so that its uses need not be.
    pub fn is_unsound(&self, name: &str) -> bool {
        match self.declared.get(name).copied() {
            Some("field") => !self.fields.contains_key(name),
            Some("dtp") => !self.dtps.contains_key(name),
            Some("source_table" | "datasource" | "dso" | "adso" | "cube") => {
                !self.objects.contains_key(name)
            }
            _ => false,
        }
    }

    pub fn find<'a, T>(
        &self,
        among: &'a IndexMap<String, T>,
        noun: impl Into<Noun>,
        name: &str,
        node: &Node,
        problems: &Problems,
    ) -> Option<&'a T> {
        let found = among.get(name);
        if found.is_none() && !self.is_unsound(name) {
            let noun = noun.into().keyword();
            let absent = crate::message!(NameStandsForNothing { noun, name });
            let message = match self.declared.get(name) {
                Some(section) => crate::message!(NameIsOfAnotherSection { noun, name, section }),
                None => absent.clone(),
            };
            let hint = Problems::suggest(name, among.keys().map(String::as_str));
            problems.push(Diagnostic::at(node, message, hint).form_message(absent));
        }
        found
    }

    pub fn find_column(
        &self,
        object: &Object,
        name: &str,
        node: &Node,
        problems: &Problems,
    ) -> Option<usize> {
        let column = object.column(name);
        if column.is_none() && !self.is_unsound(name) {
            let known = object.fields.iter().map(|field| field.name.as_str());
            problems.unknown(
                node,
                format!("{} has no field {}", object.name, quoted(name)),
                name,
                known,
            );
        }
        column
    }

    pub fn deltas_from<'a>(&'a self, source: &'a str) -> impl Iterator<Item = &'a Rc<Dtp>> {
        self.dtps
            .values()
            .filter(move |dtp| dtp.delta && !dtp.from_queue && dtp.source.name == source)
    }

    pub fn dtps_into<'a>(&'a self, target: &'a str) -> impl Iterator<Item = &'a Rc<Dtp>> {
        self.dtps.values().filter(move |dtp| dtp.target.name == target)
    }
}

impl From<&str> for Noun {
    fn from(noun: &str) -> Noun {
        match noun {
            "field" => Noun::Field,
            "source table" => Noun::SourceTable,
            "source table or DataSource" => Noun::Origin,
            "DataSource" => Noun::DataSource,
            "DTP, or a store that is activated," => Noun::DtpOrStore,
            "store" => Noun::Store,
            "DSO" => Noun::Dso,
            "DTP" => Noun::Dtp,
            "chain" => Noun::Chain,
            _ => Noun::Object,
        }
    }
}
