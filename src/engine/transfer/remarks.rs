//! The notes on a transformation's code that ran although SAP would not compile it.

use indexmap::IndexSet;

use crate::data::words::grouped;
use crate::language::{CodeProblem, Source};
use crate::model::{Dtp, Origin};

const LISTED_REMARKS: usize = 10;

pub fn notes(dtp: &Dtp) -> Vec<String> {
    let transformation = &dtp.transformation;
    let name = |column: usize| &dtp.target.fields[column].name;
    let of_routines =
        transformation.routines.as_ref().map_or(&[][..], |routines| routines.remarks());
    let of_text =
        |source: Source| of_routines.iter().filter(move |remark| remark.detail.source == source);

    // Several rule groups often have the same code, which is told once.
    let mut notes = IndexSet::new();
    let mut add = |text: &str, remark: &CodeProblem| {
        notes.insert(format!(
            "SAP would not compile line {} of {text}: {}. {}",
            remark.detail.line, remark.message, remark.hint
        ));
    };
    of_text(Source::Global).for_each(|remark| add("the global part", remark));
    of_text(Source::Start).for_each(|remark| add("the start routine", remark));
    for (column, rule) in transformation.groups.iter().flat_map(|rules| rules.iter().enumerate()) {
        match &rule.origin {
            Origin::Formula(formula) => {
                formula
                    .remarks()
                    .iter()
                    .for_each(|remark| add(&format!("the formula for {}", name(column)), remark));
            }
            Origin::Routine(number, _) => {
                of_text(Source::Field(*number))
                    .for_each(|remark| add(&format!("the routine for {}", name(column)), remark));
            }
            _ => {}
        }
    }
    for (column, routine) in &transformation.transfer_routines {
        routine
            .remarks()
            .iter()
            .for_each(|remark| add(&format!("the transfer routine of {}", name(*column)), remark));
    }
    of_text(Source::End).for_each(|remark| add("the end routine", remark));
    of_text(Source::Expert).for_each(|remark| add("the expert routine", remark));

    let unlisted = notes.len().saturating_sub(LISTED_REMARKS);
    let rest = (unlisted > 0)
        .then(|| format!("Further places that SAP would not compile: {}.", grouped(unlisted)));
    notes.into_iter().take(LISTED_REMARKS).chain(rest).collect()
}
