//! Works a proposal out in slices, so that a host can show progress and cancel.

use std::rc::Rc;

use super::Proposal;
use super::fields::{Choice, Study, choose_fields, permitted_characters, settle_notation};
use super::key::KeySearch;
use super::names::Heading;
use super::profile::Profile;
use crate::data::words::{count, quoted};
use crate::data::{Field, FieldOptions};
use crate::files::read::{Document, Layout, Lines, Spellings};
use crate::files::{DelimitedSource, FileOptions, Files, RowSource, TextTable, Unreadable};

const PREVIEW_ROWS: usize = 20;
/// A slice reads about this many cells.
const SLICE_CELLS: usize = 400_000;
/// What a DSO can hold besides its key.
const MAX_FIELDS: usize = 749;

enum Stage {
    Profiling(Box<Lines>, Vec<(Profile, Spellings)>),
    Reading(Box<DelimitedSource>, Vec<Rc<Field>>, KeySearch),
    Searching(KeySearch),
}

pub struct Proposer {
    document: Rc<Document>,
    /// The given options, with the first reading of each question and what the profiles have shown.
    options: FileOptions,
    stage: Stage,
    studies: Vec<Study>,
    proposal: Proposal,
}

impl Proposer {
    pub fn open(files: Rc<dyn Files>, name: &str, options: FileOptions) -> Result<Proposer, Unreadable> {
        let document = Document::open(files, name, &options)?;
        let stage = Proposer::profiling(&document, &options)?;
        Ok(Proposer { document, options, stage, studies: Vec::new(), proposal: Proposal::default() })
    }

    /// From 0 to 1. It steps back when a question makes a pass start again.
    pub fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Profiling(lines, _) => 0.6 * lines.text.progress(),
            Stage::Reading(source, ..) => 0.6 + 0.3 * source.progress(),
            Stage::Searching(search) => 0.9 + 0.1 * search.progress(),
        }
    }

    /// Does some tens of milliseconds of work. Returns the proposal once it is complete, after which
    /// the proposer is spent.
    pub fn advance(&mut self) -> Result<Option<Proposal>, Unreadable> {
        let question = match self.work() {
            Err(question) if question.readings.len() > 1 && self.proposal.questions.len() < FileOptions::KEYS.len() => {
                question
            }
            result => return result,
        };
        let assumed = &question.readings[0].setting;
        self.options.set(&assumed.key, &assumed.value).map_err(|_| question.clone())?;
        self.proposal.questions.push(question);
        self.stage = match self.stage {
            Stage::Profiling(..) => {
                self.proposal.row_count = 0;
                Proposer::profiling(&self.document, &self.options)?
            }
            _ => self.reading()?,
        };
        Ok(None)
    }

    fn profiling(document: &Document, options: &FileOptions) -> Result<Stage, Unreadable> {
        let layout = Rc::new(Layout::guess(document, options)?);
        let profiles = layout.titles.iter().map(|_| (Profile::new(), Spellings::new(layout.titles.len()))).collect();
        Ok(Stage::Profiling(Box::new(Lines::new(document, layout)?), profiles))
    }

    fn work(&mut self) -> Result<Option<Proposal>, Unreadable> {
        match &mut self.stage {
            Stage::Profiling(lines, profiles) => {
                if lines.advance()? {
                    let block = &lines.block;
                    for (column, (profile, seen)) in profiles.iter_mut().enumerate() {
                        profile.add_all(block, column, seen, self.options.date_format);
                    }
                    self.proposal.row_count += block.records.len();
                    return Ok(None);
                }
                let layout = &lines.layout;
                layout.settle(&mut self.options);
                self.studies = studies(layout, profiles.drain(..).map(|own| own.0).collect())?;
                settle_notation(&self.studies, &mut self.options);
                self.stage = self.reading()?;
            }
            Stage::Reading(source, fields, search) => {
                let package = source.read((SLICE_CELLS / fields.len()).min(50_000))?;
                if self.proposal.preview.columns.is_empty() {
                    self.proposal.preview = TextTable::of(fields, &package.slice(0..package.len().min(PREVIEW_ROWS)));
                }
                search.add(&package);
                if package.is_empty() {
                    let intake = source.finish()?;
                    let proposal = &mut self.proposal;
                    proposal
                        .notes
                        .extend(intake.notes().chain(intake.bad_cells.iter().take(5).map(ToString::to_string)));
                    let is_asked =
                        |key: &str| proposal.questions.iter().any(|question| question.readings[0].setting.key == key);
                    proposal.settings = intake.settings.into_iter().filter(|setting| !is_asked(&setting.key)).collect();
                    proposal.sheets = intake.sheets;
                    self.stage = Stage::Searching(std::mem::take(search));
                }
            }
            Stage::Searching(search) => {
                if let Some(key) = search.advance() {
                    let mut proposal = std::mem::take(&mut self.proposal);
                    proposal.key = key.into_iter().map(|field| proposal.fields[field].name.clone()).collect();
                    return Ok(Some(proposal));
                }
            }
        }
        Ok(None)
    }

    /// Chooses the fields, and starts to read the file into them.
    fn reading(&mut self) -> Result<Stage, Unreadable> {
        let choices = choose_fields(&self.studies, &self.options);
        let fields: Vec<Rc<Field>> = choices.iter().map(field_of).collect();
        let listed: Vec<usize> = (0..fields.len()).collect();
        let source = DelimitedSource::over(self.document.clone(), self.options.clone(), fields.clone(), &listed)?;
        let search = KeySearch::new(&self.studies, &choices, self.proposal.row_count);
        let without_sid = choices.iter().filter_map(|choice| {
            let value = quoted(choice.field.value_without_sid.as_ref()?);
            Some(format!(
                "{value} in {} can never get a SID, so the field cannot be part of a cube.",
                choice.field.name
            ))
        });
        self.proposal.notes = choices.iter().filter_map(|choice| choice.note.clone()).chain(without_sid).collect();
        self.proposal.permitted_characters = permitted_characters(&self.studies, &choices);
        self.proposal.preview = TextTable::default();
        self.proposal.fields = choices.into_iter().map(|choice| choice.field).collect();
        Ok(Stage::Reading(Box::new(source), fields, search))
    }
}

/// The columns that have a title or a value.
fn studies(layout: &Layout, profiles: Vec<Profile>) -> Result<Vec<Study>, Unreadable> {
    let used = profiles
        .into_iter()
        .enumerate()
        .filter(|(column, profile)| profile.filled > 0 || !layout.titles[*column].is_empty());
    let study =
        |(column, profile)| Study { title: layout.title(column), heading: Heading::of(&layout.title(column)), profile };
    let studies: Vec<Study> = used.map(study).collect();
    match studies.len() {
        0 => Err(Unreadable::new("it has no table", "Check its separator and its header.")),
        1..=MAX_FIELDS => Ok(studies),
        columns => {
            let cause = format!("it has {}, and a DSO holds {MAX_FIELDS}", count(columns, "column"));
            Err(Unreadable::new(cause, "Remove some, or define a DataSource with the fields that you need."))
        }
    }
}

fn field_of(Choice { kind, field, .. }: &Choice) -> Rc<Field> {
    let unit = field.currency.clone().or(field.unit.clone());
    let options =
        FieldOptions { alpha: field.alpha, lowercase: field.lowercase, unit, caption: Some(field.caption.clone()) };
    Rc::new(Field::new(&field.name, *kind, options))
}
