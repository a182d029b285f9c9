//! The problems that any sort of workbook can have.

use std::fmt::Display;

use crate::files::Unreadable;
use crate::files::unreadable::quoted_item;
use crate::message;
use crate::message::Message;

pub fn damaged(cause: Message) -> Unreadable {
    Unreadable::new(message!(WorkbookIsDamaged { cause }), message!(WorkbookIsDamagedHint))
}

/// A workbook that a library refuses, with that library's own words.
pub fn unopenable(error: impl Display) -> Unreadable {
    damaged(Message::verbatim(error.to_string()))
}

pub fn too_large(cause: Message) -> Unreadable {
    Unreadable::new(cause, message!(WorkbookIsTooLargeHint))
}

pub fn missing_sheet(wanted: Option<&str>, names: &[String]) -> Unreadable {
    let cause = match wanted {
        Some(sheet) => message!(WorkbookLacksSheet { sheet }),
        None => message!(WorkbookIsEmpty),
    };
    let sheets = names.iter().map(quoted_item);
    Unreadable::new(cause, message!(WorkbookLacksSheetHint { sheets: sheets.clone() }))
        .with_form_hint(message!(WorkbookLacksSheetFormHint { sheets }))
}
