//! Reads the steps that show rows and change nothing: `read` and `query`.

use std::rc::Rc;

use super::action::Action;
use super::parsed::ParsedStep;
use super::reader::StepReader;
use crate::data::calendar::Date;
use crate::data::{Field, Selection};
use crate::engine::report::Query;
use crate::message;
use crate::model::read_selection;
use crate::scenario::format::step::{FIELDS, KEY_DATE, LIMIT, WHERE};

impl<'a> StepReader<'a> {
    pub(super) fn read_rows(&self, step: &ParsedStep<'a>) -> Option<Action> {
        let limit = LIMIT.read(&step.keys);
        let conditions = WHERE.node(&step.keys);
        let object = self.object(step);
        let columns = self.projection(step, object.as_ref().map(|object| object.own_fields()))?;
        let object = object?;
        let selection = match conditions {
            Some(conditions) => self.selection(conditions, object.own_fields(), step.subject),
            None => Selection::default(),
        };
        Some(Action::Read(object, columns, selection, limit))
    }

    pub(super) fn query(&self, step: &ParsedStep<'a>) -> Option<Action> {
        let provider = step.subject;
        let key_date = self.key_date(step).map(Date::digits);
        let conditions = WHERE.node(&step.keys);
        let fields = self.provider_fields(step);
        let mut columns = self.projection(step, fields)?;

        // A query's filter is written as a report shows its values.
        let filter = match conditions {
            Some(node) => {
                read_selection(node, fields?, provider, self.problems, Field::values_shown_as)
            }
            None => Selection::default(),
        };
        // Navigation attributes come after the provider's fields, and show only if they are named.
        if FIELDS.get(step.keys.node).is_none_or(|fields| fields.items().is_empty()) {
            columns.truncate(self.model().offers[provider].own_width);
        }
        Some(Action::Query(Query { provider: provider.into(), columns, filter, key_date }))
    }

    fn key_date(&self, step: &ParsedStep<'a>) -> Option<Date> {
        let text = KEY_DATE.given(&step.keys)?;
        let date = Date::parse_written(text);
        if date.is_none() {
            let message = message!(KeyDateIsNoDate { text });
            self.problems.push(KEY_DATE.fault(&step.keys, message, message!(KeyDateIsNoDateHint)));
        }
        date
    }

    fn provider_fields(&self, step: &ParsedStep) -> Option<&'a [Rc<Field>]> {
        let name = step.subject;
        let model = self.model();
        let fields = self.warehouse.provider_fields(name);
        // A provider with a mistake in its definition has been reported there.
        if fields.is_none() && !model.is_unsound(name) {
            let stores = model.objects.values().filter(|object| object.kind.is_provider());
            let known = stores.map(|store| &store.name).chain(model.providers.keys());
            let message = message!(QueryStepHasNoProvider { name });
            self.problems.unknown(step.place, message, name, known.map(String::as_str));
        }
        fields
    }

    /// The columns that the step's `fields` name, or else all. Without `fields` to choose from, the
    /// key is only checked for its form.
    fn projection(
        &self,
        step: &ParsedStep<'a>,
        fields: Option<&[Rc<Field>]>,
    ) -> Option<Vec<usize>> {
        let names = FIELDS.read(&step.keys);
        let fields = fields?;
        if names.is_empty() {
            return Some((0..fields.len()).collect());
        }
        let column = |(name, node)| self.problems.column(node, name, fields, step.subject);
        Some(names.into_iter().filter_map(column).collect())
    }
}
