//! Cuts the rows of a request into data packages.
//!
//! ```text
//! size 2, no group    size 2, grouped by letter
//! A B | C A | A       A A A | B C
//! ```

use std::ops::Range;

use crate::data::{Rows, Sorted};
use crate::model::Dtp;

pub struct CutPackage {
    pub rows: Rows,
    /// Each row's semantic group, counted within the package. Empty without a group.
    pub groups: Vec<u32>,
}

/// A portion is the parts of one source request.
pub fn cut(dtp: &Dtp, portions: &[Vec<Rows>]) -> Vec<CutPackage> {
    let Some(width) = portions.iter().flatten().next().map(|part| part.columns.len()) else {
        return Vec::new();
    };
    if dtp.semantic_group.is_empty() {
        let packages = portions.iter().flat_map(|parts| by_size(parts, width, dtp.package_size));
        return packages.map(|rows| CutPackage { rows, groups: Vec::new() }).collect();
    }
    let all = Rows::concat(width, portions.iter().flatten());
    let fields = dtp.semantic_group.iter().map(|&column| &dtp.source.fields[column]);
    let sorted = Sorted::of(fields, &all.project(dtp.semantic_group.iter().copied()));
    let package = |groups: Range<usize>| CutPackage {
        rows: all.gather(sorted.rows(groups.clone())),
        groups: sorted.group_numbers(groups),
    };
    sorted.packages(dtp.package_size).into_iter().map(package).collect()
}

/// A part that is exactly one package is shared, not copied.
fn by_size(parts: &[Rows], width: usize, size: usize) -> Vec<Rows> {
    let mut packages: Vec<Rows> = Vec::new();
    for part in parts {
        let mut next = 0;
        while next < part.len() {
            let mut package =
                packages.pop_if(|last| last.len() < size).unwrap_or_else(|| Rows::empty(width));
            let end = part.len().min(next + size - package.len());
            package.append(&part.slice(next..end));
            packages.push(package);
            next = end;
        }
    }
    packages
}
