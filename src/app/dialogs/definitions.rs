//! The controls for each section of a model.

use stagelab::lab::view::{ObjectView, View};
use stagelab::model::{Node, ObjectKind, Role};

use super::tasks::{characteristics, names};
use crate::forms::{Control, Input, one_of};
use crate::widgets::Syntax;

/// Each section that can be added to, with its name and purpose.
pub const SECTIONS: [(&str, &str, &str); 11] = [
    ("field", "Field", "A characteristic or key figure"),
    ("source_table", "Source table", "A table in the source system"),
    ("datasource", "DataSource", "Where rows come in, with its PSA"),
    ("dso", "DSO", "Standard, write-optimized or direct update"),
    ("adso", "Advanced DSO", "One store for every purpose"),
    ("cube", "InfoCube", "Facts that only add up"),
    ("dtp", "DTP", "Moves rows from one object to another"),
    ("multiprovider", "MultiProvider", "A union of classic stores"),
    ("infoset", "InfoSet", "A join of classic stores"),
    ("composite", "CompositeProvider", "Unions and joins, also of ADSOs"),
    ("chain", "Process chain", "Runs loads by itself"),
];

pub const ADSO_TYPES: [(&str, &str); 5] = [
    ("standard", "Standard"),
    ("staging", "Staging"),
    ("corporate-memory", "Corporate memory"),
    ("data-mart", "Data mart"),
    ("direct-update", "Direct update"),
];

fn objects(view: &View, test: impl Fn(&ObjectView) -> bool) -> Vec<String> {
    view.objects.iter().filter(|object| test(object)).map(|object| object.name.clone()).collect()
}

/// Says that a store may have more fields than are ticked, if the model has any that come along.
fn companions(view: &View) -> &'static str {
    match view.fields.iter().any(|field| matches!(field.kind.as_str(), "CUKY" | "UNIT")) {
        true => "A key figure brings its currency or unit along, ticked or not.",
        false => "",
    }
}

/// `draft` decides which controls apply. A new definition is asked only for what it needs.
pub fn controls(
    section: &str,
    draft: &Node,
    view: &std::rc::Rc<View>,
    is_new: bool,
) -> Vec<Control> {
    let object = |key: &str| view.object(draft.get(key)?.scalar()?).cloned();
    let stores = |test: &dyn Fn(ObjectKind) -> bool| {
        objects(view, |object| object.kind.is_provider() && test(object.kind))
    };
    match section {
        "field" => field(view, draft, is_new),
        "datasource" => datasource(draft, view),
        "source_table" => vec![
            Input::Names(characteristics(&view.fields)).at("key", "Key fields", ""),
            Input::Names(names(&view.fields)).at("data", "Data fields", ""),
            one_of("None", characteristics(&view.fields)).at(
                "timestamp",
                "Timestamp field",
                "Each posting stamps it, for a generic delta.",
            ),
        ],
        "chain" => vec![
            Input::Setting.at(
                "start",
                "Start",
                "As in “every 60s”. Left blank, it is started by hand or, if streaming, pushed by its queue.",
            ),
            Input::Flag.at(
                "streaming",
                "Streaming",
                "Runs that overlap queue up and merge. In a classic chain they wait, and fail after ten minutes.",
            ),
            Input::Steps(view.clone()).at("steps", "Processes", ""),
        ],
        "cube" => vec![Input::Names(names(&view.fields)).at("fields", "Fields", companions(view))],
        "dso" | "adso" => store(section, draft, view, is_new),
        "dtp" if is_new => vec![
            one_of("Choose…", objects(view, |object| object.kind != ObjectKind::SourceTable))
                .at("source", "Source", ""),
            one_of("Choose…", objects(view, |object| object.kind.is_target())).at(
                "target",
                "Target",
                "Fields of the same name are assigned directly.",
            ),
            Input::choice(&[("delta", "Delta"), ("full", "Full")]).at("mode", "Mode", ""),
        ],
        "dtp" => object("source")
            .zip(object("target"))
            .map(|(source, target)| dtp(draft, view, &source, &target))
            .unwrap_or_default(),
        "settings" => {
            let help = "Characters that may get a SID besides capitals, digits and !\"%&'()*+,-./:;<=>?_ as in transaction RSKC. ALL_CAPITAL permits all but lower case.";
            vec![
                Input::Text.at("permitted_characters", "Permitted characters", help),
                Input::Text.at("start", "Simulated time starts at", "Routines see it as sy-datum and sy-uzeit."),
                Input::Text.at("language", "Language of texts", ""),
                Input::FiscalVariants.at("fiscal_variants", "Fiscal year variants", "K4, V3, V6 and V9 need no entry."),
                Input::Number.at(
                    "request_ms",
                    "Cost model: a request, ms",
                    "These give simulated durations. They are a model, not SAP's timings.",
                ),
                Input::Number.at("package_ms", "A package, ms", ""),
                Input::Number.at("load_row_us", "A row in a load, µs", ""),
                Input::Number.at("transfer_row_us", "A row in a DTP, µs", ""),
                Input::Number.at("activation_row_us", "A row in an activation, µs", ""),
            ]
        }
        _ => {
            let parts = stores(&|kind| section == "composite" || !kind.is_advanced());
            let joinable = parts
                .iter()
                .filter_map(|name| Some((name.clone(), characteristics(&view.object(name)?.fields))))
                .collect();
            let label = if section == "infoset" { "Left store" } else { "Stores in the union" };
            let joins = (section != "multiprovider").then(|| {
                Input::Joins(joinable).at("joins", "Joins", "A left outer join keeps rows that have no partner. A query counts each row once, unless the join is declared 1:1.")
            });
            std::iter::once(Input::Names(parts).at("parts", label, "")).chain(joins).collect()
        }
    }
}

fn datasource(draft: &Node, view: &View) -> Vec<Control> {
    let value = |key: &str| draft.get(key).and_then(Node::scalar).unwrap_or_default();
    let (fields, tables) = (
        [names(&view.fields), vec!["RECORDMODE".into()]].concat(),
        objects(view, |object| object.kind == ObjectKind::SourceTable),
    );
    let (reads, is_generic) =
        (!value("table").is_empty(), draft.get("generic_delta") == Some(&true.into()));
    let is_sapi = reads && value("context") != "slt";
    let usual_process = if is_generic { "AIE" } else { "ABR" };
    let processes = [
        ("ABR", "ABR: before and after images"),
        ("AIM", "AIM: after images"),
        ("AIMD", "AIMD: after images and deletions"),
        ("AIE", "AIE: after images, pulled"),
        ("ADD", "ADD: differences"),
        ("full", "Full loads only"),
    ];
    let modes = [
        ("direct", "Direct delta"),
        ("queued", "Queued delta"),
        ("unserialized", "Unserialized V3"),
    ];
    let controls = [
        (
            true,
            Input::Names(fields).at(
                "fields",
                "Fields",
                "With RECORDMODE it delivers images, such as deletions.",
            ),
        ),
        (
            !tables.is_empty(),
            one_of("None: files and typed rows", tables).at("table", "Source table", ""),
        ),
        (
            reads,
            Input::choice(&[("sapi", "ODP-SAPI extractor"), ("slt", "ODP-SLT replication")])
                .at("context", "Context", "")
                .by_default("sapi"),
        ),
        (
            is_sapi,
            Input::choice(&processes)
                .at("delta_process", "Delta process", "")
                .by_default(usual_process),
        ),
        (
            is_sapi,
            Input::choice(&modes)
                .at("update_mode", "Update mode", "The last two need a collective job.")
                .by_default("direct"),
        ),
        (reads, Input::Setting.at("retention", "Keep confirmed data for", "24h if left blank.")),
        (
            is_sapi,
            Input::Flag.at("setup_tables", "Setup tables", "An init reads these, not the table."),
        ),
        (
            is_sapi && (is_generic || value("delta_process") == "AIE"),
            Input::Flag.at("generic_delta", "Generic delta", "By the table's timestamp field."),
        ),
        (
            is_generic,
            Input::Setting.at(
                "safety_lower",
                "Lower safety interval",
                "Reads this much again each time.",
            ),
        ),
        (
            is_generic,
            Input::Setting.at(
                "safety_upper",
                "Upper safety interval",
                "Leaves the newest rows for next time.",
            ),
        ),
    ];
    controls
        .into_iter()
        .filter(|(applies, control)| *applies || draft.get(&control.path).is_some())
        .map(|control| control.1)
        .collect()
}

fn field(view: &View, draft: &Node, is_new: bool) -> Vec<Control> {
    let of_kind =
        |kind: &str| one_of("None", names(view.fields.iter().filter(|field| field.kind == kind)));
    let mut controls = vec![
        Input::Text.at(
            "type",
            "Type",
            "CHAR(10), NUMC(6), DATS, TIMS, CUKY, UNIT, INT, DEC(15,3), QUAN(15,3) or CURR(15,2).",
        ),
        Input::Text.at("caption", "Heading in a file", "If it differs from the name."),
        of_kind("CUKY").at("currency", "Currency field", ""),
        of_kind("UNIT").at("unit", "Unit field", ""),
        Input::choice(&[("none", "None"), ("ALPHA", "ALPHA")])
            .at("conversion", "Conversion", "ALPHA pads numbers with leading zeros.")
            .by_default("none"),
        Input::Flag.at(
            "lowercase",
            "Lower case allowed",
            "Without this, a value with small letters gets no SID.",
        ),
    ];
    let (all, characteristics) = (names(&view.fields), characteristics(&view.fields));
    let master_data = [
        Input::Names(all.clone()).at(
            "attributes",
            "Attributes",
            "With any, the field can be a DTP's target.",
        ),
        Input::Names(all).at(
            "time_dependent",
            "Time-dependent attributes",
            "Loads give their period in DATEFROM and DATETO.",
        ),
        Input::Names(characteristics.clone()).at(
            "texts",
            "Texts",
            "They are loaded into NAME/TEXTS.",
        ),
        Input::Names(characteristics.clone()).at(
            "compounding",
            "Compounded with",
            "A value is unique only together with these.",
        ),
        one_of("None", characteristics).at("language", "Language field of its texts", ""),
    ];
    let is_figure = draft
        .get("type")
        .and_then(Node::scalar)
        .and_then(|kind| kind.parse::<stagelab::data::Kind>().ok())
        .is_some_and(|kind| kind.is_key_figure());
    controls.extend(master_data.into_iter().filter(|_| !is_new && !is_figure));
    let routine = Input::Code(Syntax::Abap).at(
        "transfer_routine",
        "Transfer routine",
        "It may change RESULT after this field's rule, in every transformation from a DataSource.",
    );
    controls.extend((!is_new).then_some(routine));
    controls
}

fn store(section: &str, draft: &Node, view: &View, is_new: bool) -> Vec<Control> {
    let kind = draft.get("type").and_then(Node::scalar).unwrap_or("standard");
    let dso_types = [
        ("standard", "Standard"),
        ("write-optimized", "Write-optimized"),
        ("direct-update", "Direct update"),
    ];
    let (classic, activates) = (section == "dso", matches!(kind, "standard" | "corporate-memory"));
    let has_key = draft.get("key").is_some_and(|key| !key.items().is_empty());
    let is_unique_unless_told = kind == "write-optimized" && has_key && !is_new;
    let key_help = if activates || kind == "direct-update" {
        "Rows that agree in all of these overwrite each other."
    } else {
        ""
    };
    let sids = Input::choice(&[
        ("activation", "At activation"),
        ("reporting", "At reporting"),
        ("never", "Never"),
    ]);
    let mut controls = vec![
        Input::choice(if classic { &dso_types } else { &ADSO_TYPES }).at("type", "Type", ""),
        Input::Names(characteristics(&view.fields)).at("key", "Key fields", key_help),
        Input::Names(names(&view.fields)).at("data", "Data fields", companions(view)),
    ];
    let settings = [
        (
            classic && activates,
            sids.at("sids", "SIDs", "Drawing a SID checks the value's characters.")
                .by_default("activation"),
        ),
        (activates, Input::Number.at("package_size", "Activation package size", "")),
        (activates, Input::Number.at("processes", "Activation processes", "")),
        (
            activates || kind == "write-optimized",
            Input::Flag
                .at("unique", "Unique records", "A key that is there already is an error.")
                .by_default(is_unique_unless_told),
        ),
        (
            kind == "write-optimized",
            Input::Flag.at(
                "delta_consistency",
                "Check delta consistency",
                "A request that a delta has fetched cannot be deleted.",
            ),
        ),
        (
            !classic && kind == "standard",
            Input::Flag.at(
                "snapshot",
                "Snapshot",
                "Each request also deletes the active keys that it lacks.",
            ),
        ),
        (
            kind == "corporate-memory",
            Input::Flag.at(
                "keep_inbound",
                "Keep inbound data",
                "Activation leaves the requests in the inbound table.",
            ),
        ),
        (
            !classic,
            Input::Flag.at(
                "field_based",
                "Field-based",
                "Plain fields: no SIDs and no character check.",
            ),
        ),
    ];
    let applies = |(applies, control): &(bool, Control)| {
        let is_asked = !is_new || (control.path == "unique" && kind == "write-optimized");
        (*applies && is_asked) || draft.get(&control.path) == Some(&true.into())
    };
    controls.extend(settings.into_iter().filter(applies).map(|setting| setting.1));
    controls
}

fn dtp(draft: &Node, view: &View, source: &ObjectView, target: &ObjectView) -> Vec<Control> {
    let value = |key: &str| draft.get(key).and_then(Node::scalar).unwrap_or_default();
    let (delta, fields) = (value("mode") == "delta", names(&source.fields));
    let errors = [
        ("stop", "Stop: drop the package"),
        ("off", "Off: drop it, name no record"),
        ("request-red", "Error stack, request red"),
        ("request-green", "Error stack, request green"),
    ];
    let overlaps = [
        ("off", "Keep them"),
        ("covered", "Delete those it covers"),
        ("any", "Delete any that overlap"),
    ];
    let group = "Rows with equal values stay in one package, and wait behind a failed one. Left alone, a DTP with an error stack groups by the target's key.";
    let has_stack = value("errors").starts_with("request");
    // DTPs between the same objects share their transformation, and so the proposal.
    let twin = view.dtps.iter().find(|dtp| dtp.source == source.name && dtp.target == target.name);
    let usual_group =
        Node::list(twin.filter(|_| has_stack).map_or(Vec::new(), |dtp| dtp.proposed_group.clone()));
    let settings = [
        (true, Input::choice(&[("delta", "Delta"), ("full", "Full")]).at("mode", "Mode", "")),
        (true, Input::choice(&errors).at("errors", "Error handling", "")),
        (
            source.extractor.is_some(),
            Input::choice(&[("source", "The source system and its queue"), ("psa", "The PSA")])
                .at("extract_from", "Extracts from", "")
                .by_default("source"),
        ),
        (true, Input::Number.at("package_size", "Package size", "")),
        (true, Input::Number.at("processes", "Parallel processes", "")),
        (has_stack, Input::Number.at("max_errors", "Most errors in a package", "")),
        (
            delta && source.kind.has_changelog(),
            Input::choice(&[("active", "The active table"), ("changelog", "The change log")])
                .at("init_from", "The first delta reads", "")
                .by_default("active"),
        ),
        (
            target.kind.role() == Role::Additive,
            Input::choice(&overlaps).at(
                "delete_overlapping",
                "Earlier requests with an overlapping filter",
                "",
            ),
        ),
        (
            true,
            Input::Names(fields.clone())
                .at("semantic_group", "Semantic group", group)
                .by_default(usual_group),
        ),
        (true, Input::Conditions(fields).at("filter", "Filter", "")),
        (
            true,
            Input::Flag.at(
                "request_by_request",
                "Request by request",
                "Each source request makes a request of its own.",
            ),
        ),
        (
            target.kind.role() == Role::Master,
            Input::Flag.at(
                "duplicate_keys",
                "Handle duplicate keys",
                "The last row with a key wins. Otherwise the second fails.",
            ),
        ),
        (
            delta,
            Input::Flag.at(
                "only_once",
                "Only get delta once",
                "What was fetched is not fetched again, even after a deletion.",
            ),
        ),
    ];
    // A setting that is switched on stays in sight, so that it can be switched off.
    let is_shown = |(applies, control): &(bool, Control)| {
        *applies || draft.get(&control.path) == Some(&true.into())
    };
    settings.into_iter().filter(is_shown).map(|(_, control)| control).collect()
}
