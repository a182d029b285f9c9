//! Reads the time conversions and key dates of rules, and finds their fiscal year variants.

use std::rc::Rc;

use super::rule_reader::RuleReader;
use super::time::is_variant_field;
use super::{
    Diagnostic, KeyDate, Node, Object, Origin, Section, TimeColumn, TimeConversion, TimePart,
    Variant,
};
use crate::data::calendar::Date;
use crate::data::fiscal::{CALENDAR_YEAR, FiscalVariant};
use crate::data::words::{list, quoted};
use crate::data::{Field, Kind};

/// What a rule itself says of its fiscal year variant.
enum Named<'a> {
    Nothing,
    Field(&'a str),
    Fixed(Rc<FiscalVariant>),
}

impl Named<'_> {
    fn fixed(&self) -> Option<Variant> {
        if let Named::Fixed(variant) = self { Some(Variant::Fixed(variant.clone())) } else { None }
    }
}

impl RuleReader<'_> {
    pub(super) fn time(
        &self,
        field: &Rc<Field>,
        name: &str,
        node: &Node,
        section: &Section,
    ) -> Option<Origin> {
        let to = section.optional_choice("to", TimePart::CHOICES).or(self.part_of(field));
        let named = self.named_variant(section, &[self.source, self.target]);
        let mut from = self.time_column(name, node)?;
        let Some(to) = to else {
            let message = format!("it is not clear what kind of time {} holds", field.name);
            let problem = Diagnostic::at(node, message, "Say so, as in `to = \"month\"`.");
            self.problems.push(problem.form_hint("Choose it under Convert to."));
            return None;
        };
        if !to.follows_from(from.part) {
            let message = format!("{} is finer than {name}", field.name);
            return self.fail(
                node,
                message,
                "A time conversion goes from fine to coarse. Use a formula.",
            );
        }

        // Each side has its own variant if it can, and else that of the other.
        let variants = &self.model.settings.fiscal_variants;
        let in_source = self.variant_column(self.source, &self.source.fields[from.column], &named);
        let of_source = in_source.map(|column| Variant::Source(column, variants.clone()));
        let in_target = self.variant_column(self.target, field, &named);
        let of_target = in_target.map(|column| Variant::Target(column, variants.clone()));
        let fixed = named.fixed();
        if from.part.is_fiscal() {
            // Between two fiscal periods, a fixed variant is that of the result.
            let fixed_first = fixed.clone().filter(|_| !to.is_fiscal());
            let found = fixed_first.or(of_source.clone()).or(fixed.clone()).or(of_target.clone());
            from.variant = found.unwrap_or(self.calendar_year());
        }
        let variant = fixed
            .or(of_target)
            .or(of_source)
            .filter(|_| to.is_fiscal())
            .unwrap_or(self.calendar_year());
        Some(Origin::Time(Rc::new(TimeConversion { from, to, variant })))
    }

    pub(super) fn key_date(&self, section: &Section) -> Option<KeyDate> {
        let last = section.choice("key_date_at", &[("start", false), ("end", true)]);
        let named = self.named_variant(section, &[self.source]);
        let Some(text) = section.text("key_date").filter(|text| *text != "today") else {
            return Some(KeyDate::Today);
        };
        if let Some(date) = Date::parse_written(text) {
            return Some(KeyDate::Fixed(date));
        }
        let mut time = self.time_column(text, &section.place("key_date"))?;
        if time.part.is_fiscal() {
            let variants = self.model.settings.fiscal_variants.clone();
            let in_source =
                self.variant_column(self.source, &self.source.fields[time.column], &named);
            let of_source = in_source.map(|column| Variant::Source(column, variants));
            time.variant = named.fixed().or(of_source).unwrap_or(time.variant);
        }
        Some(KeyDate::Column { time, last })
    }

    fn calendar_year(&self) -> Variant {
        Variant::Fixed(
            self.model
                .settings
                .fiscal_variants
                .get(CALENDAR_YEAR)
                .expect("SAP delivers it")
                .clone(),
        )
    }

    fn time_column(&self, name: &str, node: &Node) -> Option<TimeColumn> {
        let column = self.column(name, node)?;
        match self.part_of(&self.source.fields[column]).filter(|part| part.has_days()) {
            Some(part) => Some(TimeColumn { column, part, variant: self.calendar_year() }),
            None => self.fail(
                node,
                format!("{name} holds no day, week, month, quarter, year or fiscal period"),
                "Name a DATS field, or one such as 0CALMONTH.",
            ),
        }
    }

    /// The variant that a time characteristic is compounded with, whatever its name.
    fn compounded_variant<'a>(&'a self, field: &'a Rc<Field>) -> Option<&'a Rc<Field>> {
        let mut parents = self.model.identity(field).filter(|part| part.name != field.name);
        parents.find(|parent| is_variant_field(parent) || parent.kind == Kind::Char(2))
    }

    fn part_of(&self, field: &Rc<Field>) -> Option<TimePart> {
        let part = TimePart::of(field)?;
        Some(if self.compounded_variant(field).is_some() { part.in_fiscal_year() } else { part })
    }

    /// The column of an object that has the variant of one of its time characteristics.
    fn variant_column(&self, object: &Object, field: &Rc<Field>, named: &Named) -> Option<usize> {
        let compounded =
            self.compounded_variant(field).and_then(|parent| object.column(&parent.name));
        compounded.or_else(|| match named {
            Named::Field(name) => object.column(name),
            Named::Nothing | Named::Fixed(_) => {
                object.fields.iter().position(|field| is_variant_field(field))
            }
        })
    }

    /// A rule's own `variant`, which may be a field of one of these objects.
    fn named_variant<'a>(&self, section: &Section<'a>, objects: &[&Object]) -> Named<'a> {
        let Some(name) = section.text("variant") else { return Named::Nothing };
        let variants = &self.model.settings.fiscal_variants;
        if let Ok(variant) = variants.get(name) {
            return Named::Fixed(variant.clone());
        }
        if objects.iter().all(|object| object.column(name).is_none()) {
            let message = format!("there is no fiscal year variant {}", quoted(name));
            let hint = format!(
                "Name a source field that holds one, or one of {}.",
                list(variants.names())
            );
            self.problems.add(&section.place("variant"), message, hint);
        }
        Named::Field(name)
    }
}
