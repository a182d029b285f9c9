//! The form for one rule, and those for the routines.

use std::rc::Rc;

use stagelab::lab::view::{ObjectView, RuleInForce, View};
use stagelab::language::FUNCTIONS;
use stagelab::model::{Diagnostic, Node, ObjectKind, RULE_TYPES, Role, TimePart};
use yew::prelude::*;

use crate::dialogs::tasks::names;
use crate::forms::{Control, Input, form, one_of, select};
use crate::page::{use_page, use_view};
use crate::widgets::Syntax;

const TYPES: [(&str, &str); 11] = [
    ("", "By name, if the source has it"),
    ("from", "Direct assignment"),
    ("constant", "Constant"),
    ("formula", "Formula"),
    ("routine", "Routine"),
    ("master_data", "Read master data"),
    ("read_dso", "Read DSO"),
    ("time", "Time conversion"),
    ("translate", "Currency translation"),
    ("initial", "Initial"),
    ("none", "No transformation"),
];

fn type_of(rule: Option<&Node>) -> &str {
    rule.and_then(|rule| {
        rule.scalar().or(RULE_TYPES.into_iter().find(|key| rule.get(key).is_some()))
    })
    .unwrap_or_default()
}

pub fn rule_title(rule: Option<&Node>, in_force: Option<&RuleInForce>) -> &'static str {
    let own = match type_of(rule) {
        "" if in_force.is_some_and(|rule| !rule.sources.is_empty()) => "from",
        // A currency translation fills the currency field too.
        "" if in_force.is_some_and(|rule| rule.is_constant) => "constant",
        "" => "none",
        own => own,
    };
    TYPES.iter().find(|known| known.0 == own).map_or("", |known| known.1)
}

pub fn routine_controls(key: &str, target: &ObjectView) -> Vec<Control> {
    let (label, help) = match key {
        "start_routine" => (
            "Start routine",
            "It gets SOURCE_PACKAGE, one package before the rules, and may change or delete its rows.",
        ),
        "end_routine" => {
            ("End routine", "It gets RESULT_PACKAGE, one package after the rules and the merge.")
        }
        "expert_routine" => (
            "Expert routine",
            "It fills RESULT_PACKAGE from SOURCE_PACKAGE, in place of all rules and other routines.",
        ),
        _ => (
            "Global part",
            "Declarations that all routines of this transformation share, from package to package.",
        ),
    };
    let updates = Input::choice(&[("rules", "Only those with a rule"), ("all", "All fields")]);
    let updates = updates.at(
        "end_routine_updates",
        "Fields that it updates",
        "In a DSO, a value for a field without a rule is lost by default.",
    );
    // Only a store that overwrites can leave a field alone.
    let has_choice =
        key == "end_routine" && matches!(target.kind.role(), Role::Keyed | Role::Master);
    std::iter::once(Input::Code(Syntax::Abap).at(key, label, help))
        .chain(has_choice.then(|| updates.by_default("rules")))
        .collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub source: Rc<ObjectView>,
    pub target: Rc<ObjectView>,
    pub field: String,
    pub rule: Option<Node>,
    pub in_force: Option<RuleInForce>,
    pub problems: Vec<(String, Diagnostic)>,
    pub onchange: Callback<Option<Node>>,
}

fn stores(view: &View, own: &str) -> Vec<String> {
    let fits = |kind: ObjectKind| {
        if own == "master_data" {
            kind == ObjectKind::Attributes
        } else {
            matches!(kind.role(), Role::Keyed | Role::Direct)
        }
    };
    view.objects
        .iter()
        .filter(|object| fits(object.kind))
        .map(|object| object.name.clone())
        .collect()
}

fn controls(view: &View, props: &Props, rule: &Node) -> Vec<Control> {
    let (own, sources) =
        (type_of(Some(rule)), [names(&props.source.fields), vec!["RECORDMODE".into()]].concat());
    let among = |names: Vec<String>| {
        Input::Choice(names.into_iter().map(|name| (name.clone(), name)).collect())
    };
    let target_field = props.target.fields.iter().find(|field| field.name == props.field);
    let is_figure = target_field.is_some_and(|field| field.is_key_figure);
    let variant = Input::Setting.at(
        "variant",
        "Fiscal year variant",
        "Such as V3, or a field that holds it. If empty, it is the row’s 0FISCVARNT, or else the calendar year.",
    );
    let key_date = [
        Input::Text
            .at(
                "key_date",
                "Key date",
                "A source field, a date such as 2026-12-31, or the word today.",
            )
            .by_default("today"),
        Input::choice(&[("start", "Its first day"), ("end", "Its last day")])
            .at("key_date_at", "Of a period, take", "")
            .by_default("start"),
        variant.clone(),
    ];
    let mut controls = match own {
        "from" => vec![among(sources).at("from", "Source field", "")],
        "constant" => vec![Input::Text.at("constant", "Constant", "")],
        "formula" => vec![Input::Code(Syntax::Formula).at("formula", "Formula", "")],
        "routine" => vec![Input::Code(Syntax::Abap).at(
            "routine",
            "Routine",
            "It reads SOURCE_FIELDS and sets RESULT, once for each record.",
        )],
        "time" => {
            vec![
                among(sources).at("time", "Source field", ""),
                one_of(
                    "As the field's name and length say",
                    TimePart::CHOICES.iter().map(|choice| choice.0.into()),
                )
                .at("to", "Convert to", ""),
                variant.clone(),
            ]
        }
        "translate" => {
            let rates = one_of("Choose…", stores(view, own)).at(
                "rates",
                "Rate table",
                "A DSO keyed by source currency, target currency and first valid day.",
            );
            [
                vec![
                    among(sources).at("translate", "Amount", ""),
                    Input::Text.at("to", "Into currency", ""),
                    rates,
                ],
                key_date.into(),
            ]
            .concat()
        }
        "master_data" | "read_dso" => {
            let store = rule.get(own).and_then(|name| view.object(name.scalar()?));
            let mut controls = vec![among(stores(view, own)).at(own, "Read from", "")];
            controls.extend(store.map(|store| {
                one_of("The one of the same name", names(&store.fields)).at("field", "Field", "")
            }));
            controls.extend(store.iter().flat_map(|store| &store.key).map(|part| {
                one_of("The one of the same name", sources.clone()).at(
                    &format!("key.{part}"),
                    &format!("Source field for {part}"),
                    "",
                )
            }));
            controls
                .extend(key_date.into_iter().filter(|_| store.is_some_and(|store| store.is_dated)));
            controls.push(Input::Optional("Use a value").at(
                "missing",
                "If the key is missing",
                "Otherwise the record fails.",
            ));
            controls
        }
        _ => Vec::new(),
    };
    let role = props.target.kind.role();
    let aggregations =
        [("overwrite", "Overwrite"), ("sum", "Sum"), ("min", "Minimum"), ("max", "Maximum")];
    // A cube cannot overwrite, and aggregates a key figure in one way for all its transformations.
    let cube_figure = target_field.filter(|_| is_figure && role == Role::Additive);
    let aggregations = Input::choice(&aggregations[usize::from(cube_figure.is_some())..]);
    let usual_aggregation = match &props.in_force {
        Some(in_force) if rule.get("aggregation").is_none() => &in_force.aggregation,
        _ if cube_figure.is_some() => "sum",
        _ => "overwrite",
    };
    let conversion = match &props.in_force {
        Some(in_force) if in_force.converts_alpha && rule.get("conversion").is_none() => {
            Input::choice(&[("", "ALPHA")]).at(
                "conversion",
                "Conversion",
                "BW always converts into a longer ALPHA field.",
            )
        }
        _ => Input::choice(&[("", "None"), ("ALPHA", "ALPHA")]).at("conversion", "Conversion", ""),
    };
    let has_master_data = view.objects.iter().any(|object| {
        object.kind.role() == Role::Master
            && object.name.split('/').next() == Some(&props.field)
            && object.name != props.target.name
    });
    let further = [
        (matches!(own, "from" | "") && !is_figure, conversion),
        (
            is_figure && matches!(role, Role::Keyed | Role::Additive),
            aggregations.at("aggregation", "Aggregation", "").by_default(usual_aggregation),
        ),
        (
            has_master_data,
            Input::Flag.at(
                "integrity",
                "Referential integrity",
                "A value that is not in the master data fails.",
            ),
        ),
    ];
    // A setting that the rule has is in force, so it shows even where the form would not offer it.
    let is_shown = |(applies, control): &(bool, Control)| {
        (*applies && rule.scalar().is_none()) || rule.get(&control.path).is_some()
    };
    controls.extend(further.into_iter().filter(is_shown).map(|(_, control)| control));
    controls
}

#[component]
pub fn RuleForm(props: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let (own, rule) =
        (type_of(props.rule.as_ref()), props.rule.clone().unwrap_or(Node::table::<String>([])));
    let (all, kept) = (
        view.clone(),
        Node::table(
            ["aggregation", "integrity"]
                .into_iter()
                .filter_map(|key| Some((key, rule.get(key)?.clone()))),
        ),
    );
    let likely = props
        .source
        .fields
        .iter()
        .find(|field| field.name == props.field)
        .or(props.source.fields.first())
        .map_or(String::new(), |field| field.name.clone());
    let onchange = props.onchange.reform(|rule: Node| {
        Some(rule).filter(|rule| rule.scalar().is_some() || !rule.entries().is_empty())
    });
    let choose = onchange.reform(move |own: String| {
        let start = match own.as_str() {
            "" => return kept.clone(),
            "initial" | "none" => return own.into(),
            "constant" => String::new(),
            "routine" => {
                format!("RESULT = SOURCE_FIELDS-{}.", likely.trim_start_matches('0').to_lowercase())
            }
            "master_data" | "read_dso" => stores(&all, &own).into_iter().next().unwrap_or_default(),
            _ => likely.clone(),
        };
        Node::table(std::iter::once((own, start.into())).chain(kept.entries().iter().cloned()))
    });
    let options: Vec<_> = TYPES.iter().map(|&(key, label)| (key.into(), label.into())).collect();
    html! {
        <div class="stacked">
            <label class="control">
                <span class="label">{ "Rule for " }{ &props.field }</span>
                { select("Rule type", &options, own, choose) }
            </label>
            { form(&page, &controls(&view, props, &rule), &rule, &props.problems, &onchange) }
            if own == "formula" {
                <details>
                    <summary>{ "Functions" }</summary>
                    <dl class="facts functions">
                        { for FUNCTIONS.iter().map(|own| html! { <><dt><code>{own.signature}</code></dt><dd>{own.help}</dd></> }) }
                    </dl>
                </details>
            }
        </div>
    }
}
