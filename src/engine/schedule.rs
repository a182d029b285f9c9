//! Parallel processes as a deterministic schedule: each package goes to the process that is
//! free first. The schedule is for show; packages take effect in their own order.

use super::refusal::{Refusal, Remedy};
use super::state::{PackageLog, ProcessSlot};
use crate::message;
use crate::message::Message;

const MAX_PACKAGES: usize = 100_000;

pub fn assign(packages: &mut [PackageLog], processes: usize) {
    let mut free_at = vec![0; processes];
    for package in packages {
        let process = (0..processes).min_by_key(|&process| free_at[process]).unwrap_or(0);
        package.slot =
            ProcessSlot { process, start: free_at[process], end: free_at[process] + package.rows };
        free_at[process] = package.slot.end;
    }
}

pub fn check_package_count(owner: &str, rows: usize, package_size: usize) -> Result<(), Refusal> {
    if rows.div_ceil(package_size) <= MAX_PACKAGES {
        return Ok(());
    }
    let cause = message!(TooManyPackages { owner, rows, limit: MAX_PACKAGES });
    let hint = message!(TooManyPackagesHint { size: rows.div_ceil(MAX_PACKAGES) });
    Err(Refusal::new(cause, hint).with_remedy(Remedy::Settings(owner.into())))
}

/// "4 packages for 2 parallel processes".
pub fn describe(packages: usize, processes: usize) -> Message {
    match processes.min(packages) {
        _ if packages <= 1 => message!(PackagesAlone { packages }),
        1 => message!(PackagesInTurn { packages }),
        processes => message!(PackagesInParallel { packages, processes }),
    }
}
