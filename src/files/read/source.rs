//! A file as packages of narrow columns.

use std::rc::Rc;

use super::package::Package;
use super::survey::Survey;
use super::totals::{Suspicion, Totals};
use super::unmatched::check_figures_are_read;
use super::values::{Feed, Interpreter};
use super::{Document, Layout, Lines};
use crate::data::words::{list, quoted};
use crate::data::{Column, Field, Kind, Rows};
use crate::files::excerpt::ExcerptTable;
use crate::files::{
    Amounts, DateFormat, DateOrder, FileOptions, Files, Intake, Reading, RowSource, Setting,
    SettingKey, TotalLines, Unreadable,
};

/// The rows of a text file or of a workbook's sheet.
pub struct DelimitedSource {
    lines: Lines,
    /// The first record of the block that has not been read.
    next: usize,
    interpreter: Interpreter,
    fields: Vec<Rc<Field>>,
    /// The characteristics come first, since an amount needs its currency.
    feeds: Vec<Feed>,
    /// For each feed, the position of its field and the feed of its currency.
    links: Vec<(usize, Option<usize>)>,
    /// The feed of the only currency field, if there is also only one key figure.
    sole_currency: Option<usize>,
    package: Package,
    /// Missing once it is known what to do about totals.
    suspicion: Option<Suspicion>,
}

impl DelimitedSource {
    /// `listed` are the positions of the fields that the DataSource lists, in its order.
    pub fn open(
        files: Rc<dyn Files>,
        name: &str,
        options: FileOptions,
        fields: Vec<Rc<Field>>,
        listed: &[usize],
    ) -> Result<DelimitedSource, Unreadable> {
        let Some(table) = ExcerptTable::find(&*files, name, &options)? else {
            return DelimitedSource::over(
                Document::open(files, name, &options)?,
                options,
                fields,
                listed,
            );
        };
        let mut source = DelimitedSource::over(
            Document::of_excerpt(&table),
            table.options_for(&options),
            fields,
            listed,
        )?;
        let remark = "The file came in a link, which holds only the cells that its steps read.";
        source.interpreter.intake.remarks.push(remark.into());
        Ok(source)
    }

    pub(super) fn survey(&self) -> &Survey {
        &self.interpreter.survey
    }

    /// The columns that go to a field.
    pub(super) fn columns_read(&self) -> impl Iterator<Item = usize> {
        self.feeds.iter().map(|feed| feed.column)
    }

    pub(in crate::files) fn over(
        document: Rc<Document>,
        options: FileOptions,
        fields: Vec<Rc<Field>>,
        listed: &[usize],
    ) -> Result<DelimitedSource, Unreadable> {
        let (layout, columns) = Layout::for_fields(&document, &options, &fields, listed)
            .map_err(|problem| offer_other_sheets(problem, &document))?;
        let (mut feeds, mut links) = (Vec::<Feed>::new(), Vec::new());
        for are_key_figures in [false, true] {
            for (position, field) in fields.iter().enumerate() {
                if let Some(column) =
                    columns[position].filter(|_| field.kind.is_key_figure() == are_key_figures)
                {
                    links.push((position, currency_feed(field, &feeds, options.amounts)?));
                    feeds.push(Feed::new(field.clone(), column, listed.len()));
                }
            }
        }
        let columns_of = |wanted: fn(Kind) -> bool| {
            feeds.iter().filter(|feed| wanted(feed.field.kind)).map(|feed| feed.column).collect()
        };
        let number_columns: Vec<usize> = columns_of(Kind::is_key_figure);
        let date_columns = columns_of(|kind| kind == Kind::Dats);
        let mut layout = Rc::new(layout);
        check_figures_are_read(&document, &layout, &fields, listed, &columns)?;
        let mut suspicion = None;
        match options.total_lines {
            Some(TotalLines::Keep) => {}
            Some(TotalLines::Skip) => {
                let totals = Totals::find(&document, &layout, &options, &number_columns)?;
                Rc::make_mut(&mut layout).totals = totals.lines;
            }
            None if document
                .sheet
                .as_ref()
                .is_some_and(|sheet| !sheet.details.summing_lines.is_empty()) =>
            {
                Totals::find(&document, &layout, &options, &number_columns)?
                    .ask(&document, &layout)?;
            }
            None => suspicion = Some(Suspicion::default()),
        }
        check_formulas(&document, &layout, &feeds)?;
        let lines = Lines::new(&document, layout.clone())?;
        let mut interpreter =
            Interpreter::new(Survey { document, layout, number_columns, date_columns }, options);
        let missing = listed.iter().filter(|&&field| columns[field].is_none());
        interpreter.intake.fields_without_column =
            missing.map(|&field| fields[field].name.clone()).collect();
        Ok(DelimitedSource {
            lines,
            next: 0,
            interpreter,
            fields,
            sole_currency: sole_currency(&feeds),
            package: Package::new(feeds.len()),
            feeds,
            links,
            suspicion,
        })
    }

    /// Moves on to the next block, and asks about totals as soon as there is a sign of any. False at the end.
    fn advance(&mut self) -> Result<bool, Unreadable> {
        let has_block = self.lines.advance()?;
        let Interpreter { survey, options, has_met_total_word, .. } = &self.interpreter;
        let Some(suspicion) = &mut self.suspicion else { return Ok(has_block) };
        if has_block {
            suspicion.study(&self.lines, options, &survey.number_columns);
        } else {
            suspicion.study_sums();
        }
        if suspicion.is_raised || *has_met_total_word {
            self.suspicion = None;
            let Survey { document, layout, number_columns, .. } = survey;
            Totals::find(document, layout, options, number_columns)?.ask(document, layout)?;
        }
        Ok(has_block)
    }

    /// Reads the block's next `length` records into the feeds.
    fn read_run(&mut self, length: usize) -> Result<(), Unreadable> {
        let block = &self.lines.block;
        let records = &block.records[self.next..][..length];
        self.next += length;
        records.iter().for_each(|record| self.interpreter.intake.line_numbers.push(record.line));
        for (at, &(_, currency)) in self.links.iter().enumerate() {
            let (earlier, rest) = self.feeds.split_at_mut(at);
            let feed = &mut rest[0];
            if feed.field.kind.is_key_figure() {
                let currencies = currency.or(self.sole_currency).map(|at| &mut earlier[at]);
                self.interpreter.read_key_figure(
                    feed,
                    currencies,
                    currency.is_some(),
                    block,
                    records,
                )?;
                if let Some(suspicion) = &mut self.suspicion {
                    suspicion.add(feed.column, &feed.values);
                }
            } else {
                self.interpreter.read_characteristic(feed, block, records)?;
            }
        }
        Ok(())
    }

    /// The options with all that has been worked out, and remarks on what could have been otherwise.
    fn settle(&self, intake: &mut Intake) -> FileOptions {
        let given = &self.interpreter.options;
        let mut options = FileOptions { sheet: None, encoding: None, ..given.clone() };
        self.lines.layout.settle(&mut options);
        self.interpreter.decimals.record(&self.interpreter.survey, &mut options);
        intake.remarks.extend(self.interpreter.decimals.remarks());
        if let Some(sheet) = &self.interpreter.survey.document.sheet {
            let others =
                sheet.names.iter().filter(|name| **name != sheet.name).map(|name| quoted(name));
            if given.sheet.is_none() && sheet.names.len() > 1 {
                intake.remarks.push(format!(
                    "The sheet {} is read, and not {}.",
                    quoted(&sheet.name),
                    list(others)
                ));
            }
            (options.sheet, intake.sheets) = (Some(sheet.name.clone()), sheet.names.clone());
        }
        let document = &self.interpreter.survey.document;
        let text_encoding = document.sheet.is_none().then(|| self.lines.text.encoding());
        if let Some(encoding) = text_encoding.or(document.page_encoding.clone()) {
            if given.encoding.is_none() && !encoding.starts_with("utf-") {
                intake.remarks.push(format!(
                    "The text is read as {encoding}. Choose another encoding if its letters look wrong."
                ));
            }
            options.encoding = Some(encoding);
        }
        if self.interpreter.has_dates_with_points {
            options
                .date_format
                .get_or_insert(DateFormat { order: DateOrder::DayFirst, has_points: true });
        }
        if self.links.iter().any(|(_, currency)| currency.is_some()) {
            options.amounts.get_or_insert(Amounts::External);
        } else if given.amounts == Some(Amounts::Internal) {
            intake.remarks.push(
                "No amount has a currency field, so reading amounts as internal changes nothing."
                    .into(),
            );
        }
        options
    }
}

/// The table may be on another sheet than the one in which it was not found.
fn offer_other_sheets(mut problem: Unreadable, document: &Document) -> Unreadable {
    if let Some(sheet) = document.sheet.as_ref().filter(|sheet| sheet.names.len() > 1) {
        let others = sheet.names.iter().filter(|name| **name != sheet.name);
        problem.message =
            format!("in its sheet {}, {}", quoted(&sheet.name), problem.message).into();
        problem.hint = problem.hint.clone().followed_by(
            format!(
                " Or set `sheet` to another: {}.",
                list(others.clone().map(|name| quoted(name)))
            )
            .trim_start()
            .into(),
        );
        let reading = |name: &String| Reading {
            setting: Setting::new(SettingKey::Sheet, name.as_str()),
            label: format!("the table is on the sheet {}", quoted(name)).into(),
        };
        problem.detail.readings.extend(others.map(reading));
    }
    problem
}

/// Programs that write workbooks do not calculate them. A formula that they leave without a result is not zero.
fn check_formulas(document: &Document, layout: &Layout, feeds: &[Feed]) -> Result<(), Unreadable> {
    let unsaved = document.sheet.iter().flat_map(|sheet| &sheet.details.unsaved_formulas);
    for (line, column) in unsaved.map(|&(line, column)| (u64::from(line), column as usize)) {
        let is_data = line > layout.skipped && layout.totals.binary_search(&line).is_err();
        if is_data && feeds.iter().any(|feed| feed.column == column) {
            return Err(Unreadable::new(
                format!(
                    "line {line} has a formula in column {} whose result was not saved",
                    layout.title(column)
                ),
                "Open the workbook in Excel or LibreOffice, calculate it and save it again.",
            ));
        }
    }
    Ok(())
}

fn sole_currency(feeds: &[Feed]) -> Option<usize> {
    let count =
        |wanted: fn(Kind) -> bool| feeds.iter().filter(|feed| wanted(feed.field.kind)).count();
    let are_a_pair = count(Kind::is_key_figure) == 1 && count(|kind| kind == Kind::Cuky) == 1;
    feeds.iter().position(|feed| feed.field.kind == Kind::Cuky).filter(|_| are_a_pair)
}

/// The feed with this key figure's currency, if it is an amount.
fn currency_feed(
    field: &Field,
    feeds: &[Feed],
    amounts: Option<Amounts>,
) -> Result<Option<usize>, Unreadable> {
    let is_amount = matches!(field.kind, Kind::Curr { .. });
    let found = feeds.iter().position(|feed| {
        let is_currency = feed.field.kind == Kind::Cuky || (is_amount && feed.field.kind.is_text());
        is_currency && Some(&feed.field.name) == field.options.unit.as_ref()
    });
    if found.is_none() && is_amount && amounts == Some(Amounts::Internal) {
        return Err(Unreadable::new(
            format!(
                "the amounts in column {} are in internal format, but no column holds their currency",
                field.name
            ),
            "Give the amount a currency field, and add that to the DataSource.",
        ));
    }
    Ok(found)
}

impl RowSource for DelimitedSource {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let mut length = 0;
        while length < limit {
            let run = (self.lines.block.records.len() - self.next).min(limit - length);
            if run == 0 {
                self.next = 0;
                if self.advance()? {
                    continue;
                }
                break;
            }
            self.read_run(run)?;
            self.package.add(self.feeds.iter().map(|feed| &feed.values[..]));
            length += run;
        }
        let mut columns = vec![Column::constant(0, length); self.fields.len()];
        for (column, &(position, _)) in self.package.take().zip(&self.links) {
            columns[position] = column;
        }
        Ok(Rows::new(columns, length))
    }

    fn progress(&self) -> f64 {
        self.lines.text.progress()
    }

    fn finish(&mut self) -> Result<Intake, Unreadable> {
        let mut intake = std::mem::take(&mut self.interpreter.intake);
        let layout = &self.lines.layout;
        let mut is_unused = vec![true; layout.titles.len()];
        let accounted = self.feeds.iter().map(|feed| &feed.column).chain(&self.lines.blank_columns);
        accounted.for_each(|&column| is_unused[column] = false);
        let unused = (0..is_unused.len()).filter(|&column| is_unused[column]);
        intake.unused_columns = unused.map(|column| layout.title(column)).collect();
        intake.remarks.splice(..0, self.lines.remarks());
        intake.settings = self.settle(&mut intake).settings();
        Ok(intake)
    }
}
