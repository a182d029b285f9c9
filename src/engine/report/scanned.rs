//! A provider's rows, with what a query must know to count each stored row once.
//!
//! ```text
//! heads       items       joined              by order
//! 1  10 EUR   1 A  1 PC   1 A  10 EUR  1 PC   1  10 EUR  3 PC
//!             1 B  2 PC   1 B  10 EUR  2 PC
//! ```

use crate::data::{Column, Groups, Rows, SKIP};

pub struct Scanned {
    pub rows: Rows,
    /// For each key figure that needs it, its column and which stored row each value comes from.
    pub origins: Vec<(usize, FigureOrigins)>,
}

pub struct FigureOrigins {
    /// Zero where a row has no value: its part of a union lacks the key figure, or a join found no
    /// partner.
    pub present: Column,
    /// Rows that are equal here repeat one stored value. Nothing if no value is repeated.
    pub identity: Option<Rows>,
}

impl Scanned {
    pub fn gather(&self, rows: &[u32]) -> Scanned {
        let gather = |(column, origins): &(usize, FigureOrigins)| {
            let identity = origins.identity.as_ref().map(|identity| identity.gather(rows));
            (*column, FigureOrigins { present: origins.present.gather(rows), identity })
        };
        Scanned { rows: self.rows.gather(rows), origins: self.origins.iter().map(gather).collect() }
    }

    /// For each row its group, or `SKIP` if its value of this key figure does not count there.
    /// Nothing if all values count.
    pub fn counted(&self, figure: usize, groups: &[u32]) -> Option<Vec<u32>> {
        let (_, origins) = self.origins.iter().find(|(column, _)| *column == figure)?;
        let mut counted = groups.to_vec();
        if let Some(identity) = &origins.identity {
            let mut pairs = identity.clone();
            pairs.columns.push(Column::from_values(
                &groups.iter().map(|&group| group.into()).collect::<Vec<_>>(),
            ));
            counted.fill(SKIP);
            for row in Groups::of(&pairs).first_rows {
                counted[row as usize] = groups[row as usize];
            }
        }
        for (group, present) in counted.iter_mut().zip(origins.present.to_vec()) {
            if present == 0 {
                *group = SKIP;
            }
        }
        Some(counted)
    }
}
