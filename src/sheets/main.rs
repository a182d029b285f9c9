//! Workbooks and encodings as a WebAssembly module of their own, which a host loads when a file
//! needs it.
//!
//! The engine calls `readSheet` and `openDecoder` once `useSheets` has given it this module. A
//! refusal is thrown as the bytes of an `Unreadable` in postcard. So it stays a fact, and this
//! module needs neither the catalogue nor the code that words a message.

use js_sys::Uint8Array;
use stagelab::files::{Decoder, Sheet, Unreadable, convert};
use wasm_bindgen::prelude::*;

fn thrown(problem: Unreadable) -> JsValue {
    Uint8Array::from(&postcard::to_allocvec(&problem).unwrap_or_default()[..]).into()
}

#[wasm_bindgen(getter_with_clone)]
pub struct ConvertedSheet {
    pub name: String,
    pub names: Vec<String>,
    pub text: Uint8Array,
    pub details: JsValue,
}

#[wasm_bindgen(js_name = readSheet)]
pub fn read_sheet(workbook: &[u8], name: Option<String>) -> Result<ConvertedSheet, JsValue> {
    let Sheet { name, names, text, details } =
        convert::read_sheet(workbook, name.as_deref()).map_err(thrown)?;
    let details = serde_wasm_bindgen::to_value(&details)?;
    Ok(ConvertedSheet { name, names, text: Uint8Array::from(&text[..]), details })
}

#[wasm_bindgen]
pub struct ExportedDecoder {
    decoder: convert::TextDecoder,
    /// False once it has met bytes that its encoding lacks.
    #[wasm_bindgen(readonly, js_name = isSound)]
    pub is_sound: bool,
}

#[wasm_bindgen(js_name = openDecoder)]
pub fn open_decoder(label: Option<String>, sample: &[u8]) -> Result<ExportedDecoder, JsValue> {
    let decoder = convert::TextDecoder::new(label.as_deref(), sample).map_err(thrown)?;
    Ok(ExportedDecoder { decoder, is_sound: true })
}

#[wasm_bindgen]
impl ExportedDecoder {
    pub fn encoding(&self) -> String {
        self.decoder.encoding()
    }

    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> Vec<u8> {
        let mut text = Vec::new();
        self.is_sound &= self.decoder.decode(bytes, is_last, &mut text);
        text
    }
}

/// The file is what all calls of `add` and then `finish` return, joined.
#[wasm_bindgen(js_name = XlsxWriter)]
pub struct ExportedWriter(convert::XlsxWriter);

#[wasm_bindgen(js_class = XlsxWriter)]
impl ExportedWriter {
    #[wasm_bindgen(constructor)]
    pub fn new(title: &str, rows: usize) -> Result<ExportedWriter, JsValue> {
        convert::XlsxWriter::new(title, rows).map(ExportedWriter).map_err(thrown)
    }

    /// Takes `{ columns: string[], numeric: boolean[], rows: string[][] }`.
    pub fn add(&mut self, table: JsValue) -> Result<Vec<u8>, JsValue> {
        self.0.add(&serde_wasm_bindgen::from_value(table)?).map_err(thrown)
    }

    pub fn finish(self) -> Result<Vec<u8>, JsValue> {
        self.0.finish().map_err(thrown)
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("Stagelab has a bug: {panic}"))
    }));
}
