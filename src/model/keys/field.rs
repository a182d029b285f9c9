//! The keys of a `[field]`, which SAP calls an InfoObject.

use crate::data::Kind;
use crate::language::Language;
use crate::model::format::referent::{CHARACTERISTICS, FIELDS};
use crate::model::format::{
    ChoiceKey, FieldClass, FlagKey, FormDraft, Input, KeyTable, NamesKey, Noun, Referent, TextKey,
    ValueShape, key,
};
use crate::model::{Node, Value};
use crate::{choices, keys, message, words};

/// A field is written as its type alone, or as a table.
pub static DEFINITION: ValueShape =
    ValueShape::AnyOf(&[ValueShape::Text, ValueShape::Table(&KEYS)]);

/// Fields that many models have, with their types. The page adds one with a click.
pub const USUAL_FIELDS: [(&str, &str); 7] = [
    ("ORDER", "CHAR(10)"),
    ("ITEM", "NUMC(3)"),
    ("CUSTOMER", "CHAR(10)"),
    ("MATERIAL", "CHAR(18)"),
    ("DAY", "DATS"),
    ("QTY", "INT"),
    ("AMOUNT", "DEC(15,2)"),
];

keys! {
    pub static KEYS = KeyTable::new("field");

    TYPE: TextKey = key::text("type")
        .required("\"CHAR(10)\"")
        .means(words!(KeyFieldType))
        .called(words!(KeyTypeTerm))
        .label(words!(KeyTypeLabel))
        .help(words!(KeyFieldTypeHelp))
        .starting_with(|_| "CHAR(10)".into());

    CAPTION: TextKey = key::value("caption")
        .means(words!(KeyFieldCaption))
        .called(words!(KeyFieldCaptionTerm))
        .label(words!(KeyFieldCaptionLabel))
        .help(words!(KeyFieldCaptionHelp));

    CURRENCY: TextKey = key::name("currency", CURRENCIES)
        .only_for(|draft| has_type(draft, Kind::is_key_figure), words!(KeyFieldCurrencyHome))
        .means(words!(KeyFieldCurrency))
        .called(words!(KeyFieldCurrencyTerm))
        .label(words!(KeyFieldCurrencyLabel));

    UNIT: TextKey = key::name("unit", UNITS)
        .only_for(can_have_unit, words!(KeyFieldUnitHome))
        .means(words!(KeyFieldUnit))
        .called(words!(KeyFieldUnitTerm))
        .label(words!(KeyFieldUnitLabel));

    /// Whether it has the ALPHA conversion.
    CONVERSION: ChoiceKey<bool> =
        key::choice("conversion", choices!["none" => false, ChoiceOfNone; "ALPHA" => true;])
            .only_for(can_be_padded, words!(KeyFieldConversionHome))
            .means(words!(KeyFieldConversion))
            .called(words!(KeyFieldConversionTerm))
            .label(words!(KeyConversionLabel))
            .help(words!(KeyFieldConversionHelp));

    LOWERCASE: FlagKey = key::flag("lowercase")
        .only_for(|draft| has_type(draft, Kind::is_text), words!(KeyFieldLowercaseHome))
        .means(words!(KeyFieldLowercase))
        .label(words!(KeyFieldLowercaseLabel))
        .help(words!(KeyFieldLowercaseHelp))
        .spelled_out();

    ATTRIBUTES: NamesKey = master_data("attributes", FIELDS)
        .means(words!(KeyFieldAttributes))
        .called(words!(KeyFieldAttributesTerm))
        .label(words!(KeyFieldAttributesLabel))
        .help(words!(KeyFieldAttributesHelp));

    TIME_DEPENDENT: NamesKey = master_data("time_dependent", FIELDS)
        .means(words!(KeyFieldTimeDependent))
        .called(words!(KeyFieldTimeDependentTerm))
        .label(words!(KeyFieldTimeDependentLabel))
        .help(words!(KeyFieldTimeDependentHelp));

    TEXTS: NamesKey = master_data("texts", CHARACTERISTICS)
        .means(words!(KeyFieldTexts))
        .called(words!(KeyFieldTextsTerm))
        .label(words!(KeyFieldTextsLabel))
        .help(words!(KeyFieldTextsHelp));

    COMPOUNDING: NamesKey = master_data("compounding", CHARACTERISTICS)
        .means(words!(KeyFieldCompounding))
        .called(words!(KeyFieldCompoundingTerm))
        .label(words!(KeyFieldCompoundingLabel))
        .help(words!(KeyFieldCompoundingHelp));

    /// Only the first name counts, so the form offers one.
    LANGUAGE: NamesKey = master_data("language", CHARACTERISTICS)
        .means(words!(KeyFieldLanguage))
        .called(words!(KeyLanguageTerm))
        .label(words!(KeyFieldLanguageLabel))
        .input(one_characteristic);

    TRANSFER_ROUTINE: TextKey = key::code("transfer_routine", Language::Abap)
        .means(words!(KeyFieldTransferRoutine))
        .called(words!(KeyFieldTransferRoutineTerm))
        .label(words!(KeyFieldTransferRoutineLabel))
        .help(words!(KeyFieldTransferRoutineHelp))
        .asked_later();
}

/// The keys that name the fields of its master data.
pub static MASTER_DATA: [&NamesKey; 5] =
    [&ATTRIBUTES, &TIME_DEPENDENT, &TEXTS, &COMPOUNDING, &LANGUAGE];

const CURRENCIES: Referent =
    Referent::new(Noun::Field, |draft| of_class(draft, FieldClass::Currency));
const UNITS: Referent = Referent::new(Noun::Field, |draft| of_class(draft, FieldClass::Unit));

/// Only a characteristic has master data.
const fn master_data(name: &'static str, fields: Referent) -> NamesKey {
    key::names(name, fields).applies(|draft| !has_type(draft, Kind::is_key_figure)).asked_later()
}

/// A definition as a table, also where it is written as its type alone.
pub fn as_table(definition: &Node) -> Node {
    match definition.value {
        Value::Table(_) => definition.clone(),
        _ => Node::table([(TYPE.name, definition.clone())]),
    }
}

/// The type of a definition, if it can be read.
pub fn type_of(definition: &Node) -> Option<Kind> {
    TYPE.get(definition).unwrap_or(definition).scalar()?.parse().ok()
}

fn has_type(draft: &FormDraft, test: fn(Kind) -> bool) -> bool {
    type_of(draft.node).is_some_and(test)
}

fn can_be_padded(draft: &FormDraft) -> bool {
    has_type(draft, |kind| matches!(kind, Kind::Char(_) | Kind::Numc(_)))
}

fn can_have_unit(draft: &FormDraft) -> bool {
    has_type(draft, Kind::is_key_figure) && CURRENCY.get(draft.node).is_none()
}

fn of_class(draft: &FormDraft, class: FieldClass) -> Vec<String> {
    let fields = draft.inventory.fields.iter().filter(|field| field.class == class);
    fields.map(|field| field.name.clone()).collect()
}

fn one_characteristic(draft: &FormDraft) -> Input {
    Input::among(Some(message!(ChoiceOfNone)), (CHARACTERISTICS.offered)(draft))
}
