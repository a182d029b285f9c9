//! Rows that are typed or pasted into a form take the same path as a file.
//!
//! The form starts with a header line of its own. What comes below it may have another separator, or bring
//! a header in another order, which then counts in its place.

use super::recording::with_settings;
use super::{Command, Lab, Notice};
use crate::data::RecordMode;
use crate::data::words::quoted;
use crate::files::{FileOptions, Unreadable, find_field};
use crate::model::{Node, Object, Problems, Section};
use crate::scenario::{file_options, pasted_rows, subject_of};

/// Of two that a line has, the earlier is less likely to be part of a value.
const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];
/// A pasted list may have this many lines of titles and rules above its header.
const TITLE_LINES: usize = 10;

/// Replaces a step's `rows` and its settings for a file with plain `rows` that mean the same.
pub fn read_as_file(lab: &Lab, step: &mut Node) -> Result<(), Notice> {
    let object = lab.warehouse().model().objects.get(subject_of(step));
    let (Some(text), Some(object)) = (step.get("rows").and_then(Node::scalar), object) else {
        return Ok(());
    };
    let problems = Problems::default();
    let Some(section) = Section::new("the step", step, &problems) else { return Ok(()) };
    let mut options = file_options(&section);
    // No line may pass for a second header: unknown headings can stand for columns in any order.
    options.header_lines = Some(1);
    let unreadable = |problem: Unreadable| {
        let notice = Notice::new(
            format!("The rows cannot be read: {}.", problem.message),
            problem.hint_in_form(),
        );
        notice.with_readings(&problem.detail.readings, |setting| {
            Command::Act(with_settings(step, [setting]))
        })
    };
    let text = with_one_header(text, object, &mut options).map_err(unreadable)?;
    let rows = pasted_rows(&text, options, object).map_err(unreadable)?;
    for key in FileOptions::KEYS {
        step.remove(key);
    }
    step.set(&["rows"], rows.into());
    Ok(())
}

/// The text as a file would be. Every line keeps its number.
fn with_one_header(
    text: &str,
    object: &Object,
    options: &mut FileOptions,
) -> Result<String, Unreadable> {
    let start = text.len() - text.trim_start_matches(['\n', '\r', ' ']).len();
    let (first_line, body) = text[start..].split_once('\n').unwrap_or((&text[start..], ""));
    let blank_lines = &text[..start];
    let is_field =
        |title: &str| find_field(&object.fields, title.trim().trim_matches('"')).is_some();
    if !first_line.trim().trim_matches('|').split('|').all(is_field) {
        return Ok(text.into());
    }
    let lines = || body.lines().filter(|line| !line.trim().is_empty());
    let is_header = |line: &str| {
        let titles = line
            .split(SEPARATORS)
            .flat_map(|cell| cell.split("  "))
            .filter(|title| !title.trim().is_empty());
        let named = titles.clone().filter(|title| is_field(title)).count();
        named > 1 || (named == 1 && titles.count() == 1 && !first_line.contains('|'))
    };
    if let Some(titles) = lines().take(TITLE_LINES).position(is_header) {
        // What stands above a header is left out, which rows must not be.
        let width = first_line.split('|').count();
        if let Some(row) = lines()
            .take(titles)
            .find(|line| SEPARATORS.iter().any(|&separator| line.split(separator).count() == width))
        {
            let cause = format!("{} stands above a pasted header", quoted(row));
            return Err(Unreadable::new(
                cause,
                "Remove that line or the header, or send the rows in two steps.",
            ));
        }
        return Ok(format!("{blank_lines}\n{body}"));
    }
    let divides_all = |separator: &char| lines().all(|line| line.contains(*separator));
    let divides_any = |separator: &char| lines().any(|line| line.contains(*separator));
    let separator =
        SEPARATORS.into_iter().find(divides_all).or(SEPARATORS.into_iter().find(divides_any));
    let separator = separator.filter(|_| first_line.contains('|')).unwrap_or('|');
    options.separator = Some(separator as u8);
    let header = first_line.replace('|', &separator.to_string());
    Ok(format!("{blank_lines}{header}\n{}", with_blank_modes(&header, body, separator)))
}

/// Most rows leave RECORDMODE blank, so where it is the last column they need no cell for it.
fn with_blank_modes(header: &str, body: &str, separator: char) -> String {
    let last_cell =
        |line: &str| line.rsplit(separator).next().unwrap_or_default().trim().to_uppercase();
    if last_cell(header) != RecordMode::FIELD {
        return body.into();
    }
    let columns = header.split(separator).count();
    let complete = |line: &str| {
        // A line that ends in a record mode lacks some other cell, and quotes may hide a separator.
        let ends_in_mode = RecordMode::ALL
            .iter()
            .any(|mode| !mode.letter().is_empty() && mode.letter() == last_cell(line));
        let is_plain = !line.trim().is_empty() && !line.contains('"') && !ends_in_mode;
        match is_plain && line.split(separator).count() + 1 == columns {
            true => format!("{line}{separator}\n"),
            false => format!("{line}\n"),
        }
    };
    body.lines().map(complete).collect()
}
