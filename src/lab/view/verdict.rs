//! What has become of a row that a DTP read.
//!
//! The engine has worked out a package's fate at once, but the story tells it beat by beat. So a
//! row gets its verdict only in the phase that decides it.

use serde::{Deserialize, Serialize};

use crate::engine::{Fault, FaultKind, PackageLog, Phase};
use crate::message;
use crate::message::Message;
use crate::model::{Dtp, ErrorHandling};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub fate: Fate,
    /// A word or two, and the sentence that explains them.
    pub label: Message,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Written,
    Error,
    Held,
    Corrected,
    Dropped,
}

impl Verdict {
    pub(super) fn of(fault: &Fault) -> Verdict {
        let fate = match fault.kind {
            FaultKind::Held => Fate::Held,
            FaultKind::Corrected => Fate::Corrected,
            FaultKind::Error => Fate::Error,
        };
        Verdict { fate, label: fault.label.clone(), message: fault.message.clone() }
    }

    /// What has become of a row by this phase, unless that is still open.
    pub(super) fn in_package(
        dtp: &Dtp,
        phase: Phase,
        log: &PackageLog,
        row: usize,
        is_merged: bool,
    ) -> Option<Verdict> {
        let verdict = |fate, label, message| Some(Verdict { fate, label, message });
        let is_skipped = !log.dropped && log.skipped.binary_search(&(row as u32)).is_ok();
        match log.fault(row as u32).filter(|_| dtp.errors != ErrorHandling::Off) {
            Some(fault) if !fault.is_held() && phase >= Phase::Transform => {
                Some(Verdict::of(fault))
            }
            Some(fault) if !log.dropped && phase >= Phase::Hold => Some(Verdict::of(fault)),
            None if is_skipped && phase >= Phase::Transform => {
                verdict(Fate::Dropped, message!(VerdictSkipped), message!(VerdictSkippedExplained))
            }
            _ if phase < Phase::Write => None,
            _ if log.dropped => {
                verdict(Fate::Dropped, message!(VerdictDropped), message!(VerdictDroppedExplained))
            }
            _ if is_merged => {
                verdict(Fate::Written, message!(VerdictMerged), message!(VerdictMergedExplained))
            }
            _ => {
                verdict(Fate::Written, message!(VerdictWritten), message!(VerdictWrittenExplained))
            }
        }
    }
}
