//! A fault in a scenario, with its place and a way out.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{FormAdvice, Node};
use crate::data::Field;
use crate::data::words::{list, nearest};
use crate::language::CodeProblem;
use crate::message::{Message, Problem};

pub type Diagnostic = Problem<PlaceInScenario>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaceInScenario {
    /// Counts from 1. Missing where the cause is not in the text, as with `--set`.
    pub line: Option<usize>,
    /// Bytes of the scenario's text.
    pub span: Option<Range<usize>>,
    /// Bytes of the formula or routine at `span`.
    pub within: Option<Range<usize>>,
    /// How a form of the page puts it, if that differs.
    pub form: Option<Box<FormAdvice>>,
    /// It stops nothing, and marks code that runs here although SAP would not compile it.
    pub is_remark: bool,
}

impl Diagnostic {
    pub fn at_span(
        span: Option<Range<usize>>,
        message: impl Into<Message>,
        hint: impl Into<Message>,
    ) -> Diagnostic {
        Diagnostic::new(message, hint).with_span(span)
    }

    pub fn with_span(mut self, span: Option<Range<usize>>) -> Diagnostic {
        self.detail.span = span;
        self
    }

    pub fn with_line(mut self, line: Option<usize>) -> Diagnostic {
        self.detail.line = line;
        self
    }

    /// For a problem in a text that the user has not seen.
    pub fn without_place(mut self) -> Diagnostic {
        self.detail.within = None;
        self.with_span(None).with_line(None)
    }

    pub fn at(node: &Node, message: impl Into<Message>, hint: impl Into<Message>) -> Diagnostic {
        Diagnostic::at_span(node.span.clone(), message, hint)
    }

    /// A problem of the formula or routine at `node`, on its line within that text.
    fn in_code(node: &Node, problem: CodeProblem) -> Diagnostic {
        let mut diagnostic = Diagnostic::at(node, problem.message, problem.hint);
        diagnostic.detail.within = Some(problem.detail.span);
        diagnostic.with_line(Some(problem.detail.line))
    }

    /// Sorts by place and fills in the lines. A line that is set already counts within the text
    /// value at the span, and the span is narrowed to it.
    pub fn locate(mut all: Vec<Diagnostic>, text: &str) -> Vec<Diagnostic> {
        for diagnostic in &mut all {
            if let (Some(line), Some(span)) = (diagnostic.detail.line, &mut diagnostic.detail.span)
            {
                *span = line_within(text, span.clone(), line).unwrap_or(span.clone());
            }
        }
        all.sort_by_key(|diagnostic| diagnostic.detail.span.as_ref().map(|span| span.start));
        all.dedup();
        let (mut at, mut line) = (0, 1);
        for diagnostic in &mut all {
            if let Some(span) = &diagnostic.detail.span {
                let start = span.start.min(text.len());
                line += text.as_bytes()[at..start].iter().filter(|&&byte| byte == b'\n').count();
                at = start;
                diagnostic.detail.line = Some(line);
            }
        }
        all
    }
}

fn line_within(text: &str, value: Range<usize>, line: usize) -> Option<Range<usize>> {
    let mut start = value.start;
    let mut lines = text.get(value)?.split_inclusive('\n').map(|line| {
        start += line.len();
        (line.trim_end(), start - line.len())
    });
    let opening = lines.next().filter(|(first, _)| !matches!(*first, "\"\"\"" | "'''"));
    opening.into_iter().chain(lines).nth(line - 1).map(|(line, start)| start..start + line.len())
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(line) = self.detail.line {
            write!(out, "line {line}: ")?;
        }
        write!(out, "{}. {}", self.message, self.hint)
    }
}

/// Collects every fault, so that the user sees them all at once.
#[derive(Default)]
pub struct Problems {
    faults: RefCell<Vec<Diagnostic>>,
    remarks: RefCell<Vec<Diagnostic>>,
}

impl Problems {
    pub fn add(&self, node: &Node, message: impl Into<Message>, hint: impl Into<Message>) {
        self.push(Diagnostic::at(node, message, hint));
    }

    pub fn push(&self, diagnostic: Diagnostic) {
        self.faults.borrow_mut().push(diagnostic);
    }

    pub(super) fn add_in_code(&self, node: &Node, problem: CodeProblem) {
        self.push(Diagnostic::in_code(node, problem));
    }

    pub(super) fn remark_in_code<'a>(
        &self,
        node: &Node,
        remarks: impl IntoIterator<Item = &'a CodeProblem>,
    ) {
        let located = |remark: &CodeProblem| {
            let mut diagnostic = Diagnostic::in_code(node, remark.clone());
            diagnostic.detail.is_remark = true;
            diagnostic
        };
        self.add_remarks(remarks.into_iter().map(located));
    }

    pub fn add_remarks(&self, remarks: impl IntoIterator<Item = Diagnostic>) {
        self.remarks.borrow_mut().extend(remarks);
    }

    /// The remarks are no faults, so nothing else counts or returns them.
    pub fn take_remarks(&self) -> Vec<Diagnostic> {
        self.remarks.take()
    }

    /// What the text at `node` has compiled to, if it has no problems.
    pub(super) fn compiled<T>(
        &self,
        node: &Node,
        result: Result<T, Vec<CodeProblem>>,
    ) -> Option<T> {
        result
            .map_err(|found| found.into_iter().for_each(|problem| self.add_in_code(node, problem)))
            .ok()
    }

    /// The position of a name among the fields of `owner`, if it is there.
    pub fn column(
        &self,
        node: &Node,
        name: &str,
        fields: &[Rc<Field>],
        owner: &str,
    ) -> Option<usize> {
        let names = || fields.iter().map(|field| field.name.as_str());
        let column = names().position(|known| known == name);
        if column.is_none() {
            self.unknown(node, format!("{owner} has no field {name}"), name, names());
        }
        column
    }

    /// A name that is not among the known ones.
    pub fn unknown<'a>(
        &self,
        node: &Node,
        message: impl Into<Message>,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        self.add(node, message, Problems::suggest(name, known));
    }

    pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(name, known.iter().copied()) {
            Some(near) => format!("Did you mean `{near}`?"),
            None if known.is_empty() => "Define it first.".into(),
            None => {
                format!("Known here: {}.", list(known.iter().map(|known| format!("`{known}`"))))
            }
        }
    }

    pub fn count(&self) -> usize {
        self.faults.borrow().len()
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.faults.into_inner()
    }

    /// The value, unless a fault was found.
    pub fn or<T>(self, value: Option<T>) -> Result<T, Vec<Diagnostic>> {
        let problems = self.into_vec();
        value.filter(|_| problems.is_empty()).ok_or(problems)
    }
}
