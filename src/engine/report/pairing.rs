//! Which rows a join puts side by side.

use crate::data::{Groups, Rows};
use crate::engine::refusal::Refusal;
use crate::message;
use crate::message::Message;
use crate::model::Join;

const MAX_JOINED_ROWS: usize = 50_000_000;

pub struct Pairing {
    pub left_rows: Vec<u32>,
    /// A left row without a partner has the number after the last right row.
    pub right_rows: Vec<u32>,
    /// How many left rows have no partner.
    unmatched: usize,
    /// How many left rows have several partners.
    multiplied: usize,
    /// Whether a right row is the partner of several left rows.
    shares_partner: bool,
}

impl Pairing {
    pub fn of(join: &Join, left_keys: &Rows, right_keys: &Rows) -> Result<Pairing, Refusal> {
        let groups = Groups::of(&Rows::concat(join.on.len(), [right_keys, left_keys]));
        let (right_keys, left_keys) = groups.of_row.split_at(right_keys.len());

        // The right rows of each key, as a list linked through `next`.
        let nothing = right_keys.len() as u32;
        let mut first = vec![nothing; groups.len()];
        let mut next = vec![nothing; right_keys.len()];
        let mut sizes = vec![0u64; groups.len()];
        for (row, &key) in right_keys.iter().enumerate().rev() {
            next[row] = std::mem::replace(&mut first[key as usize], row as u32);
            sizes[key as usize] += 1;
        }
        let size = |&key: &u32| sizes[key as usize];
        if left_keys.iter().map(size).sum::<u64>() > MAX_JOINED_ROWS as u64 {
            let cause =
                message!(JoinMakesTooManyRows { store: &join.with.name, limit: MAX_JOINED_ROWS });
            return Err(Refusal::new(cause, message!(JoinMakesTooManyRowsHint)));
        }

        // Each left row comes once for each of its partners.
        let mut left_rows = Vec::new();
        let mut right_rows = Vec::new();
        for (&key, row) in left_keys.iter().zip(0..) {
            let partners = std::iter::successors(Some(first[key as usize]), |&partner| {
                next.get(partner as usize).copied()
            });
            let unmatched = (join.left_outer && size(&key) == 0).then_some(nothing);
            right_rows.extend(partners.take_while(|&partner| partner != nothing).chain(unmatched));
            left_rows.resize(right_rows.len(), row);
        }
        let mut matched = vec![false; groups.len()];
        Ok(Pairing {
            left_rows,
            right_rows,
            unmatched: left_keys.iter().filter(|key| size(key) == 0).count(),
            multiplied: left_keys.iter().filter(|key| size(key) > 1).count(),
            shares_partner: left_keys
                .iter()
                .any(|key| size(key) > 0 && std::mem::replace(&mut matched[*key as usize], true)),
        })
    }

    /// Whether a row of either side stands in more than one joined row.
    pub fn repeats_rows(&self) -> bool {
        self.multiplied > 0 || self.shares_partner
    }

    /// Whether that shows, where `adds_figures` says if the query has a key figure of the right
    /// side.
    pub fn repeats_figures(&self, adds_figures: bool) -> bool {
        self.multiplied > 0 || (self.shares_partner && adds_figures)
    }

    /// Why the figures may not be what the user expects.
    pub fn notes(&self, join: &Join, adds_figures: bool) -> Vec<Message> {
        let store = &join.with.name;
        let mut notes = Vec::new();
        if self.repeats_figures(adds_figures) {
            let cause = match self.multiplied {
                0 => message!(RowsSharePartner { store }),
                rows => message!(RowsHaveSeveralPartners { rows, store }),
            };
            let effect = if join.is_one_to_one {
                message!(JoinIsWronglyOneToOne)
            } else {
                message!(JoinedRowCountsOnce)
            };
            notes.push(cause.followed_by(effect));
        }
        if self.unmatched > 0 && !join.left_outer {
            notes.push(message!(RowsHaveNoPartner { rows: self.unmatched, store }));
        }
        notes
    }
}
