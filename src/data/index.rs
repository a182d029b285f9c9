//! The hash table of a keyed table: from the hash of a key to the slot of its row.
//!
//! A hash has a *home* in the table, and its entry lies in the first free place from there on
//! (linear probing). So a look-up costs about one cache miss. Homes ascend with the hashes, so
//! growing the table goes through memory in order.

/// The hash in the upper half, and the slot plus one in the lower.
type IndexEntry = u64;

const FREE: IndexEntry = 0;
/// The homes of so many hashes are touched at once, so that their cache misses overlap.
pub const BATCH: usize = 128;

#[derive(Clone, Default)]
pub struct Index {
    /// At most seven in ten are in use.
    places: Vec<IndexEntry>,
    length: usize,
}

#[inline(always)]
fn entry(hash: u32, slot: u32) -> IndexEntry {
    u64::from(hash) << 32 | u64::from(slot + 1)
}

#[inline(always)]
fn parts(entry: IndexEntry) -> (u32, u32) {
    ((entry >> 32) as u32, entry as u32 - 1)
}

impl Index {
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.places.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.places.len() { 0 } else { place + 1 }
    }

    /// Brings the homes into the cache by reading them. WebAssembly has no instruction for that.
    #[inline(never)]
    pub fn prefetch(&self, hashes: &[u32]) {
        std::hint::black_box(
            hashes.iter().fold(0, |touched, &hash| touched ^ self.places[self.home(hash)]),
        );
    }

    /// The first slot with this hash that passes the test. Room must have been reserved.
    #[inline(always)]
    pub fn find(&self, hash: u32, test: impl Fn(u32) -> bool) -> Option<u32> {
        let mut place = self.home(hash);
        while self.places[place] != FREE {
            let (stored_hash, slot) = parts(self.places[place]);
            if stored_hash == hash && test(slot) {
                return Some(slot);
            }
            place = self.after(place);
        }
        None
    }

    /// Room must have been reserved.
    #[inline(always)]
    pub fn insert(&mut self, hash: u32, slot: u32) {
        let mut place = self.home(hash);
        while self.places[place] != FREE {
            place = self.after(place);
        }
        self.places[place] = entry(hash, slot);
        self.length += 1;
    }

    /// False if there is no such entry.
    pub fn remove(&mut self, hash: u32, slot: u32) -> bool {
        let mut gap = self.home(hash);
        while self.places[gap] != entry(hash, slot) {
            if self.places[gap] == FREE {
                return false;
            }
            gap = self.after(gap);
        }

        // A search stops at a free place, so the gap must not cut a later entry off from its home.
        // An entry whose home lies at or before the gap moves into it, and leaves a new gap.
        let mut next = self.after(gap);
        while self.places[next] != FREE {
            let distance_from = |place: usize| {
                if place <= next { next - place } else { next + self.places.len() - place }
            };
            let (hash, _) = parts(self.places[next]);
            if distance_from(self.home(hash)) >= distance_from(gap) {
                self.places[gap] = self.places[next];
                gap = next;
            }
            next = self.after(next);
        }
        self.places[gap] = FREE;
        self.length -= 1;
        true
    }

    pub fn has_room_for(&self, entries: usize) -> bool {
        entries as u64 * 10 <= self.places.len() as u64 * 7
    }

    /// Makes room for so many entries in all, and keeps those of the slots below `end`.
    pub fn rebuild(&mut self, entries: usize, end: usize) {
        let old = std::mem::replace(self, Index { places: vec![FREE; 2 * entries + 2], length: 0 });
        for (hash, slot) in old.places.into_iter().filter(|&entry| entry != FREE).map(parts) {
            if (slot as usize) < end {
                self.insert(hash, slot);
            }
        }
    }
}
