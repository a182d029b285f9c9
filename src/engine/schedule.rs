//! Parallel processes as a deterministic schedule: each package goes to the process that is
//! free first. The schedule is for show; packages take effect in their own order.

use super::{PackageLog, Refusal, Remedy};
use crate::data::words::grouped;

const MAX_PACKAGES: usize = 100_000;

/// Times are in rows of work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    pub process: usize,
    pub start: usize,
    pub end: usize,
}

pub fn assign(packages: &mut [PackageLog], processes: usize) {
    let mut free_at = vec![0; processes];
    for package in packages {
        let process = (0..processes).min_by_key(|&process| free_at[process]).unwrap_or(0);
        package.slot =
            Slot { process, start: free_at[process], end: free_at[process] + package.rows };
        free_at[process] = package.slot.end;
    }
}

pub fn check_package_count(owner: &str, rows: usize, package_size: usize) -> Result<(), Refusal> {
    if rows.div_ceil(package_size) <= MAX_PACKAGES {
        return Ok(());
    }
    let cause = format!(
        "{owner} would cut {} rows into more than {} packages.",
        grouped(rows),
        grouped(MAX_PACKAGES)
    );
    let hint =
        format!("Raise its package size to {} or more.", grouped(rows.div_ceil(MAX_PACKAGES)));
    Err(Refusal::new(cause, hint).offering(Remedy::Settings(owner.into())))
}

/// "2 packages, worked on by 2 processes at a time".
pub fn describe(packages: usize, processes: usize) -> String {
    let count = crate::data::words::count(packages, "package");
    match processes.min(packages) {
        _ if packages <= 1 => count,
        1 => format!("{count}, worked on one after the other"),
        parallel => format!("{count} for {parallel} parallel processes"),
    }
}
