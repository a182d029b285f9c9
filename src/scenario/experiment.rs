//! The stored format of an experiment: a scenario, its data files and the user's place in it.
//!
//! A download, a save in the browser and a share link all hold these bytes. A link has them
//! compressed, in Base64.
//!
//! ```text
//! stagelab 2 57          the format's version, and the bytes of the records that follow
//! scenario 10            a record's kind and bytes, then its text and a line break
//! format = 1
//! step 1
//! 0
//! file 11
//! 4 sales.csv            the files' bytes follow the last record, in this order
//! ```
//!
//! Format 1 lacks the records `draft-base`, `beat`, `setting` and `wanted`.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::text::syntax::{parse_value, to_toml};
use crate::files::Unreadable;
use crate::message;
use crate::model::Node;

const VERSION: usize = 2;
/// The version of a link's packing. The experiment inside has its own.
const LINK_VERSION: usize = 1;
/// The first line, such as `stagelab 2 57`, is no longer than this.
const MAX_FIRST_LINE_BYTES: usize = 40;
const MAX_HEAD_BYTES: usize = 400_000_000;
/// Longer links get cut by mail and chat programs.
const MAX_LINK_LENGTH: usize = 32_000;
const MAX_INFLATED_BYTES: usize = 10_000_000;

/// An earlier text of the scenario, which the user can compare with or return to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptVariant {
    pub name: String,
    pub text: String,
}

/// A data file that the experiment was made with and does not hold, so that its reader is asked for
/// it.
#[derive(Clone, Debug, PartialEq)]
pub struct WantedFile {
    pub name: String,
    pub size: u64,
    /// The CRC-32 of its bytes, if it is known.
    pub checksum: Option<u32>,
}

impl WantedFile {
    fn record(&self) -> String {
        let checksum = self.checksum.map_or("-".into(), |checksum| format!("{checksum:08x}"));
        format!("{} {checksum} {}", self.size, self.name)
    }

    fn of_record(record: &str) -> Option<WantedFile> {
        let (size, rest) = record.split_once(' ')?;
        let (checksum, name) = rest.split_once(' ')?;
        let checksum =
            if checksum == "-" { None } else { Some(u32::from_str_radix(checksum, 16).ok()?) };
        Some(WantedFile { name: name.into(), size: size.parse().ok()?, checksum })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experiment {
    pub text: String,
    /// What is typed in the editor and not applied.
    pub draft: Option<String>,
    /// The text that the draft was begun from, if the scenario has changed since.
    pub draft_base: Option<String>,
    /// How many steps have ended.
    pub step: usize,
    /// How many beats of the next step have played. Without it, a lesson at step 0 opens on its
    /// situation.
    pub beat: Option<usize>,
    pub view: String,
    /// What is chosen in the views, such as a query's filter. Each has a name without blanks.
    pub settings: Vec<(String, Node)>,
    pub variants: Vec<KeptVariant>,
    /// Each data file's name and size.
    pub files: Vec<(String, u64)>,
    pub wanted: Vec<WantedFile>,
}

fn damaged() -> Unreadable {
    Unreadable::new(message!(ExperimentIsDamaged), message!(ExperimentIsDamagedHint))
}

fn check_version(version: &str, newest: usize) -> Result<(), Unreadable> {
    match version.parse() {
        Ok(number) if (1..=newest).contains(&number) => Ok(()),
        Ok(2..1000) => Err(Unreadable::new(
            message!(ExperimentIsNewer { version }),
            message!(ExperimentIsNewerHint),
        )),
        _ => Err(damaged()),
    }
}

impl Experiment {
    /// The first line and the records. The files' bytes follow them.
    pub fn head(&self) -> String {
        let mut records = String::new();
        let mut add = |kind: &str, text: &str| {
            records.extend([&format!("{kind} {}\n", text.len()), text, "\n"])
        };
        add("scenario", &self.text);
        if let Some(draft) = &self.draft {
            add("draft", draft);
        }
        if let Some(base) = &self.draft_base {
            add("draft-base", base);
        }
        add("step", &self.step.to_string());
        if let Some(beat) = self.beat {
            add("beat", &beat.to_string());
        }
        add("view", &self.view);
        for (name, value) in &self.settings {
            add("setting", &format!("{name} {}", to_toml(value)));
        }
        for variant in &self.variants {
            add("variant", &format!("{}\n{}", variant.name.replace('\n', " "), variant.text));
        }
        for file in &self.wanted {
            add("wanted", &file.record());
        }
        for (name, size) in &self.files {
            add("file", &format!("{size} {name}"));
        }
        format!("stagelab {VERSION} {}\n{records}", records.len())
    }

    /// Where the records start and end. `start` has the first 40 bytes or more.
    pub fn extent(start: &[u8]) -> Result<Range<usize>, Unreadable> {
        let line_end = start.iter().take(MAX_FIRST_LINE_BYTES).position(|&byte| byte == b'\n');
        let line = line_end.and_then(|end| str::from_utf8(&start[..end]).ok());
        let line = line.ok_or_else(damaged)?;
        let numbers = line.strip_prefix("stagelab ").and_then(|rest| rest.split_once(' '));
        let (version, length) = numbers.ok_or_else(damaged)?;
        check_version(version, VERSION)?;
        let length = length.parse().ok().filter(|&length: &usize| length <= MAX_HEAD_BYTES);
        let records_start = line.len() + 1;
        Ok(records_start..records_start + length.ok_or_else(damaged)?)
    }

    pub fn read(bytes: &[u8]) -> Result<Experiment, Unreadable> {
        let records =
            bytes.get(Experiment::extent(bytes)?).and_then(|records| str::from_utf8(records).ok());
        records.and_then(Experiment::of_records).ok_or_else(damaged)
    }

    fn of_records(mut records: &str) -> Option<Experiment> {
        let mut experiment = Experiment::default();
        while !records.is_empty() {
            let (line, rest) = records.split_once('\n')?;
            let (kind, length) = line.split_once(' ')?;
            let (text, rest) = rest.split_at_checked(length.parse().ok()?)?;
            match kind {
                "scenario" => experiment.text = text.into(),
                "draft" => experiment.draft = Some(text.into()),
                "draft-base" => experiment.draft_base = Some(text.into()),
                "step" => experiment.step = text.parse().ok()?,
                "beat" => experiment.beat = Some(text.parse().ok()?),
                "view" => experiment.view = text.into(),
                "setting" => {
                    let (name, value) = text.split_once(' ')?;
                    experiment.settings.push((name.into(), parse_value(value)));
                }
                "wanted" => experiment.wanted.push(WantedFile::of_record(text)?),
                "variant" => {
                    let (name, text) = text.split_once('\n')?;
                    experiment.variants.push(KeptVariant { name: name.into(), text: text.into() });
                }
                "file" => {
                    let (size, name) = text.split_once(' ')?;
                    experiment.files.push((name.into(), size.parse().ok()?));
                }
                _ => return None,
            }
            records = rest.strip_prefix('\n')?;
        }
        Some(experiment)
    }

    /// Where each file lies in a whole of `size` bytes whose head ends at `start`.
    pub fn places(&self, mut start: u64, size: u64) -> Result<Vec<(&str, Range<u64>)>, Unreadable> {
        let mut places = Vec::new();
        for (name, length) in &self.files {
            let end = start.checked_add(*length).ok_or_else(damaged)?;
            places.push((name.as_str(), start..end));
            start = end;
        }
        if start == size { Ok(places) } else { Err(damaged()) }
    }
}

/// The fragment of a link to a whole experiment. `None` if it would be too long.
pub fn to_fragment(bytes: &[u8]) -> Option<String> {
    if bytes.len() > MAX_INFLATED_BYTES {
        return None;
    }
    let payload = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 9));
    let fragment = format!("s{LINK_VERSION}.{payload}");
    (fragment.len() <= MAX_LINK_LENGTH).then_some(fragment)
}

/// The experiment's bytes. `None` for a fragment that is not a share link's.
pub fn from_fragment(fragment: &str) -> Option<Result<Vec<u8>, Unreadable>> {
    let (version, payload) = fragment.trim_start_matches('#').strip_prefix('s')?.split_once('.')?;
    Some(unpack(version, payload))
}

fn unpack(version: &str, payload: &str) -> Result<Vec<u8>, Unreadable> {
    check_version(version, LINK_VERSION)?;
    // The punctuation of the sentence around a link often sticks to it.
    let payload = payload.trim_end_matches(['.', ',', ')', '>']);
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_INFLATED_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            Unreadable::new(message!(LinkUnpacksTooLarge), message!(LinkUnpacksTooLargeHint))
        } else {
            damaged()
        }
    })
}
