//! The keys with which a `load` step says how to read its file.
//!
//! Whatever is left out is worked out from the file. `files::FileOptions` checks the values.

use super::step::REMARKS;
use crate::files::{FileOptions, SettingKey};
use crate::message;
use crate::model::format::{
    ChoiceKey, Choices, FlagKey, Input, KeyTable, MapKeys, NodeKey, NumberKey, TextKey, ValueShape,
    key,
};
use crate::{choices, key_table, words};

pub static KEYS: KeyTable = key_table!(
    KeyTable::new("file_settings").extending(&REMARKS),
    [
        SHEET,
        ENCODING,
        SEPARATOR,
        MULTILINE,
        HEADER,
        HEADER_LINES,
        TOTAL_LINES,
        DECIMAL,
        DATE_FORMAT,
        AMOUNTS
    ]
);

pub static SHEET: TextKey = key::value(SettingKey::Sheet.name())
    .means(words!(FileKeySheet))
    .label(words!(FileKeySheetLabel))
    .help(words!(FileKeySheetHelp))
    .input(|_| Input::Setting);

pub static ENCODING: TextKey = key::text(SettingKey::Encoding.name())
    .means(words!(FileKeyEncoding))
    .label(words!(FileKeyEncodingLabel))
    .input(|_| usual_values(ENCODINGS));

pub const ENCODINGS: Choices<()> = choices![
    "utf-8" => (), FileKeyEncodingUtf8;
    "utf-16le" => (), FileKeyEncodingUtf16le;
    "windows-1252" => (), FileKeyEncodingWindows1252;
    "windows-1250" => (), FileKeyEncodingWindows1250;
    "windows-1257" => (), FileKeyEncodingWindows1257;
    "windows-1251" => (), FileKeyEncodingWindows1251;
    "windows-1253" => (), FileKeyEncodingWindows1253;
    "windows-1254" => (), FileKeyEncodingWindows1254;
    "shift_jis" => (), FileKeyEncodingShiftJis;
    "gbk" => (), FileKeyEncodingGbk;
    "big5" => (), FileKeyEncodingBig5;
    "euc-kr" => (), FileKeyEncodingEucKr;
];

pub static SEPARATOR: TextKey = key::text(SettingKey::Separator.name())
    .means(words!(FileKeySeparator))
    .label(words!(FileKeySeparatorLabel))
    .input(|_| usual_values(SEPARATORS));

const SEPARATORS: Choices<()> = choices![
    "," => (), FileKeySeparatorComma;
    ";" => (), FileKeySeparatorSemicolon;
    "\t" => (), FileKeySeparatorTab;
    "|" => (), FileKeySeparatorBar;
    "fixed" => (), FileKeySeparatorFixed;
];

pub static MULTILINE: FlagKey = key::flag(SettingKey::Multiline.name())
    .without_default()
    .means(words!(FileKeyMultiline))
    .label(words!(FileKeyMultilineLabel));

pub static HEADER: FlagKey = key::flag(SettingKey::Header.name())
    .by_default(true)
    .means(words!(FileKeyHeader))
    .label(words!(FileKeyHeaderLabel))
    .help(words!(FileKeyHeaderHelp));

pub static HEADER_LINES: NumberKey =
    key::number(SettingKey::HeaderLines.name(), FileOptions::HEADER_LINES)
        .means(words!(FileKeyHeaderLines))
        .label(words!(FileKeyHeaderLinesLabel))
        .help(words!(FileKeyHeaderLinesHelp));

pub static TOTAL_LINES: ChoiceKey<()> = key::choice(SettingKey::TotalLines.name(), FATES_OF_TOTALS)
    .without_default()
    .means(words!(FileKeyTotalLines))
    .label(words!(FileKeyTotalLinesLabel))
    .blank(words!(FileKeyBlank));

const FATES_OF_TOTALS: Choices<()> = choices![
    "skip" => (), FileKeyTotalLinesSkip;
    "keep" => (), FileKeyTotalLinesKeep;
];

pub static DECIMAL: NodeKey = key::nested(SettingKey::Decimal.name(), MARK_OR_MARKS)
    .means(words!(FileKeyDecimal))
    .label(words!(FileKeyDecimalLabel))
    .input(|_| usual_values(MARKS));

const MARKS: Choices<()> = choices![
    "." => (), FileKeyDecimalPoint;
    "," => (), FileKeyDecimalComma;
];

const MARK: ValueShape = ValueShape::Choice(MARKS.keywords);
const MARK_OR_MARKS: ValueShape = ValueShape::AnyOf(&[MARK, ValueShape::map(MapKeys::Any, &MARK)]);

pub static DATE_FORMAT: TextKey = key::text(SettingKey::DateFormat.name())
    .means(words!(FileKeyDateFormat))
    .label(words!(FileKeyDateFormatLabel))
    .input(|_| usual_values(DATE_ORDERS));

const DATE_ORDERS: Choices<()> = choices![
    "DD/MM/YYYY" => (), FileKeyDayFirst;
    "MM/DD/YYYY" => (), FileKeyMonthFirst;
];

pub static AMOUNTS: ChoiceKey<()> = key::choice(SettingKey::Amounts.name(), AMOUNT_FORMATS)
    .means(words!(FileKeyAmounts))
    .label(words!(FileKeyAmountsLabel));

const AMOUNT_FORMATS: Choices<()> = choices![
    "external" => (), FileKeyAmountsExternal;
    "internal" => (), FileKeyAmountsInternal;
];

/// A form offers the usual values of a key that takes others too.
fn usual_values(choices: Choices<()>) -> Input {
    let mut options = vec![(String::new(), message!(FileKeyBlank))];
    options.extend(choices.keywords.iter().map(|keyword| (keyword.name.into(), keyword.title())));
    Input::Choice(options)
}
