//! Workbooks and encodings as a WebAssembly module of their own, which a host loads when a file needs it.
//!
//! The engine calls `readSheet` and `Decoder` once `useSheets` has given it this module. A refusal is
//! thrown as an object with `cause` and `hint`.

use js_sys::Uint8Array;
use stagelab::files::{self, Decoder as _, Unreadable, convert};
use wasm_bindgen::prelude::*;

fn thrown(problem: Unreadable) -> JsValue {
    serde_wasm_bindgen::to_value(&problem).unwrap_throw()
}

#[wasm_bindgen(getter_with_clone)]
pub struct Sheet {
    pub name: String,
    pub names: Vec<String>,
    pub text: Uint8Array,
    pub details: JsValue,
}

#[wasm_bindgen(js_name = readSheet)]
pub fn read_sheet(workbook: &[u8], name: Option<String>) -> Result<Sheet, JsValue> {
    let files::Sheet { name, names, text, details } =
        convert::read_sheet(workbook, name.as_deref()).map_err(thrown)?;
    Ok(Sheet {
        name,
        names,
        text: Uint8Array::from(&text[..]),
        details: serde_wasm_bindgen::to_value(&details)?,
    })
}

#[wasm_bindgen]
pub struct Decoder {
    decoder: convert::TextDecoder,
    /// False once it has met bytes that its encoding lacks.
    #[wasm_bindgen(readonly, js_name = isSound)]
    pub is_sound: bool,
}

#[wasm_bindgen(js_name = openDecoder)]
pub fn open_decoder(label: Option<String>, sample: &[u8]) -> Result<Decoder, JsValue> {
    Ok(Decoder {
        decoder: convert::TextDecoder::new(label.as_deref(), sample).map_err(thrown)?,
        is_sound: true,
    })
}

#[wasm_bindgen]
impl Decoder {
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
#[wasm_bindgen]
pub struct XlsxWriter(convert::XlsxWriter);

#[wasm_bindgen]
impl XlsxWriter {
    #[wasm_bindgen(constructor)]
    pub fn new(title: &str, rows: usize) -> Result<XlsxWriter, JsValue> {
        convert::XlsxWriter::new(title, rows).map(XlsxWriter).map_err(thrown)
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
