//! An inquiry at work.

use super::advice::Advising;
use super::compare::Comparing;
use super::follow::Following;
use super::reconcile::Reconciling;
use super::sweep::Sweeping;
use super::why::Trace;
use super::{Inquiry, InquiryStatus, Insight};
use crate::lab::{Lab, Notice};

pub(super) trait Work {
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice>;
}

/// Dropping it cancels it.
pub struct Investigation {
    work: Option<Box<dyn Work>>,
    /// The warehouse's revision at the start, for work that reads the lab's rows as it goes.
    revision: Option<u64>,
}

impl Investigation {
    pub fn start(lab: &Lab, inquiry: &Inquiry) -> Result<Investigation, Notice> {
        let warehouse = lab.warehouse();
        let work: Box<dyn Work> = match inquiry {
            Inquiry::Why { table, row, column } => {
                Box::new(Trace::of_row(warehouse, table, *row, column.as_deref())?)
            }
            Inquiry::Total { provider, figure, filter } => {
                Box::new(Trace::of_total(warehouse, provider, figure, filter)?)
            }
            Inquiry::Follow { values } => Box::new(Following::new(lab, values)?),
            Inquiry::Reconcile => Box::new(Reconciling::new(lab)),
            Inquiry::Compare { variant, steps } => Box::new(Comparing::new(lab, variant, *steps)?),
            Inquiry::Sweep { path, values, steps } => {
                Box::new(Sweeping::new(path, values, *steps)?)
            }
            Inquiry::Advice => Box::new(Advising::new(lab)),
        };
        let reads_rows =
            matches!(inquiry, Inquiry::Why { .. } | Inquiry::Total { .. } | Inquiry::Advice);
        Ok(Investigation { work: Some(work), revision: reads_rows.then_some(warehouse.revision()) })
    }

    /// Does a slice of the work. `lab` is the one that it was started on.
    pub fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice> {
        let mut work =
            self.work.take().ok_or_else(|| Notice::new("This inquiry has ended.", "Ask again."))?;
        if self.revision.is_some_and(|revision| revision != lab.warehouse().revision()) {
            return Err(Notice::new("The data has changed since this was asked.", "Ask again."));
        }
        let status = work.advance(lab)?;
        self.work = matches!(status, InquiryStatus::Working(_)).then_some(work);
        Ok(status)
    }

    /// Answers an inquiry in one go.
    pub fn answer(lab: &Lab, inquiry: &Inquiry) -> Result<Insight, Notice> {
        let mut investigation = Investigation::start(lab, inquiry)?;
        loop {
            if let InquiryStatus::Done(insight) = investigation.advance(lab)? {
                return Ok(insight);
            }
        }
    }
}
