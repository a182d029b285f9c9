//! Detects an encoding and decodes it to UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding};

use crate::files::{Decoder, Unreadable};
use crate::message;

/// The detector's hint: the country of the user's locale as a top-level domain, such as `pl` for
/// `pl-PL`. The detector leans on it where a file has few letters beyond ASCII. A system without a
/// locale counts as American.
fn locale_hint() -> String {
    let locale = sys_locale::get_locale().unwrap_or_default().to_ascii_lowercase();
    let is_country =
        |part: &&str| part.len() == 2 && part.bytes().all(|letter| letter.is_ascii_lowercase());
    locale.rsplit('-').find(is_country).unwrap_or("us").into()
}

fn named_encoding(label: &str) -> Result<&'static Encoding, Unreadable> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let cause = message!(FileEncodingIsUnknown { label });
        Unreadable::new(cause, message!(FileEncodingIsUnknownHint))
    })
}

fn detected_encoding(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(Some(locale_hint().as_bytes()), Utf8Detection::Allow)
}

pub struct TextDecoder(encoding_rs::Decoder);

impl TextDecoder {
    /// Without a label, the encoding is detected from the sample. A byte order mark overrules both.
    pub fn new(label: Option<&str>, sample: &[u8]) -> Result<TextDecoder, Unreadable> {
        let encoding = match label {
            Some(label) => named_encoding(label)?,
            None => detected_encoding(sample),
        };
        Ok(TextDecoder(encoding.new_decoder()))
    }
}

impl Decoder for TextDecoder {
    fn encoding(&self) -> String {
        self.0.encoding().name().to_ascii_lowercase()
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> bool {
        let Some(room) = self.0.max_utf8_buffer_length_without_replacement(bytes.len()) else {
            return false;
        };
        let start = text.len();
        text.resize(start + room, 0);
        let (result, _, written) =
            self.0.decode_to_utf8_without_replacement(bytes, &mut text[start..], is_last);
        text.truncate(start + written);
        result == DecoderResult::InputEmpty
    }
}
