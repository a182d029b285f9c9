//! Edits the user's fiscal year variants, as a line for each.
//!
//! One list box stands for two keys here, since a variant has either a first month or the ends of
//! its periods. The limits, defaults and labels are those of the keys' descriptions.

use stagelab::data::calendar::month_name;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::format::Description;
use stagelab::model::keys::settings::{FIRST_MONTH, NAMED_AFTER, PERIOD_ENDS, SPECIAL_PERIODS};
use stagelab::model::{Node, Value};
use yew::prelude::*;

use super::inputs::{self, select, text};
use crate::widgets::Icon;

/// The choice, beside the twelve months, of giving the last day of each period.
const LISTED_PERIODS: &str = "own";
const FIRST_PERIOD_ENDS: [&str; 4] = ["03-31", "06-30", "09-30", "12-31"];

type NamedVariants = Vec<(String, Node)>;

pub fn fiscal_variants(variants: &[(String, Node)], onchange: &Callback<NamedVariants>) -> Html {
    let is_free = |name: &String| variants.iter().all(|(taken, _)| taken != name);
    let free_name = (1..=9).map(|number| format!("Z{number}")).find(is_free).unwrap_or_default();
    let mut more = variants.to_vec();
    more.push((free_name, Node::table([(FIRST_MONTH.name, Node::from(1_usize))])));
    let lines = (0..variants.len()).map(|at| variant_line(variants, at, onchange)).collect();
    inputs::lines(lines, message!(FiscalVariantAdd), onchange.reform(move |_| more.clone()))
}

fn variant_line(
    variants: &[(String, Node)],
    at: usize,
    onchange: &Callback<NamedVariants>,
) -> Html {
    let (name, variant) = &variants[at];
    let on_input = |edit: fn(&mut NamedVariants, usize, String)| {
        let variants = variants.to_vec();
        onchange.reform(move |value: String| {
            let mut variants = variants.clone();
            edit(&mut variants, at, value);
            variants
        })
    };
    let set_naming = on_input(|variants, at, year| NAMED_AFTER.set(&mut variants[at].1, year));
    let set_special = on_input(|variants, at, count| {
        SPECIAL_PERIODS.set(&mut variants[at].1, Value::Bare(count));
    });
    let set_ends = on_input(|variants, at, days| {
        PERIOD_ENDS.set(&mut variants[at].1, Node::list(days.split(',')));
    });
    let remove = on_input(|variants, at, _| drop(variants.remove(at))).reform(|_| String::new());

    let ends = PERIOD_ENDS.get(variant).map(|ends| ends.names().join(","));
    let periods = match ends {
        Some(_) => LISTED_PERIODS.into(),
        None => FIRST_MONTH.of(variant).to_string(),
    };
    let namings = NAMED_AFTER.choices();
    let naming = namings.name_of(NAMED_AFTER.of(variant));
    let special = SPECIAL_PERIODS.of(variant).to_string();
    let name_label = message!(FiscalVariantName);
    let example = Message::verbatim("01-28,02-25");
    html! {
        <div class="line variant">
            { text(name_label, name, Message::verbatim("Z1"), on_input(rename)) }
            { select(label(&FIRST_MONTH), &period_options(), &periods, on_input(choose_periods)) }
            { select(label(&NAMED_AFTER), &namings.options(), naming, set_naming) }
            { select(label(&SPECIAL_PERIODS), &special_options(), &special, set_special) }
            { Icon::Cross.button(message!(FiscalVariantRemove), remove) }
            if let Some(ends) = ends {
                <label class="whole">
                    { message!(KeyVariantPeriodEndsHelp) }
                    { text(label(&PERIOD_ENDS), &ends, example, set_ends) }
                </label>
            }
        </div>
    }
}

fn label(key: &Description) -> Message {
    key.label_text().unwrap_or_default()
}

fn period_options() -> Vec<(String, Message)> {
    let from_month = |number: usize| {
        let month = month_name(number as u32);
        (number.to_string(), message!(FiscalVariantMonthsFrom { month }))
    };
    let listed = (LISTED_PERIODS.into(), message!(FiscalVariantListedPeriods));
    FIRST_MONTH.range().map(from_month).chain([listed]).collect()
}

fn special_options() -> Vec<(String, Message)> {
    let option =
        |count: usize| (count.to_string(), message!(FiscalVariantSpecialPeriods { count }));
    SPECIAL_PERIODS.range().map(option).collect()
}

/// Two variants cannot have one name, even while it is being typed.
fn rename(variants: &mut NamedVariants, at: usize, name: String) {
    let name = name.to_uppercase();
    if variants.iter().all(|(taken, _)| *taken != name) {
        variants[at].0 = name;
    }
}

fn choose_periods(variants: &mut NamedVariants, at: usize, choice: String) {
    let variant = &mut variants[at].1;
    if choice == LISTED_PERIODS {
        variant.remove(FIRST_MONTH.name);
        PERIOD_ENDS.set(variant, Node::list(FIRST_PERIOD_ENDS));
    } else {
        variant.remove(PERIOD_ENDS.name);
        FIRST_MONTH.set(variant, Value::Bare(choice));
    }
}
