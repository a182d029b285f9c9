//! Works a proposal out in slices, so that a host can show progress and cancel.

use std::rc::Rc;

use super::Proposal;
use super::fields::{Choice, Study, choose_fields, settle_date_order};
use super::key::{KeySearch, lasting_key};
use super::names::Heading;
use super::profile::Profile;
use super::repeats::RepeatCount;
use crate::data::words::{count, quoted};
use crate::data::{Field, FieldOptions, Kind};
use crate::files::read::{Document, Layout, Lines, Spellings, Totals};
use crate::files::{
    DelimitedSource, FileOptions, Files, RowSource, TextTable, TotalLines, Unreadable,
};

const FIRST_ROWS: usize = 5;
const LAST_ROWS: usize = 3;
const LISTED_MISFITS: usize = 2;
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
    /// The types that the user has chosen, by field name.
    types: Vec<(String, Kind)>,
    /// With the totals that the profiles have left out.
    layout: Rc<Layout>,
    stage: Stage,
    studies: Vec<Study>,
    choices: Vec<Choice>,
    repeats: Vec<RepeatCount>,
    proposal: Proposal,
}

impl Proposer {
    pub fn open(
        files: Rc<dyn Files>,
        name: &str,
        mut options: FileOptions,
    ) -> Result<Proposer, Unreadable> {
        let mut proposal = Proposal::default();
        let document = match Document::open(files.clone(), name, &options) {
            Err(question) if !question.detail.readings.is_empty() => {
                assume_first_reading(question, &mut options, &mut proposal)?;
                Document::open(files, name, &options)?
            }
            opened => opened?,
        };
        let layout = Rc::new(Layout::guess(&document, &options)?);
        let stage = Proposer::profiling(&document, &layout)?;
        Ok(Proposer {
            document,
            options,
            types: Vec::new(),
            layout,
            stage,
            studies: Vec::new(),
            choices: Vec::new(),
            repeats: Vec::new(),
            proposal,
        })
    }

    /// Gives fields these types in place of the proposed ones.
    pub fn with_types(self, types: Vec<(String, Kind)>) -> Proposer {
        Proposer { types, ..self }
    }

    /// Also counts the rows that repeat the keys of these stores. Each is a name and the names of its key fields.
    pub fn with_stores(self, stores: impl IntoIterator<Item = (String, Vec<String>)>) -> Proposer {
        Proposer {
            repeats: stores.into_iter().map(|(store, key)| RepeatCount::new(store, key)).collect(),
            ..self
        }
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
            Err(question)
                if !question.detail.readings.is_empty()
                    && self.proposal.questions.len() < crate::files::SettingKey::ALL.len() =>
            {
                question
            }
            result => return result,
        };
        assume_first_reading(question, &mut self.options, &mut self.proposal)?;
        self.stage = match self.stage {
            Stage::Profiling(..) => {
                self.layout = Rc::new(Layout::guess(&self.document, &self.options)?);
                self.proposal.row_count = 0;
                Proposer::profiling(&self.document, &self.layout)?
            }
            _ => self.after_profiling()?,
        };
        Ok(None)
    }

    fn profiling(document: &Document, layout: &Rc<Layout>) -> Result<Stage, Unreadable> {
        let profiles = layout
            .titles
            .iter()
            .map(|_| (Profile::new(), Spellings::new(layout.titles.len())))
            .collect();
        Ok(Stage::Profiling(Box::new(Lines::new(document, layout.clone())?), profiles))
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
                self.studies =
                    studies(layout, profiles.drain(..).map(|(profile, _)| profile).collect())?;
                settle_date_order(&self.studies, &mut self.options);
                self.stage = self.after_profiling()?;
            }
            Stage::Reading(source, fields, search) => {
                let package = source.read((SLICE_CELLS / fields.len()).min(50_000))?;
                let mut shown = 0;
                if self.proposal.preview.columns.is_empty() {
                    shown = package.len().min(FIRST_ROWS);
                    self.proposal.preview = TextTable::of(fields, &package.slice(0..shown));
                }
                let (last_rows, end) = (&mut self.proposal.last_rows, package.len());
                last_rows.extend(
                    TextTable::of(
                        fields,
                        &package.slice(shown.max(end.saturating_sub(LAST_ROWS))..end),
                    )
                    .rows,
                );
                last_rows.drain(..last_rows.len().saturating_sub(LAST_ROWS));
                search.add(&package);
                self.repeats.iter_mut().for_each(|repeats| repeats.add(fields, &package));
                if package.is_empty() {
                    let intake = source.finish()?;
                    let proposal = &mut self.proposal;
                    proposal.notes.extend(intake.notes());
                    proposal.misfit_count = intake.bad_cell_count;
                    proposal.misfits = intake
                        .bad_cells
                        .iter()
                        .take(LISTED_MISFITS)
                        .map(crate::files::BadCell::message)
                        .collect();
                    let is_asked = |key| {
                        proposal
                            .questions
                            .iter()
                            .any(|question| question.detail.readings[0].setting.key == key)
                    };
                    proposal.settings = intake
                        .settings
                        .into_iter()
                        .filter(|setting| !is_asked(setting.key))
                        .collect();
                    proposal.sheets = intake.sheets;
                    proposal.store_keys =
                        self.repeats.drain(..).map(|repeats| repeats.key).collect();
                    self.stage = Stage::Searching(std::mem::take(search));
                }
            }
            Stage::Searching(search) => {
                if let Some(key) = search.advance() {
                    let mut proposal = std::mem::take(&mut self.proposal);
                    let key = lasting_key(key, &self.studies, &self.choices);
                    proposal.key =
                        key.into_iter().map(|field| proposal.fields[field].name.clone()).collect();
                    return Ok(Some(proposal));
                }
            }
        }
        Ok(None)
    }

    /// Chooses the fields, and starts to read the file into them. Totals show only once the key figures are
    /// known, and then the columns are profiled again without them.
    fn after_profiling(&mut self) -> Result<Stage, Unreadable> {
        let choices = choose_fields(&self.studies, &self.options, &self.types);
        if self.options.total_lines == Some(TotalLines::Skip) && self.layout.totals.is_empty() {
            let figures =
                self.studies.iter().zip(&choices).filter(|(_, choice)| choice.kind.is_key_figure());
            let columns: Vec<usize> = figures.map(|(study, _)| study.column).collect();
            let totals = Totals::find(&self.document, &self.layout, &self.options, &columns)?;
            if !totals.lines.is_empty() {
                Rc::make_mut(&mut self.layout).totals = totals.lines;
                self.proposal.row_count = 0;
                return Proposer::profiling(&self.document, &self.layout);
            }
        }
        let fields: Vec<Rc<Field>> = choices.iter().map(field_of).collect();
        let listed: Vec<usize> = (0..fields.len()).collect();
        let source = DelimitedSource::over(
            self.document.clone(),
            self.options.clone(),
            fields.clone(),
            &listed,
        )?;
        let search = KeySearch::new(&self.studies, &choices, self.proposal.row_count);
        let without_sid = choices.iter().filter_map(|choice| {
            let value = quoted(choice.field.value_without_sid.as_ref()?);
            Some(format!(
                "{value} in {} can never get a SID, so the field cannot be part of a cube.",
                choice.field.name
            ))
        });
        self.proposal.notes = choices
            .iter()
            .filter_map(|choice| choice.note.clone())
            .chain(without_sid)
            .map(Into::into)
            .collect();
        self.proposal.last_rows.clear();
        self.repeats.iter_mut().for_each(RepeatCount::restart);
        self.proposal.preview = TextTable::default();
        self.proposal.fields = choices.iter().map(|choice| choice.field.clone()).collect();
        self.choices = choices;
        Ok(Stage::Reading(Box::new(source), fields, search))
    }
}

fn assume_first_reading(
    question: Unreadable,
    options: &mut FileOptions,
    proposal: &mut Proposal,
) -> Result<(), Unreadable> {
    let assumed = &question.detail.readings[0].setting;
    options.set(assumed.key, &assumed.value).map_err(|_| question.clone())?;
    proposal.questions.push(question);
    Ok(())
}

/// The columns that have a title or a value.
fn studies(layout: &Layout, profiles: Vec<Profile>) -> Result<Vec<Study>, Unreadable> {
    let used = profiles
        .into_iter()
        .enumerate()
        .filter(|(column, profile)| profile.filled > 0 || !layout.titles[*column].is_empty());
    let study = |(column, profile)| Study {
        title: layout.title(column),
        unique_title: layout.unique_title(column),
        column,
        heading: Heading::of(&layout.title(column)),
        profile,
    };
    let studies: Vec<Study> = used.map(study).collect();
    match studies.len() {
        0 => Err(Unreadable::new("it has no table", "Check its separator and its header.")),
        1..=MAX_FIELDS => Ok(studies),
        columns => {
            let cause =
                format!("it has {}, and a DSO holds {MAX_FIELDS}", count(columns, "column"));
            Err(Unreadable::new(
                cause,
                "Remove some, or define a DataSource with the fields that you need.",
            ))
        }
    }
}

fn field_of(Choice { kind, field, .. }: &Choice) -> Rc<Field> {
    let unit = field.currency.clone().or(field.unit.clone());
    let options = FieldOptions {
        alpha: field.alpha,
        lowercase: field.lowercase,
        unit,
        caption: Some(field.caption.clone()),
    };
    Rc::new(Field::new(&field.name, *kind, options))
}
