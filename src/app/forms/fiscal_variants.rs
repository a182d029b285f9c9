//! The user's own fiscal year variants, among the system settings.

use stagelab::data::calendar::month_name;
use stagelab::model::{Node, Value};
use yew::prelude::*;

use super::control::names_of;
use super::inputs::{pairs, select, text};
use crate::widgets::Icon;

/// The choice, beside the twelve months, of giving the last day of each period.
const OWN_PERIODS: &str = "own";
const FIRST_OWN_PERIODS: [&str; 4] = ["03-31", "06-30", "09-30", "12-31"];
const NAMED_AFTER: [(&str, &str); 2] =
    [("start", "Named after its start"), ("end", "Named after its end")];

type Variants = Vec<(String, Node)>;

pub fn fiscal_variants(variants: &[(String, Node)], onchange: &Callback<Variants>) -> Html {
    let is_free = |name: &String| variants.iter().all(|(taken, _)| taken != name);
    let free_name = (1..=9).map(|number| format!("Z{number}")).find(is_free).unwrap_or_default();
    let mut more = variants.to_vec();
    more.push((free_name, Node::table([("first_month", Node::from(1_usize))])));
    html! {
        <div class="lines">
            { for (0..variants.len()).map(|at| variant_line(variants, at, onchange)) }
            <button type="button" class="link" onclick={onchange.reform(move |_| more.clone())}>
                { Icon::Plus.html() }
                { "Add a variant" }
            </button>
        </div>
    }
}

fn variant_line(variants: &[(String, Node)], at: usize, onchange: &Callback<Variants>) -> Html {
    let (name, variant) = &variants[at];
    let editing = |edit: fn(&mut Variants, usize, String)| {
        let variants = variants.to_vec();
        onchange.reform(move |value: String| {
            let mut variants = variants.clone();
            edit(&mut variants, at, value);
            variants
        })
    };
    let value = |key: &str, default: &'static str| {
        variant.get(key).and_then(Node::scalar).unwrap_or(default)
    };

    let months =
        (1..=12).map(|month| (format!("{month}"), format!("Months from {}", month_name(month))));
    let periods: Vec<_> =
        months.chain([(OWN_PERIODS.into(), "Periods of its own".into())]).collect();
    let ends = variant.get("period_ends");
    let chosen_periods = if ends.is_some() { OWN_PERIODS } else { value("first_month", "1") };
    let special: Vec<_> =
        (0..=4).map(|count| (format!("{count}"), format!("Special periods: {count}"))).collect();

    let set_named_after =
        editing(|variants, at, year| variants[at].1.set(&["named_after"], year.into()));
    let set_special = editing(|variants, at, count| {
        variants[at].1.set(&["special_periods"], Value::Bare(count).into())
    });
    let set_ends = editing(|variants, at, days| {
        variants[at].1.set(&["period_ends"], Node::list(days.split(',')))
    });
    let remove = editing(|variants, at, _| drop(variants.remove(at))).reform(|_| String::new());
    html! {
        <div class="line variant">
            { text("Name of the variant", name, "Z1", editing(rename)) }
            { select("Periods", &periods, chosen_periods, editing(choose_periods)) }
            { select("Year", &pairs(&NAMED_AFTER), value("named_after", "start"), set_named_after) }
            { select("Special periods", &special, value("special_periods", "4"), set_special) }
            { Icon::Cross.button("Remove this variant", remove) }
            if ends.is_some() {
                <label class="whole">
                    { "The last day of each period, as month-day" }
                    { text("Last days of the periods", &names_of(ends).join(","), "01-28,02-25", set_ends) }
                </label>
            }
        </div>
    }
}

/// Two variants cannot have one name, even while it is being typed.
fn rename(variants: &mut Variants, at: usize, name: String) {
    let name = name.to_uppercase();
    if variants.iter().all(|(taken, _)| *taken != name) {
        variants[at].0 = name;
    }
}

fn choose_periods(variants: &mut Variants, at: usize, choice: String) {
    let variant = &mut variants[at].1;
    if choice == OWN_PERIODS {
        variant.remove("first_month");
        variant.set(&["period_ends"], Node::list(FIRST_OWN_PERIODS));
    } else {
        variant.remove("period_ends");
        variant.set(&["first_month"], Value::Bare(choice).into());
    }
}
