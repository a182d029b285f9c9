//! A scenario with its data files and the user's place in it, as a download, a save and a link hold it.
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

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::syntax::{parse_value, to_toml};
use crate::files::Unreadable;
use crate::model::Node;

const VERSION: usize = 2;
/// The version of a link's packing. The experiment inside has its own.
const LINK_VERSION: usize = 1;
const MAX_HEAD_BYTES: usize = 400_000_000;
/// Longer links get cut by mail and chat programs.
const MAX_LINK_LENGTH: usize = 32_000;
const MAX_INFLATED_BYTES: usize = 10_000_000;

/// Another course that a scenario once took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    pub text: String,
}

/// A data file that the experiment was made with and does not hold, so that its reader is asked for it.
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
    /// How many beats of the next step have played. Without it, a lesson at step 0 opens on its situation.
    pub beat: Option<usize>,
    pub view: String,
    /// What is chosen in the views, such as a query's filter. Each has a name without blanks.
    pub settings: Vec<(String, Node)>,
    pub variants: Vec<Variant>,
    /// Each data file's name and size.
    pub files: Vec<(String, u64)>,
    pub wanted: Vec<WantedFile>,
}

fn damaged() -> Unreadable {
    Unreadable::new("it is damaged or cut short", "Get it again, whole.")
}

fn check_version(version: &str, newest: usize) -> Result<(), Unreadable> {
    match version.parse() {
        Ok(number) if (1..=newest).contains(&number) => Ok(()),
        Ok(2..1000) => Err(Unreadable::new(
            format!("it has format {version}, from a newer Stagelab"),
            "Open it with that.",
        )),
        _ => Err(damaged()),
    }
}

impl Experiment {
    /// All but the files' bytes.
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

    /// Where the records start and end, from the first 40 bytes or more.
    pub fn extent(start: &[u8]) -> Result<std::ops::Range<usize>, Unreadable> {
        let line = start
            .iter()
            .take(40)
            .position(|&byte| byte == b'\n')
            .and_then(|end| str::from_utf8(&start[..end]).ok())
            .ok_or_else(damaged)?;
        let (version, length) = line
            .strip_prefix("stagelab ")
            .and_then(|rest| rest.split_once(' '))
            .ok_or_else(damaged)?;
        check_version(version, VERSION)?;
        let length: usize =
            length.parse().ok().filter(|&length| length <= MAX_HEAD_BYTES).ok_or_else(damaged)?;
        Ok(line.len() + 1..line.len() + 1 + length)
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
                "variant" => experiment.variants.push(
                    text.split_once('\n')
                        .map(|(name, text)| Variant { name: name.into(), text: text.into() })?,
                ),
                "file" => experiment.files.push(
                    text.split_once(' ')
                        .and_then(|(size, name)| Some((name.into(), size.parse().ok()?)))?,
                ),
                _ => return None,
            }
            records = rest.strip_prefix('\n')?;
        }
        Some(experiment)
    }

    /// Where each file lies in a whole of `size` bytes whose head ends at `start`.
    pub fn places(
        &self,
        mut start: u64,
        size: u64,
    ) -> Result<Vec<(&str, std::ops::Range<u64>)>, Unreadable> {
        let mut place = |length: u64| {
            start.checked_add(length).map(|end| std::mem::replace(&mut start, end)..end)
        };
        let places: Option<Vec<_>> = self
            .files
            .iter()
            .map(|(name, length)| Some((name.as_str(), place(*length)?)))
            .collect();
        places.filter(|_| start == size).ok_or_else(damaged)
    }
}

/// The fragment of a link to a whole experiment. `None` if it would be too long.
pub fn to_fragment(bytes: &[u8]) -> Option<String> {
    let packed = (bytes.len() <= MAX_INFLATED_BYTES)
        .then(|| miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9))?;
    Some(format!("s{LINK_VERSION}.{}", URL_SAFE_NO_PAD.encode(packed)))
        .filter(|fragment| fragment.len() <= MAX_LINK_LENGTH)
}

/// `None` for a fragment that is not a share link's.
pub fn from_fragment(fragment: &str) -> Option<Result<Vec<u8>, Unreadable>> {
    let (version, payload) = fragment.trim_start_matches('#').strip_prefix('s')?.split_once('.')?;
    // A sentence's last mark often sticks to a link.
    let packed = check_version(version, LINK_VERSION).and_then(|()| {
        URL_SAFE_NO_PAD
            .decode(payload.trim_end_matches(['.', ',', ')', '>']))
            .map_err(|_| damaged())
    });
    Some(packed.and_then(|packed| {
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_INFLATED_BYTES)
            .map_err(|error| match error.status {
                miniz_oxide::inflate::TINFLStatus::HasMoreOutput => Unreadable::new(
                    "it unpacks to more than 10 MB",
                    "Ask for the experiment as a file.",
                ),
                _ => damaged(),
            })
    }))
}
