//! Reads the `rules` of a transformation.

use std::rc::Rc;

use super::{
    AGGREGATIONS, Diagnostic, Lookup, Model, Node, Object, ObjectKind, Origin, Problems, Role,
    Rule, Section, Translation, Value,
};
use crate::data::words::quoted;
use crate::data::{Aggregation, Field, Kind};
use crate::language::Formula;

/// A rule has one of these keys.
pub const RULE_TYPES: [&str; 8] =
    ["from", "constant", "formula", "routine", "master_data", "read_dso", "time", "translate"];

pub(super) struct RuleReader<'a> {
    pub model: &'a Model,
    pub source: &'a Object,
    pub target: &'a Object,
    pub problems: &'a Problems,
    pub is_expert: bool,
    /// Each field routine's target column and text. They are compiled together.
    pub routines: Vec<(usize, &'a Node)>,
}

impl<'a> RuleReader<'a> {
    pub fn read_group(&mut self, entries: &'a [(String, Node)], mut rules: Vec<Rule>) -> Vec<Rule> {
        let mut translated = Vec::new();
        for (name, node) in entries {
            if let Some(column) =
                self.model.find_column(self.target, name, &node.key(), self.problems)
                && let Some(rule) = self.read(column, node, &rules[column])
            {
                translated.extend(if let Origin::Translation(own) = &rule.origin {
                    Some((column, own.to.clone(), node))
                } else {
                    None
                });
                rules[column] = rule;
            }
        }
        for (column, currency, node) in translated {
            self.fill_currency(&mut rules, column, &currency, node);
        }
        rules
    }

    /// A translated amount takes its new currency along, which must be true of all that share that field.
    fn fill_currency(
        &self,
        rules: &mut [Rule],
        amount: usize,
        currency: &str,
        node: &Node,
    ) -> Option<()> {
        let (fields, name) =
            (&self.target.fields, self.target.fields[amount].options.unit.as_ref()?);
        let column = self.target.column(name)?;
        let differs = |rule: &Rule| match &rule.origin {
            Origin::Translation(own) => own.to != currency,
            origin => !matches!(origin, Origin::Nothing | Origin::Constant(_)),
        };
        if let Some(other) = (0..fields.len()).find(|&other| {
            fields[other].options.unit.as_ref() == Some(name) && differs(&rules[other])
        }) {
            let message = format!(
                "{} shares {name} with {}, but is not translated into {currency}",
                fields[other].name, fields[amount].name
            );
            self.problems.add(
                node,
                message,
                "Translate both, or give each its own currency field.",
            );
        }
        rules[column].origin = Origin::Constant(self.value(&fields[column], currency, node)?);
        Some(())
    }

    fn read(&mut self, column: usize, node: &'a Node, default: &Rule) -> Option<Rule> {
        let field = &self.target.fields[column];
        match (&node.value, node.scalar()) {
            (_, Some("none")) => return Some(Rule { origin: Origin::Nothing, ..*default }),
            (_, Some("initial")) => return Some(Rule { origin: Origin::Constant(0), ..*default }),
            (Value::Table(_), _) => {}
            _ => {
                let hint = "Write { from = \"FIELD\" }, { constant = \"A\" }, { formula = \"...\" }, \"initial\" or \"none\".";
                self.problems.add(node, format!("this is not a rule for {}", field.name), hint);
                return None;
            }
        }
        let section = Section::new(format!("the rule for {}", field.name), node, self.problems)?;
        let (aggregation, integrity) = (
            section.optional_choice("aggregation", AGGREGATIONS),
            section.flag("integrity", false),
        );
        let alpha = section.optional_choice("conversion", &[("ALPHA", ())]).is_some();
        let types: Vec<_> =
            RULE_TYPES.into_iter().filter_map(|key| Some((key, section.get(key)?))).collect();
        let is_plain = node
            .entries()
            .iter()
            .all(|(key, _)| ["aggregation", "integrity", "conversion"].contains(&key.as_str()));
        let origin = match types[..] {
            [(first, _), (second, node), ..] => {
                self.problems.add(
                    node,
                    format!("the rule for {} has both `{first}` and `{second}`", field.name),
                    "Keep one.",
                );
                return None;
            }
            [(key, node)] => section
                .text_of(node)
                .and_then(|text| self.origin(column, (key, text, node), &section, alpha)),
            // Beside an expert routine, a rule gives only the aggregation.
            [] if aggregation.is_some() && node.entries().len() == 1 && self.is_expert => {
                Some(default.origin.clone())
            }
            [] if is_plain => self.direct(field, &field.name, node, alpha),
            [] => None,
        };
        if alpha && origin.as_ref().is_some_and(|origin| !matches!(origin, Origin::Direct { .. })) {
            self.problems.add(
                &section.place("conversion"),
                "only a direct assignment has a conversion",
                "Leave it out. The result of a formula or routine is always converted.",
            );
        }
        aggregation.into_iter().for_each(|aggregation| {
            self.check_aggregation(field, aggregation, &section.place("aggregation"))
        });
        if integrity
            && (self.model.master_data(&field.name).next().is_none()
                || self.model.identity(field).any(|part| self.target.column(&part.name).is_none()))
        {
            self.problems.add(
                &section.place("integrity"),
                format!("{} has no master data to check against", field.name),
                "Give that field attributes or texts.",
            );
        }
        section.finish();
        Some(Rule {
            origin: origin?,
            aggregation: aggregation.unwrap_or(default.aggregation),
            integrity,
        })
    }

    fn origin(
        &mut self,
        column: usize,
        (key, text, node): (&str, &str, &'a Node),
        section: &Section,
        alpha: bool,
    ) -> Option<Origin> {
        let field = &self.target.fields[column];
        match key {
            "from" => self.direct(field, text, node, alpha),
            "constant" => self.value(field, text, node).map(Origin::Constant),
            "formula" => {
                let compiled = Formula::compile(
                    text,
                    &self.source.stored_fields(),
                    &field.as_stored(),
                    &self.model.settings.fiscal_variants,
                );
                let formula = self.problems.compiled(node, compiled)?;
                self.problems.remark_in_code(node, formula.remarks());
                Some(Origin::Formula(Rc::new(formula)))
            }
            "routine" => {
                self.routines.push((column, node));
                Some(Origin::Routine(self.routines.len() - 1, Vec::new()))
            }
            "time" => self.time(field, text, node, section),
            "translate" => self.translation(field, text, node, section),
            _ => self.lookup(field, key == "master_data", text, node, section),
        }
    }

    pub(super) fn column(&self, name: &str, node: &Node) -> Option<usize> {
        self.model.find_column(self.source, name, node, self.problems)
    }

    pub(super) fn fail<T>(&self, node: &Node, message: String, hint: &str) -> Option<T> {
        self.problems.add(node, message, hint);
        None
    }

    fn check_assignment(&self, from: &Field, to: &Field, node: &Node) {
        let is_moment = |kind: Kind| matches!(kind, Kind::Dats | Kind::Tims);
        let mismatched = |one: Kind, other: Kind| {
            is_moment(one) && (other.is_key_figure() || (is_moment(other) && one != other))
        };
        if mismatched(from.kind, to.kind) || mismatched(to.kind, from.kind) {
            let message = format!(
                "{} is {} and cannot be assigned to {}, which is {}",
                from.name, from.kind, to.name, to.kind
            );
            self.problems.add(node, message, "Assign it to a field of its own type, or to text.");
        }
    }

    fn direct(&self, field: &Field, name: &str, node: &Node, alpha: bool) -> Option<Origin> {
        let column = self.column(name, node)?;
        let from = &self.source.fields[column];
        self.check_assignment(from, field, node);
        // BW always converts into a longer field, because no digits could have its format.
        let lengthens =
            field.options.alpha && field.kind.is_text() && field.kind.length() > from.kind.length();
        Some(Origin::Direct { column, alpha: alpha || lengthens })
    }

    fn value(&self, field: &Field, text: &str, node: &Node) -> Option<i64> {
        let hint = format!("Give a value of {}, which is {}.", field.name, field.kind);
        field.parse(text).map_or_else(
            |cause| self.fail(node, format!("the constant {}", cause.describe(text)), &hint),
            Some,
        )
    }

    fn lookup(
        &self,
        field: &Field,
        is_master: bool,
        name: &str,
        node: &Node,
        section: &Section,
    ) -> Option<Origin> {
        let (read, sources, key_date) = (
            section.text("field").unwrap_or(&field.name),
            section.entries("key"),
            self.key_date(section),
        );
        let missing = section
            .text("missing")
            .and_then(|text| self.value(field, text, &section.place("missing")));
        let store = match self.model.objects.get(name) {
            Some(store) if is_master && store.kind == ObjectKind::Attributes => store,
            _ if is_master && !self.model.is_unsound(name) => {
                return self.fail(
                    node,
                    format!("{} has no attributes", quoted(name)),
                    "Name a field that has attributes.",
                );
            }
            _ => self.model.find(&self.model.objects, "DSO", name, node, self.problems)?,
        };
        let is_keyed =
            matches!(store.role(), Role::Keyed | Role::Direct) && store.kind.is_provider();
        if !is_master && !is_keyed {
            return self.fail(
                node,
                format!(
                    "{name} is {}, which has no active table by key",
                    store.kind.with_article()
                ),
                "Name a standard or direct-update DSO.",
            );
        }
        let identity = &store.fields[..store.identity_width()];
        for (part, node) in
            sources.iter().filter(|(part, _)| identity.iter().all(|field| field.name != *part))
        {
            self.problems.unknown(
                &node.key(),
                format!("{part} is not in the key of {name}"),
                part,
                identity.iter().map(|field| field.name.as_str()),
            );
        }
        let source_of = |part: &Rc<Field>| match sources.iter().find(|source| source.0 == part.name)
        {
            Some((_, node)) => self.column(section.text_of(node)?, node),
            None => self.source.column(&part.name).or_else(|| {
                let hint = format!(
                    "Name the source field that holds it, as in `key = {{ {} = \"FIELD\" }}`.",
                    part.name
                );
                let message = format!(
                    "{} has no {}, which the key of {name} needs",
                    self.source.name, part.name
                );
                let form_hint = format!("Choose the source field for {}.", part.name);
                self.problems.push(Diagnostic::at(node, message, hint).form_hint(form_hint));
                None
            }),
        };
        let (key, value) = (
            identity.iter().map(source_of).collect::<Option<_>>(),
            self.model.find_column(store, read, node, self.problems)?,
        );
        self.check_assignment(&store.fields[value], field, node);
        Some(Origin::Lookup(Rc::new(Lookup {
            store: store.clone(),
            key: key?,
            value,
            key_date: key_date?,
            missing,
        })))
    }

    fn translation(
        &self,
        field: &Field,
        name: &str,
        node: &Node,
        section: &Section,
    ) -> Option<Origin> {
        let (to, rates, key_date) = (
            section.required("to", "\"EUR\""),
            section.required("rates", "\"STORE\""),
            self.key_date(section),
        );
        let amount = self.column(name, node)?;
        let currency = self.source.fields[amount]
            .options
            .unit
            .as_ref()
            .and_then(|unit| self.source.column(unit));
        let Some(currency) = currency.filter(|_| field.kind.is_key_figure()) else {
            return self.fail(
                node,
                format!("{name} cannot be translated into {}", field.name),
                "Both must be key figures, and the source needs the amount's currency field.",
            );
        };
        let store = self.model.find(
            &self.model.objects,
            "DSO",
            section.text_of(rates?)?,
            rates?,
            self.problems,
        )?;
        let has_key = matches!(store.role(), Role::Keyed | Role::Direct)
            && matches!(store.key_fields(), [_, _, date] if date.kind == Kind::Dats);
        let Some(rate) =
            store.fields.iter().position(|field| field.kind.is_key_figure()).filter(|_| has_key)
        else {
            let hint = "Its key must be the source currency, the target currency and a DATS field, in this order. Its first key figure is the rate.";
            return self.fail(rates?, format!("{} is no rate table", store.name), hint);
        };
        let to = section.text_of(to?)?.into();
        Some(Origin::Translation(Rc::new(Translation {
            amount,
            currency,
            to,
            rates: store.clone(),
            rate,
            key_date: key_date?,
        })))
    }

    fn check_aggregation(&self, field: &Field, aggregation: Aggregation, place: &Node) {
        let target = self.target;
        let (message, hint) = match (target.role(), field.kind.is_key_figure(), aggregation) {
            (Role::Additive, true, Aggregation::Overwrite) => (
                format!(
                    "{} is {}, which cannot overwrite",
                    target.name,
                    target.kind.with_article()
                ),
                "Put a standard DSO before it to overwrite.",
            ),
            (Role::Additive, true, _) if aggregation == field.aggregation() => return,
            (Role::Additive, true, _) => (
                format!(
                    "another rule into {} aggregates {} in a different way",
                    target.name, field.name
                ),
                "Compression and queries need one way for a key figure. Give all its rules the same aggregation.",
            ),
            (_, _, Aggregation::Overwrite) | (Role::Keyed | Role::Appending, true, _) => return,
            (_, false, _) => (
                format!("{} is a characteristic, which can only be overwritten", field.name),
                "Remove the aggregation.",
            ),
            _ => (
                format!("{} can only overwrite", target.name),
                "Remove the aggregation, or put a standard DSO before it.",
            ),
        };
        self.problems.add(place, message, hint);
    }
}
