//! The keys of a `[datasource]`. With a `table`, it has an extractor in the source system.

use super::common::with_record_mode;
use super::store;
use crate::data::RecordMode;
use crate::model::format::{
    ChoiceKey, Choices, DurationKey, FieldEntry, FlagKey, FormDraft, Inventory, KeyTable, NamesKey,
    Noun, Referent, TextKey, key,
};
use crate::model::{DeltaProcess, Node, ObjectKind, UpdateMode};
use crate::{choices, keys, words};

/// Whether the table is replicated by triggers (SLT).
const CONTEXTS: Choices<bool> = choices![
    "sapi" => false, ChoiceContextSapi;
    "slt" => true, ChoiceContextSlt;
];

pub const DELTA_PROCESSES: Choices<DeltaProcess> = choices![
    "ABR" => DeltaProcess::Abr, ChoiceDeltaProcessAbr;
    "AIM" => DeltaProcess::Aim, ChoiceDeltaProcessAim;
    "AIMD" => DeltaProcess::Aimd, ChoiceDeltaProcessAimd;
    "AIE" => DeltaProcess::Aie, ChoiceDeltaProcessAie;
    "ADD" => DeltaProcess::Add, ChoiceDeltaProcessAdd;
    "full" => DeltaProcess::Full, ChoiceDeltaProcessFull;
];

const UPDATE_MODES: Choices<UpdateMode> = choices![
    "direct" => UpdateMode::Direct, ChoiceUpdateModeDirect;
    "queued" => UpdateMode::Queued, ChoiceUpdateModeQueued;
    "unserialized" => UpdateMode::Unserialized, ChoiceUpdateModeUnserialized;
];

keys! {
    pub static KEYS = KeyTable::new("datasource").extending(&EXTRACTOR);

    FIELDS: NamesKey = store::fields(DELIVERABLE)
        .means(words!(KeyDataSourceFields))
        .help(words!(KeyDataSourceFieldsHelp));

    TABLE: TextKey = key::name("table", SOURCE_TABLES)
        .means(words!(KeyDataSourceTable))
        .called(words!(KeyDataSourceTableTerm))
        .label(words!(KeyDataSourceTableLabel))
        .blank(words!(KeyDataSourceTableBlank))
        .applies(|draft| !source_tables(draft).is_empty())
        .staying_in_sight()
        .on_change(follow_source_table);
}

keys! {
    /// The keys that need a `table`.
    pub static EXTRACTOR = KeyTable::new("extractor");

    CONTEXT: ChoiceKey<bool> = key::choice("context", CONTEXTS)
        .means(words!(KeyExtractorContext))
        .called(words!(KeyExtractorContextTerm))
        .label(words!(KeyExtractorContextLabel))
        .applies(has_table)
        .staying_in_sight();

    DELTA_PROCESS: ChoiceKey<DeltaProcess> = key::choice("delta_process", DELTA_PROCESSES)
        .by_default_from(usual_process)
        .means(words!(KeyExtractorDeltaProcess))
        .called(words!(KeyExtractorDeltaProcessTerm))
        .label(words!(KeyExtractorDeltaProcessLabel))
        .applies(is_sapi)
        .staying_in_sight();

    UPDATE_MODE: ChoiceKey<UpdateMode> = key::choice("update_mode", UPDATE_MODES)
        .means(words!(KeyExtractorUpdateMode))
        .called(words!(KeyExtractorUpdateModeTerm))
        .label(words!(KeyExtractorUpdateModeLabel))
        .help(words!(KeyExtractorUpdateModeHelp))
        .applies(is_sapi)
        .staying_in_sight();

    RETENTION: DurationKey = key::duration("retention")
        .by_default("1d")
        .means(words!(KeyExtractorRetention))
        .called(words!(KeyExtractorRetentionTerm))
        .label(words!(KeyExtractorRetentionLabel))
        .help(words!(KeyExtractorRetentionHelp))
        .applies(has_table)
        .staying_in_sight();

    SETUP_TABLES: FlagKey = key::flag("setup_tables")
        .means(words!(KeyExtractorSetupTables))
        .called(words!(KeyExtractorSetupTablesTerm))
        .label(words!(KeyExtractorSetupTablesLabel))
        .help(words!(KeyExtractorSetupTablesHelp))
        .applies(is_sapi)
        .staying_in_sight();

    GENERIC_DELTA: FlagKey = key::flag("generic_delta")
        .means(words!(KeyExtractorGenericDelta))
        .called(words!(KeyExtractorGenericDeltaTerm))
        .label(words!(KeyExtractorGenericDeltaLabel))
        .help(words!(KeyExtractorGenericDeltaHelp))
        .applies(is_pulled)
        .staying_in_sight();

    SAFETY_LOWER: DurationKey = key::duration("safety_lower")
        .by_default("0s")
        .means(words!(KeyExtractorSafetyLower))
        .called(words!(KeyExtractorSafetyLowerTerm))
        .label(words!(KeyExtractorSafetyLowerLabel))
        .help(words!(KeyExtractorSafetyLowerHelp))
        .applies(is_generic)
        .staying_in_sight();

    SAFETY_UPPER: DurationKey = key::duration("safety_upper")
        .by_default("0s")
        .means(words!(KeyExtractorSafetyUpper))
        .called(words!(KeyExtractorSafetyUpperTerm))
        .label(words!(KeyExtractorSafetyUpperLabel))
        .help(words!(KeyExtractorSafetyUpperHelp))
        .applies(is_generic)
        .staying_in_sight();
}

const DELIVERABLE: Referent =
    Referent::new(Noun::Field, |draft| with_record_mode(&draft.inventory.fields));
const SOURCE_TABLES: Referent = Referent::new(Noun::SourceTable, source_tables);

fn source_tables(draft: &FormDraft) -> Vec<String> {
    draft.inventory.objects_where(&|object| object.kind == ObjectKind::SourceTable)
}

fn has_table(draft: &FormDraft) -> bool {
    !TABLE.of(draft.node).is_empty()
}

fn is_sapi(draft: &FormDraft) -> bool {
    has_table(draft) && !CONTEXT.of(draft.node)
}

fn is_pulled(draft: &FormDraft) -> bool {
    is_sapi(draft) && DELTA_PROCESS.of(draft.node) == DeltaProcess::Aie
}

fn is_generic(draft: &FormDraft) -> bool {
    GENERIC_DELTA.of(draft.node)
}

fn usual_process(draft: &FormDraft) -> Node {
    let process = if is_generic(draft) { DeltaProcess::Aie } else { DeltaProcess::Abr };
    DELTA_PROCESSES.name_of(process).into()
}

/// An extractor delivers only fields of its table. It needs RECORDMODE too, or its before images
/// and deletions would pass for new rows.
fn follow_source_table(_: &Node, draft: &mut Node, inventory: &Inventory) {
    let Some(table) = inventory.object(TABLE.of(draft)) else {
        for key in EXTRACTOR.keys() {
            draft.remove(key.name);
        }
        return;
    };
    let in_table = FieldEntry::names(&table.fields);
    let mut fields = FIELDS.of(draft);
    fields.retain(|name| in_table.contains(name));
    if fields.is_empty() {
        fields = in_table;
    }
    fields.push(RecordMode::FIELD.into());
    FIELDS.set(draft, Node::list(fields));
}
