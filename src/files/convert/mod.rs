//! Workbooks, web pages and encodings other than UTF-8. Their libraries are larger than the whole
//! engine, so in a browser they are a module of their own, `sheets`. Other hosts link them in.

mod cell_text;
mod currency_formats;
mod encoding;
mod formulas;
mod html;
mod html_tables;
mod linked;
mod masks;
mod problems;
mod sheet_text;
mod workbook;
mod xlsx;

pub use encoding::TextDecoder;
pub use linked::Linked;
pub use workbook::read_sheet;
pub use xlsx::XlsxWriter;
