//! SIDs (surrogate IDs): the numbers that BW gives to the values of one characteristic.

use crate::data::{Column, Distinct};

/// During what a SID was drawn.
#[derive(Clone, Copy)]
pub enum SidOccasion {
    Load,
    Activation,
    Reporting,
}

impl SidOccasion {
    /// The cell of the `DRAWN_AT` column.
    pub fn name(self) -> &'static str {
        match self {
            SidOccasion::Load => "load",
            SidOccasion::Activation => "activation",
            SidOccasion::Reporting => "reporting",
        }
    }
}

#[derive(Default)]
pub struct Sids {
    /// By dictionary code.
    has_sid: Vec<bool>,
    /// The code of SID 1, 2 and so on. The initial value has SID 0.
    codes: Vec<u32>,
    /// How many SIDs there were after each drawing, and its occasion.
    drawings: Vec<(usize, SidOccasion)>,
}

impl Sids {
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    #[inline]
    pub fn lacks(&self, code: i64) -> bool {
        code != 0 && !self.has_sid.get(code as usize).is_some_and(|&has| has)
    }

    /// The values of a column that have no SID, once each, in order of appearance.
    pub fn lacking_in(&self, column: &Column) -> Vec<i64> {
        // Mostly all codes so far have a SID, and then the column's bounds are enough to tell.
        let (low, high) = column.bounds();
        let has_no_gaps = self.has_sid.len() <= self.codes.len() + 1;
        if has_no_gaps && low >= 0 && high <= self.codes.len() as i64 {
            return Vec::new();
        }
        let mut values = column.to_vec();
        values.retain(|&code| self.lacks(code));
        values.dedup();
        Distinct::of(&Column::from_values(&values)).values
    }

    /// When the SID at this position of [`Sids::codes`] was drawn.
    pub fn occasion_of(&self, position: usize) -> SidOccasion {
        self.drawings[self.drawings.partition_point(|(count, _)| *count <= position)].1
    }

    /// Gives the next SIDs to these codes, which have none.
    pub fn draw(&mut self, codes: &[i64], occasion: SidOccasion) {
        let highest = codes.iter().max().map_or(0, |&code| code as usize);
        self.has_sid.resize(self.has_sid.len().max(highest + 1), false);
        for &code in codes {
            self.has_sid[code as usize] = true;
            self.codes.push(code as u32);
        }
        self.drawings.push((self.codes.len(), occasion));
    }

    /// Takes back the last drawing.
    pub fn undraw(&mut self) {
        self.drawings.pop();
        let before = self.drawings.last().map_or(0, |(count, _)| *count);
        for code in self.codes.drain(before..) {
            self.has_sid[code as usize] = false;
        }
    }
}
