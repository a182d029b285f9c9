//! How the changes of a table in the source system become the delta of a DataSource.

/// Which images a change becomes. The names are SAP's, from the table RODELTAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeltaProcess {
    /// New, before, after and reverse images.
    Abr,
    /// After images, pushed.
    Aim,
    /// After images and deletions, pushed.
    Aimd,
    /// After images, pulled.
    Aie,
    /// Differences.
    Add,
    Full,
    /// The current row of each logged key, or its deletion.
    Slt,
}

impl DeltaProcess {
    /// Whether only keys are noted, and their rows are read when someone asks.
    pub fn reads_late(self) -> bool {
        matches!(self, Self::Aie | Self::Slt)
    }

    /// Whether the posting itself writes the images, by one of the update modes.
    pub fn has_update_mode(self) -> bool {
        !self.reads_late() && self != Self::Full
    }
}

/// How the images of a posting reach the delta queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateMode {
    /// With the posting.
    Direct,
    /// Through the extraction queue, when the collective job runs.
    Queued,
    /// Through the update table (V3), when the collective job runs, and in no sure order.
    Unserialized,
}
