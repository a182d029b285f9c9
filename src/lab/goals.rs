//! A lesson's goals: whether they are met and why not, whether the lesson is sound, and goals to offer its author.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::Lab;
use crate::data::words::{count, grouped, list, quoted};
use crate::engine::report::Query;
use crate::files::write_inline;
use crate::model::{Diagnostic, Fix, Model, Node, Problems, TableKind, TableName};
use crate::scenario::{
    Action, Goal, Lesson, PageControl, Scenario, StepReader, Verb, authoring, table_words,
};

/// A goal lists the rows of a table that has at most so many.
const LISTED_ROWS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalStatus {
    pub text: String,
    /// What the tables hold instead, if it is not met.
    pub unmet: Option<String>,
    pub why: String,
}

/// A fault for each control that the solution needs and the lesson hides. Each has the one fix that shows them all.
fn hidden_controls(lesson: &Lesson, situation: &Model) -> Vec<Diagnostic> {
    let lacking: IndexSet<_> =
        lesson.solution.iter().filter_map(|step| lesson.lacks(step, situation)).collect();
    let is_needed_or_shown =
        |control: &PageControl| lacking.contains(control) || !lesson.hidden.contains(control);
    let shown = Node::list(
        PageControl::ALL.into_iter().filter(is_needed_or_shown).map(PageControl::keyword),
    );
    let fix = Fix::set(
        if lacking.len() == 1 { "Show that control" } else { "Show those controls" },
        "lesson",
        "controls",
        shown,
    );
    let fault = |control: &PageControl| {
        let name = control.keyword();
        let label = quoted(&control.label().to_string());
        Diagnostic::new(
            format!("The solution needs the control {label} (`{name}`), which the lesson hides."),
            "",
        )
        .form_message(format!("The solution needs the control {label}, which the lesson hides."))
        .fixed_by(fix.clone())
    };
    lacking.iter().map(fault).collect()
}

impl Lab {
    /// What keeps a goal from holding now.
    pub(super) fn objection(&self, goal: &Goal) -> Option<String> {
        let (warehouse, problems) = (self.warehouse(), Problems::default());
        let step =
            StepReader { warehouse, labels: &self.labels, rehearsal: false, problems: &problems }
                .read(&goal.check);
        match problems.or(step.action) {
            Ok(Action::Expect(expectation)) => expectation.objection(warehouse),
            other => Some(format!("So far {}.", other.err()?.first()?.message)),
        }
    }

    /// Each goal of the lesson, if there is one, as the tables stand.
    pub fn goals(&self) -> Vec<GoalStatus> {
        let Some(lesson) = &self.scenario().lesson else { return Vec::new() };
        let standing = |(at, goal): (usize, &Goal)| GoalStatus {
            text: goal.text.clone(),
            why: goal.why.clone(),
            unmet: match self.played.iter().any(|played| played.goals_met.contains(&at)) {
                true => None,
                false if self.position() < lesson.start => {
                    Some("The situation is not set up yet. Step on.".into())
                }
                false => self.objection(goal),
            },
        };
        lesson.goals.iter().enumerate().map(standing).collect()
    }

    /// Plays the lesson, and says where it goes wrong: a goal that holds at the start, a solution that does
    /// not meet all goals, or a wrong answer that does.
    pub fn lesson_faults(&mut self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let (text, Some(lesson)) = (self.scenario().text.clone(), self.scenario().lesson.clone())
        else {
            return Err(vec![Diagnostic::new(
                "this scenario is no lesson",
                "Add a [lesson] with a goal.",
            )]);
        };
        let mut play = |steps: &[Node]| -> Result<_, Vec<Diagnostic>> {
            self.replace(Scenario::parse(
                &authoring::attempt(&text, &lesson, lesson.start, steps),
                &[],
            )?);
            while self.step().map_err(|problem| vec![problem])?.is_some() {}
            let failed: Vec<_> = self.reports().filter(|report| !report.ok).cloned().collect();
            Ok((self.goals(), failed, self.warehouse().model().clone()))
        };
        let (goals, _, situation) = play(&[])?;
        let early = goals.into_iter().filter(|goal| goal.unmet.is_none());
        let mut faults: Vec<_> = early
            .map(|goal| format!("The goal {} holds before the learner acts.", quoted(&goal.text)))
            .collect();
        let (goals, failed, _) = play(&lesson.solution)?;
        faults.extend(failed.iter().map(
            |report| match report.step.checked_sub(lesson.start + 1) {
                Some(index) => {
                    format!("Step {} of the solution fails. {}", index + 1, report.message)
                }
                None => format!("Step {} fails. {}", report.step, report.message),
            },
        ));
        faults.extend(goals.iter().filter_map(|goal| {
            Some(format!(
                "The solution misses the goal {}. {}",
                quoted(&goal.text),
                goal.unmet.as_ref()?
            ))
        }));
        for (name, steps) in &lesson.wrong {
            let passes = play(steps)?.0.iter().all(|goal| goal.unmet.is_none());
            faults.extend(
                passes.then(|| format!("The wrong answer {} meets every goal.", quoted(name))),
            );
        }
        let faults = faults.into_iter().map(|fault| Diagnostic::new(fault, ""));
        Ok(faults.chain(hidden_controls(&lesson, &situation)).collect())
    }

    /// Goals that the tables meet as they are.
    pub(super) fn goal_offers(&self) -> Vec<Node> {
        let (warehouse, model) = (self.warehouse(), self.warehouse().model());
        let goal = |table: &TableName, words: String, key: &str, value: Node| {
            let text = format!("{} {words}", table_words(table));
            Node::table([
                ("text", text.into()),
                (Verb::Expect.keyword(), table.to_string().into()),
                (key, value),
            ])
        };
        let mut offers = Vec::new();
        for owner in model.objects.keys().chain(model.providers.keys()).chain(model.dtps.keys()) {
            let fields = warehouse.provider_fields(owner).unwrap_or_default();
            let figures: Vec<_> =
                (0..fields.len()).filter(|&column| fields[column].kind.is_key_figure()).collect();
            let report = (!figures.is_empty())
                .then(|| warehouse.report(&Query::of(owner, figures)).ok())
                .flatten();
            let totals = report.map(|report| report.totals).unwrap_or_default();
            for total in totals
                .iter()
                .filter(|own| totals.iter().filter(|other| other.field == own.field).count() == 1)
            {
                let value = Node::table([(&total.field, total.value.as_str().into())]);
                let words = format!("totals {} in {}", grouped(&total.value), total.field);
                offers.push(goal(&TableName::new(owner, TableKind::Report), words, "total", value));
            }
            for kind in TableKind::WITHOUT_STAGES {
                if !kind.stages_rows() && kind != TableKind::SourceRows {
                    continue;
                }
                let name = TableName::new(owner, kind);
                let Ok(table) = warehouse.open_table(&name) else { continue };
                let words = if table.count == 0 {
                    "is empty".into()
                } else {
                    format!("has {}", count(table.count, "row"))
                };
                offers.push(goal(&name, words, "count", table.count.into()));
                let text = table.text(0, LISTED_ROWS);
                // Inline rows cannot spell a line break.
                if (1..=LISTED_ROWS).contains(&table.count)
                    && text.rows.iter().flatten().all(|cell| !cell.contains(['\n', '\r']))
                {
                    // Request numbers depend on the route that a learner takes.
                    let is_kept = |title: &String| !crate::data::RESERVED.contains(&title.as_str());
                    let kept = |cells: &Vec<String>| -> Vec<String> {
                        text.columns
                            .iter()
                            .zip(cells)
                            .filter(|own| is_kept(own.0))
                            .map(|own| own.1.clone())
                            .collect()
                    };
                    let lines: Vec<_> =
                        std::iter::once(&text.columns).chain(&text.rows).map(kept).collect();
                    let words = format!(
                        "has the right {}",
                        list(lines[0].iter().filter(|own| *own != "RECORDMODE"))
                    );
                    offers.push(goal(&name, words, "rows", write_inline(&lines).into()));
                }
            }
        }
        offers
    }
}
