//! Questions that take long to answer. They are worked on in slices, like steps, and can be cancelled.

use std::mem::discriminant;
use std::rc::Rc;

use super::insight::{Inquiry, InquiryStatus, Investigation};
use super::removal_planning::RemovalPlanning;
use super::{Answer, Lab, Moment, Notice, Question};
use crate::engine::Progress;
use crate::files::{FileOptions, Proposer, Unreadable};
use crate::model::ObjectKind;

pub enum Errand {
    Proposal(Box<Proposer>),
    Removal(Box<RemovalPlanning>),
    /// It starts over if the lab has moved from where it began.
    Inquiry(Inquiry, Option<((Moment, u64), Box<Investigation>)>),
}

fn unreadable(problem: Unreadable) -> Notice {
    Notice::new(format!("The file cannot be read: {}.", problem.message), problem.hint_in_form())
}

impl Errand {
    /// `None` for a question that is answered at once.
    pub fn start(lab: &Lab, question: &Question) -> Result<Option<Errand>, Notice> {
        Ok(match question {
            Question::Proposal { file, settings, types } => {
                let options = FileOptions::from_settings(settings)
                    .map_err(|hint| Notice::new("That is no setting for a file.", hint))?;
                let types = types
                    .iter()
                    .filter_map(|(field, kind)| Some((field.clone(), kind.parse().ok()?)));
                let proposer =
                    Proposer::open(lab.files.clone(), file, options).map_err(unreadable)?;
                Some(Errand::Proposal(Box::new(
                    proposer.with_types(types.collect()).with_stores(keyed_stores(lab)),
                )))
            }
            Question::Removal(name) => {
                Some(Errand::Removal(Box::new(RemovalPlanning::start(lab, name)?)))
            }
            Question::Inquiry(inquiry) => Some(Errand::Inquiry(inquiry.clone(), None)),
            _ => None,
        })
    }

    /// Whether a newer errand makes this one needless.
    pub fn yields_to(&self, newer: &Errand) -> bool {
        match (self, newer) {
            (Errand::Inquiry(old, _), Errand::Inquiry(new, _)) => {
                discriminant(old) == discriminant(new)
            }
            _ => discriminant(self) == discriminant(newer),
        }
    }

    pub fn advance(&mut self, lab: &Lab) -> Result<Result<Answer, Progress>, Notice> {
        Ok(match self {
            Errand::Inquiry(inquiry, begun) => {
                let point = (lab.now(), lab.warehouse().revision());
                let investigation = match begun.take().filter(|begun| begun.0 == point) {
                    Some(begun) => begun.1,
                    None => Box::new(Investigation::start(lab, inquiry)?),
                };
                match begun.insert((point, investigation)).1.advance(lab)? {
                    InquiryStatus::Working(progress) => Err(progress),
                    InquiryStatus::Done(insight) => Ok(Answer::Insight(Rc::new(insight))),
                }
            }
            Errand::Removal(planning) => planning.advance(lab)?.map(Answer::Removal),
            Errand::Proposal(proposer) => {
                let proposal = proposer.advance().map_err(unreadable)?;
                proposal.map(|own| Answer::Proposal(Rc::new(own))).ok_or_else(|| Progress {
                    label: "Looking through the file".into(),
                    fraction: proposer.progress(),
                })
            }
        })
    }
}

/// The stores that keep one row for each key, with the names of their key fields.
fn keyed_stores(lab: &Lab) -> Vec<(String, Vec<String>)> {
    let objects = lab.warehouse().model().objects.values();
    let stores = objects.filter(|object| {
        matches!(
            object.kind,
            ObjectKind::StandardDso
                | ObjectKind::StandardAdso
                | ObjectKind::Attributes
                | ObjectKind::Texts
        )
    });
    stores
        .map(|store| {
            let key = &store.fields[..store.identity_width()];
            (store.name.clone(), key.iter().map(|field| field.name.clone()).collect())
        })
        .collect()
}
