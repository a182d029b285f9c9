//! Works a proposal out in slices, so that a host can show progress and cancel.
//!
//! Where the reader has a question, the proposer notes it, assumes its first reading and starts the
//! pass again. So the user sees a preview together with all the questions.

use std::rc::Rc;

use super::column::StudiedColumn;
use super::fields::{FieldChoice, choose_fields, settle_date_order};
use super::key::{KeySearch, lasting_key};
use super::profile::ColumnProfile;
use super::proposal::Proposal;
use super::repeats::RepeatCount;
use crate::data::{Field, Kind, Rows};
use crate::files::heading::Heading;
use crate::files::read::{Document, FileLayout, FileTotals, Lines, Spellings};
use crate::files::{
    BadCell, DelimitedSource, FileOptions, Files, Intake, RowSource, SettingKey, TextTable,
    TotalLines, Unreadable,
};
use crate::message;

const FIRST_ROWS: usize = 5;
const LAST_ROWS: usize = 3;
const LISTED_MISFITS: usize = 2;
/// A slice reads about this many cells.
const SLICE_CELLS: usize = 400_000;
const MAX_SLICE_ROWS: usize = 50_000;
/// What a DSO can hold besides its key.
const MAX_FIELDS: usize = 749;

enum ProposalPass {
    /// Each column has its profile, and the spellings that the profile has taken in.
    Profiling {
        lines: Box<Lines>,
        profiles: Vec<(ColumnProfile, Spellings)>,
    },
    Reading {
        source: Box<DelimitedSource>,
        fields: Vec<Rc<Field>>,
        search: KeySearch,
    },
    SeekingKey(KeySearch),
}

pub struct Proposer {
    document: Rc<Document>,
    /// The given options, with the first reading of each question and what the profiles have shown.
    options: FileOptions,
    /// The types that the user has chosen, by field name.
    types: Vec<(String, Kind)>,
    /// With the totals that the profiles have left out.
    layout: Rc<FileLayout>,
    pass: ProposalPass,
    columns: Vec<StudiedColumn>,
    choices: Vec<FieldChoice>,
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
            Ok(document) => document,
            Err(problem) => {
                assume_first_reading(problem, &mut options, &mut proposal)?;
                Document::open(files, name, &options)?
            }
        };
        let layout = Rc::new(FileLayout::guess(&document, &options)?);
        Ok(Proposer {
            pass: profiling_pass(&document, &layout)?,
            document,
            options,
            types: Vec::new(),
            layout,
            columns: Vec::new(),
            choices: Vec::new(),
            repeats: Vec::new(),
            proposal,
        })
    }

    /// Gives fields these types in place of the proposed ones.
    pub fn with_types(self, types: Vec<(String, Kind)>) -> Proposer {
        Proposer { types, ..self }
    }

    /// Also counts the rows that repeat the keys of these stores. Each is a name and the names of
    /// its key fields.
    pub fn with_stores(self, stores: impl IntoIterator<Item = (String, Vec<String>)>) -> Proposer {
        let repeats = stores.into_iter().map(|(store, key)| RepeatCount::new(store, key));
        Proposer { repeats: repeats.collect(), ..self }
    }

    /// From 0 to 1. It steps back when a question makes a pass start again.
    pub fn progress(&self) -> f64 {
        match &self.pass {
            ProposalPass::Profiling { lines, .. } => 0.6 * lines.text.progress(),
            ProposalPass::Reading { source, .. } => 0.6 + 0.3 * source.progress(),
            ProposalPass::SeekingKey(search) => 0.9 + 0.1 * search.progress(),
        }
    }

    /// Does some tens of milliseconds of work. Returns the proposal once it is complete, after
    /// which the proposer is spent.
    pub fn advance(&mut self) -> Result<Option<Proposal>, Unreadable> {
        let problem = match self.work() {
            Ok(proposal) => return Ok(proposal),
            Err(problem) => problem,
        };
        assume_first_reading(problem, &mut self.options, &mut self.proposal)?;
        if matches!(self.pass, ProposalPass::Profiling { .. }) {
            self.layout = Rc::new(FileLayout::guess(&self.document, &self.options)?);
            self.restart_profiling()?;
        } else {
            self.start_reading()?;
        }
        Ok(None)
    }

    fn work(&mut self) -> Result<Option<Proposal>, Unreadable> {
        match &mut self.pass {
            ProposalPass::Profiling { lines, profiles } => {
                if lines.advance()? {
                    for (column, (profile, seen)) in profiles.iter_mut().enumerate() {
                        profile.add_all(&lines.block, column, seen, self.options.date_format);
                    }
                    self.proposal.row_count += lines.block.records.len();
                } else {
                    self.layout.settle(&mut self.options);
                    let profiles = profiles.drain(..).map(|(profile, _)| profile);
                    self.columns = used_columns(&self.layout, profiles)?;
                    settle_date_order(&self.columns, &mut self.options);
                    self.start_reading()?;
                }
            }
            ProposalPass::Reading { source, fields, search } => {
                let package = source.read((SLICE_CELLS / fields.len()).min(MAX_SLICE_ROWS))?;
                self.proposal.add_to_preview(fields, &package);
                search.add(&package);
                for repeats in &mut self.repeats {
                    repeats.add(fields, &package);
                }
                if package.is_empty() {
                    self.proposal.add_intake(source.finish()?);
                    self.proposal.store_keys =
                        self.repeats.drain(..).map(|repeats| repeats.key).collect();
                    self.pass = ProposalPass::SeekingKey(std::mem::take(search));
                }
            }
            ProposalPass::SeekingKey(search) => {
                if let Some(unique) = search.advance() {
                    let mut proposal = std::mem::take(&mut self.proposal);
                    for field in lasting_key(unique, &self.columns, &self.choices) {
                        proposal.key.push(proposal.fields[field].name.clone());
                    }
                    return Ok(Some(proposal));
                }
            }
        }
        Ok(None)
    }

    fn restart_profiling(&mut self) -> Result<(), Unreadable> {
        self.proposal.row_count = 0;
        self.pass = profiling_pass(&self.document, &self.layout)?;
        Ok(())
    }

    /// Chooses the fields, and starts to read the file into them.
    fn start_reading(&mut self) -> Result<(), Unreadable> {
        let choices = choose_fields(&self.columns, &self.options, &self.types);

        // Totals show only once the key figures are known. They distort the profiles, so those are
        // then made again without them.
        if self.options.total_lines == Some(TotalLines::Skip) && self.layout.totals.is_empty() {
            let chosen = self.columns.iter().zip(&choices);
            let figures = chosen.filter(|(_, choice)| choice.kind.is_key_figure());
            let figures: Vec<usize> = figures.map(|(studied, _)| studied.column).collect();
            let totals = FileTotals::find(&self.document, &self.layout, &self.options, &figures)?;
            if !totals.lines.is_empty() {
                Rc::make_mut(&mut self.layout).totals = totals.lines;
                return self.restart_profiling();
            }
        }

        let fields: Vec<Rc<Field>> = choices.iter().map(FieldChoice::to_field).collect();
        let listed: Vec<usize> = (0..fields.len()).collect();
        let source =
            DelimitedSource::over(self.document.clone(), self.options.clone(), &fields, &listed)?;
        let search = KeySearch::new(&self.columns, &choices, self.proposal.row_count);
        self.pass = ProposalPass::Reading { source: Box::new(source), fields, search };
        self.proposal.set_fields(&choices);
        self.repeats.iter_mut().for_each(RepeatCount::restart);
        self.choices = choices;
        Ok(())
    }
}

impl Proposal {
    /// Also forgets what an earlier pass has read into other fields.
    fn set_fields(&mut self, choices: &[FieldChoice]) {
        self.fields = choices.iter().map(|choice| choice.field.clone()).collect();
        self.notes = choices.iter().filter_map(|choice| choice.note.clone()).collect();
        for field in &self.fields {
            if let Some(value) = &field.value_without_sid {
                self.notes.push(message!(ProposalHasValueWithoutSid { value, field: &field.name }));
            }
        }
        self.preview = TextTable::default();
        self.last_rows.clear();
    }

    /// Keeps the first rows of the first package, and the last rows so far.
    fn add_to_preview(&mut self, fields: &[Rc<Field>], package: &Rows) {
        let mut shown = 0;
        if self.preview.columns.is_empty() {
            shown = package.len().min(FIRST_ROWS);
            self.preview = TextTable::of(fields, &package.slice(0..shown));
        }
        let start = shown.max(package.len().saturating_sub(LAST_ROWS));
        self.last_rows.extend(TextTable::of(fields, &package.slice(start..package.len())).rows);
        self.last_rows.drain(..self.last_rows.len().saturating_sub(LAST_ROWS));
    }

    fn add_intake(&mut self, intake: Intake) {
        self.notes.extend(intake.notes());
        self.misfit_count = intake.bad_cell_count;
        self.misfits = intake.bad_cells.iter().take(LISTED_MISFITS).map(BadCell::message).collect();
        self.sheets = intake.sheets;
        // What was only assumed is left for the user to answer.
        self.settings = intake.settings;
        for question in &self.questions {
            self.settings.retain(|setting| setting.key != question.detail.readings[0].setting.key);
        }
    }
}

fn profiling_pass(
    document: &Document,
    layout: &Rc<FileLayout>,
) -> Result<ProposalPass, Unreadable> {
    let width = layout.titles.len();
    let profiles = (0..width).map(|_| (ColumnProfile::new(), Spellings::new(width))).collect();
    let lines = Box::new(Lines::new(document, layout.clone())?);
    Ok(ProposalPass::Profiling { lines, profiles })
}

/// Notes a question and takes over its first reading. It gives any other problem back.
fn assume_first_reading(
    problem: Unreadable,
    options: &mut FileOptions,
    proposal: &mut Proposal,
) -> Result<(), Unreadable> {
    // More questions than settings would mean that answering does not help.
    let may_ask = proposal.questions.len() < SettingKey::ALL.len();
    match problem.detail.readings.first().map(|reading| &reading.setting) {
        Some(setting) if may_ask && options.set(setting.key, &setting.value).is_ok() => {
            proposal.questions.push(problem);
            Ok(())
        }
        _ => Err(problem),
    }
}

/// The columns that have a title or a value.
fn used_columns(
    layout: &FileLayout,
    profiles: impl Iterator<Item = ColumnProfile>,
) -> Result<Vec<StudiedColumn>, Unreadable> {
    let mut columns = Vec::new();
    for (column, profile) in profiles.enumerate() {
        if profile.filled > 0 || !layout.titles[column].is_empty() {
            let title = layout.title(column);
            let unique_title = layout.unique_title(column);
            let heading = Heading::of(&title);
            columns.push(StudiedColumn { title, unique_title, column, heading, profile });
        }
    }
    match columns.len() {
        0 => Err(Unreadable::new(message!(ProposalHasNoTable), message!(ProposalHasNoTableHint))),
        1..=MAX_FIELDS => Ok(columns),
        columns => {
            let cause = message!(ProposalIsTooWide { columns, most: MAX_FIELDS });
            Err(Unreadable::new(cause, message!(ProposalIsTooWideHint)))
        }
    }
}
