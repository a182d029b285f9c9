//! The values of the short cells that a column has had, exactly as the file spells them.
//!
//! Most columns repeat a few thousand spellings, so most cells take no more than one look-up here.
//! It only remembers what `values` has worked out, and so cannot disagree with it.

use super::split::Cells;

const LONGEST: usize = 16;
const MOST_SLOTS: usize = 1 << 17;

/// A cell's bytes, filled up with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Spelling(u64, u64);

impl Spelling {
    /// Equals no cell.
    const NONE: Spelling = Spelling(0xFE, 0);

    /// The spelling of `text[..length]`, if that is short and not at the very end of the text.
    #[inline(always)]
    pub fn within((text, length): (&[u8], usize)) -> Option<Spelling> {
        static FILLS: [(u64, u64); LONGEST + 1] = {
            let mut fills = [(0, 0); LONGEST + 1];
            let mut length = 0;
            while length < LONGEST {
                let fill = u128::MAX << (8 * length);
                fills[length] = (fill as u64, (fill >> 64) as u64);
                length += 1;
            }
            fills
        };
        let (bytes, fill) = (u128::from_le_bytes(*text.first_chunk()?), FILLS.get(length)?);
        Some(Spelling(bytes as u64 | fill.0, (bytes >> 64) as u64 | fill.1))
    }

    /// Its first slot in a table of `1 << (64 - shift)`.
    #[inline(always)]
    fn home(self, shift: u32) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        ((self.0.wrapping_mul(ODD).rotate_left(32) ^ self.1).wrapping_mul(ODD) >> shift) as usize
    }
}

pub struct Spellings {
    /// Positions in `entries`, whose first stands for a free slot. Few are in use, since each
    /// collision costs a mispredicted branch.
    slots: Vec<u16>,
    entries: Vec<(Spelling, i64)>,
    capacity: usize,
}

impl Spellings {
    /// The columns of a file share a fixed amount of memory.
    pub fn new(columns: usize) -> Spellings {
        let capacity = ((1 << 19) / columns.max(1)).clamp(1 << 9, MOST_SLOTS / 4);
        Spellings { slots: vec![0; 256], entries: vec![(Spelling::NONE, 0)], capacity }
    }

    fn shift(&self) -> u32 {
        64 - self.slots.len().trailing_zeros()
    }

    /// The value of a spelling, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, spelling: Spelling) -> Result<i64, usize> {
        let mut at = spelling.home(self.shift());
        loop {
            match self.entries[usize::from(self.slots[at])] {
                (known, value) if known == spelling => return Ok(value),
                (Spelling::NONE, _) => return Err(at),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Fills in the values that it knows, and leaves the other rows in `unknown`.
    pub fn find_all(&mut self, cells: Cells, values: &mut [i64], unknown: &mut Vec<u32>) {
        unknown.resize(values.len(), 0);
        if self.capacity == 0 {
            return unknown.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
        }
        let count = self.find_at_home(cells, values, unknown);
        unknown.truncate(count);
        unknown.retain(|&row| {
            let found = Spelling::within(cells.with_rest(row as usize))
                .and_then(|spelling| self.find(spelling));
            found.map(|value| values[row as usize] = value).is_none()
        });
        if self.is_full() && unknown.len() * 4 > values.len() * 3 && values.len() >= 32 {
            // The column is a key. A full table would only crowd the others out of the cache.
            *self = Spellings { capacity: 0, ..Spellings::new(1) };
        }
    }

    /// Tries only the first slot of each cell, and writes the rows that miss to `missed`. Returns how many.
    #[inline(never)]
    fn find_at_home(&self, cells: Cells, values: &mut [i64], missed: &mut [u32]) -> usize {
        let (slots, entries, shift, mut count) =
            (&self.slots[..], &self.entries[..], self.shift(), 0);
        for (row, value) in values[..cells.len()].iter_mut().enumerate() {
            if let Some(spelling) = Spelling::within(cells.with_rest(row))
                && let entry = &entries[usize::from(slots[spelling.home(shift)])]
                && entry.0 == spelling
            {
                *value = entry.1;
            } else {
                missed[count] = row as u32;
                count += 1;
            }
        }
        count
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.capacity
    }

    #[inline(always)]
    pub fn find(&self, spelling: Spelling) -> Option<i64> {
        self.probe(spelling).ok()
    }

    /// Adds a spelling that it lacks. It must not be full.
    pub fn remember(&mut self, spelling: Spelling, value: i64) {
        self.entries.push((spelling, value));
        let mut first = self.entries.len() - 1;
        if self.entries.len() * 16 > self.slots.len() && self.slots.len() < MOST_SLOTS {
            (self.slots, first) = (vec![0; self.slots.len() * 2], 1);
        }
        for entry in first..self.entries.len() {
            if let Err(at) = self.probe(self.entries[entry].0) {
                self.slots[at] = entry as u16;
            }
        }
    }
}
