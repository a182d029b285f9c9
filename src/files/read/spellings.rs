//! A cache from the short cells that a column has had, exactly as the file spells them, to their
//! values.
//!
//! Most columns repeat a few thousand spellings, so most cells take no more than one look-up here.
//! The cache only remembers what `values` has worked out, and so cannot disagree with it. It is a
//! hash table with open addressing, whose keys are two machine words.

use super::block::ColumnCells;

/// In bytes. Longer cells are not cached.
const LONGEST: usize = 16;
const MOST_SLOTS: usize = 1 << 17;
/// The columns of a file share this many entries.
const SHARED_ENTRIES: usize = 1 << 19;

/// A cell's bytes, filled up with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Spelling(u64, u64);

/// By a cell's length: the bytes that fill it up.
static FILLS: [Spelling; LONGEST + 1] = {
    let mut fills = [Spelling(0, 0); LONGEST + 1];
    let mut length = 0;
    while length < LONGEST {
        let fill = u128::MAX << (8 * length);
        fills[length] = Spelling(fill as u64, (fill >> 64) as u64);
        length += 1;
    }
    fills
};

impl Spelling {
    /// Equals no cell.
    const NONE: Spelling = Spelling(0xFE, 0);

    /// The spelling of `text[..length]`, if that is short and not at the very end of the text.
    #[inline(always)]
    pub fn within((text, length): (&[u8], usize)) -> Option<Spelling> {
        let bytes = u128::from_le_bytes(*text.first_chunk()?);
        let fill = FILLS.get(length)?;
        Some(Spelling(bytes as u64 | fill.0, (bytes >> 64) as u64 | fill.1))
    }

    /// The first slot to try for it, in a table of `1 << (64 - shift)` slots.
    #[inline(always)]
    fn home(self, shift: u32) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        ((self.0.wrapping_mul(ODD).rotate_left(32) ^ self.1).wrapping_mul(ODD) >> shift) as usize
    }
}

pub struct Spellings {
    /// Positions in `entries`, whose first stands for a free slot. Few slots are in use, since each
    /// collision costs a mispredicted branch.
    slots: Vec<u16>,
    entries: Vec<(Spelling, i64)>,
    /// The most entries. It is zero once the cache has been given up.
    capacity: usize,
}

impl Spellings {
    /// The cache for one of so many columns.
    pub fn new(columns: usize) -> Spellings {
        let capacity = (SHARED_ENTRIES / columns.max(1)).clamp(1 << 9, MOST_SLOTS / 4);
        Spellings { slots: vec![0; 256], entries: vec![(Spelling::NONE, 0)], capacity }
    }

    #[inline(always)]
    fn shift(&self) -> u32 {
        64 - self.slots.len().trailing_zeros()
    }

    /// The value of a spelling, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, spelling: Spelling) -> Result<i64, usize> {
        let mut slot = spelling.home(self.shift());
        loop {
            match self.entries[usize::from(self.slots[slot])] {
                (known, value) if known == spelling => return Ok(value),
                (Spelling::NONE, _) => return Err(slot),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Fills in the values that it knows, and returns the other rows.
    pub fn find_all(&mut self, cells: ColumnCells, values: &mut [i64]) -> Vec<u32> {
        let mut unknown: Vec<u32> = (0..values.len() as u32).collect();
        if self.capacity == 0 {
            return unknown;
        }
        let missed = self.find_at_home(cells, values, &mut unknown);
        let still_missed = self.find_displaced(cells, values, &mut unknown[..missed]);
        unknown.truncate(still_missed);
        if self.is_full() && unknown.len() * 4 > values.len() * 3 && values.len() >= 32 {
            // The column is a key. Its full table would only crowd the others out of the processor.
            *self = Spellings { capacity: 0, ..Spellings::new(1) };
        }
        unknown
    }

    /// Tries only the first slot of each cell. Writes the rows that miss to `missed`, and returns
    /// how many they are.
    #[inline(never)]
    fn find_at_home(&self, cells: ColumnCells, values: &mut [i64], missed: &mut [u32]) -> usize {
        let slots = &self.slots[..];
        let entries = &self.entries[..];
        let shift = self.shift();
        let mut count = 0;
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

    /// Tries the further slots for these rows. Moves those that still miss to the front, and
    /// returns how many they are.
    #[inline(never)]
    fn find_displaced(&self, cells: ColumnCells, values: &mut [i64], rows: &mut [u32]) -> usize {
        let mut count = 0;
        for position in 0..rows.len() {
            let row = rows[position];
            if let Some(spelling) = Spelling::within(cells.with_rest(row as usize))
                && let Some(value) = self.find(spelling)
            {
                values[row as usize] = value;
            } else {
                rows[count] = row;
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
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
        let mut first_without_slot = self.entries.len() - 1;
        if self.entries.len() * 16 > self.slots.len() && self.slots.len() < MOST_SLOTS {
            self.slots = vec![0; self.slots.len() * 2];
            first_without_slot = 1;
        }
        for entry in first_without_slot..self.entries.len() {
            if let Err(slot) = self.probe(self.entries[entry].0) {
                self.slots[slot] = entry as u16;
            }
        }
    }
}
