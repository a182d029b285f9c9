//! The settings and the memory of the generator, which makes up postings.

/// Shares in percent. The rest are new rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix {
    pub changes: u64,
    pub deletions: u64,
    /// Rows with a value in lower case, which gets no SID.
    pub bad: u64,
    pub seed: u64,
}

/// How many postings have been made up for an object, and how many keys.
#[derive(Clone, Copy, Default)]
pub struct Serial {
    pub postings: u64,
    pub keys: u64,
}

/// A generator that posts as time passes.
#[derive(Clone, Copy)]
pub struct Rate {
    /// Milliseconds from one posting to the next.
    pub interval: u64,
    pub mix: Mix,
}
