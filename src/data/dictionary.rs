//! A dictionary holds each distinct text of a field once, and numbers the texts in order of first
//! appearance. A cell holds that number, the *code*.
//!
//! The texts lie end to end in one string, and a hash table with linear probing finds their codes.
//! Codes carry no meaning: no result may depend on their order. But where texts have arrived in
//! ascending order, as document numbers do, the codes save the work of sorting them.

use std::cmp::Ordering;
use std::ops::Range;

/// The first 15 bytes of a text and its length. Most values fit whole, so that finding and
/// sorting them never touches the text itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Head(u64, u64);

const HEAD_BYTES: usize = 15;
/// Sorting compares so many bytes of text at a time. The eighth byte of a word holds a length.
const WORD_BYTES: usize = 7;

impl Head {
    #[inline(always)]
    fn of(text: &[u8]) -> Head {
        let length = text.len();

        // Overlapping reads from both ends avoid a byte-wise copy, which is slow in WebAssembly.
        let (low, high) = if let (Some(first), Some(last)) =
            (text.first_chunk::<8>(), text[..length.min(HEAD_BYTES)].last_chunk::<8>())
        {
            let surplus = 8 * (15 - length.min(HEAD_BYTES));
            (u64::from_le_bytes(*first), u64::from_le_bytes(*last) >> 8 >> surplus)
        } else if let (Some(first), Some(last)) = (text.first_chunk::<4>(), text.last_chunk::<4>())
        {
            let last = u64::from(u32::from_le_bytes(*last)) << (8 * (length - 4));
            (u64::from(u32::from_le_bytes(*first)) | last, 0)
        } else if length > 0 {
            let byte = |at: usize| u64::from(text[at]) << (8 * at);
            (byte(0) | byte(length / 2) | byte(length - 1), 0)
        } else {
            (0, 0)
        };
        Head(low, high | (length.min(HEAD_BYTES + 1) as u64) << 56)
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self.1.wrapping_mul(0xC2B2_AE3D_27D4_EB4F).rotate_left(32), self.0)
    }

    /// Orders as the texts do, except that long texts with the same start tie.
    fn rank(self) -> (u64, u64) {
        (self.0.swap_bytes(), self.1.swap_bytes())
    }
}

#[inline(always)]
fn mix(state: u64, word: u64) -> u64 {
    let mixed = (state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ (mixed >> 32)
}

/// Words that cover what follows the head of a long text. `memcmp` goes byte by byte in
/// WebAssembly.
#[inline(always)]
fn tail(text: &[u8]) -> impl Iterator<Item = u64> {
    let word = move |at: usize| {
        text[at.min(text.len() - 8)..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
    };
    (0..(text.len() - 8) / 8).map(move |index| word(HEAD_BYTES + 8 * index))
}

/// A text with its head and hash, ready to be looked up.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub text: &'a [u8],
    head: Head,
    hash: u32,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn of(text: &'a [u8]) -> Key<'a> {
        let head = Head::of(text);
        let state =
            if text.len() > HEAD_BYTES { tail(text).fold(head.hash(), mix) } else { head.hash() };
        Key { text, head, hash: (state.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32 }
    }

    /// Whether this equals a stored text. `text` is asked only if the heads cannot tell.
    #[inline(always)]
    fn is_stored_as(&self, head: Head, text: impl FnOnce() -> &'a [u8]) -> bool {
        let has_tail = |text: &[u8]| {
            text.len() == self.text.len()
                && tail(text).zip(tail(self.text)).all(|(left, right)| left == right)
        };
        head == self.head && (self.text.len() <= HEAD_BYTES || has_tail(text()))
    }
}

impl PartialEq for Key<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.is_stored_as(other.head, || other.text)
    }
}

/// A place in the hash table. It keeps the hash, so that growing the table reads no text.
#[derive(Clone, Copy, Debug)]
struct Bucket {
    hash: u32,
    code: u32,
}

const VACANT: Bucket = Bucket { hash: 0, code: u32::MAX };

/// A table with more buckets than this outgrows the processor's near caches.
const CACHED_BUCKETS: usize = 1 << 15;

#[derive(Debug)]
pub struct Dictionary {
    /// By code.
    heads: Vec<Head>,
    /// All texts, end to end.
    joined: String,
    /// Where in `joined` the text of each code ends.
    ends: Vec<usize>,
    /// The hash table. Its length is a power of two, and at most half is in use. A text lies in the
    /// first free bucket from its home on.
    buckets: Vec<Bucket>,
    /// The codes below this are in the order of their texts.
    ascending: u32,
}

impl Default for Dictionary {
    fn default() -> Dictionary {
        Dictionary {
            heads: Vec::new(),
            joined: String::new(),
            ends: Vec::new(),
            buckets: vec![VACANT; 2],
            ascending: 0,
        }
    }
}

impl Dictionary {
    #[inline(always)]
    fn range(&self, code: u32) -> Range<usize> {
        let start = code.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        start..self.ends[code as usize]
    }

    pub fn text(&self, code: u32) -> &str {
        &self.joined[self.range(code)]
    }

    /// The key's code, or else the free bucket where it belongs.
    #[inline(always)]
    fn probe<'a>(&'a self, key: &Key<'a>) -> Result<u32, usize> {
        let mut at = self.home(key.hash);
        loop {
            let Bucket { hash, code } = self.buckets[at];
            if code == VACANT.code {
                return Err(at);
            }
            let text = || &self.joined.as_bytes()[self.range(code)];
            if hash == key.hash && key.is_stored_as(self.heads[code as usize], text) {
                return Ok(code);
            }
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }

    /// The bucket at which the search for a hash starts.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub fn find_key(&self, key: &Key) -> Option<u32> {
        self.probe(key).ok()
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<u32> {
        self.find_key(&Key::of(text))
    }

    /// Touches the memory that finding these keys will need. No read here waits for another, so the
    /// cache misses overlap. WebAssembly has no instruction for prefetching.
    #[inline(never)]
    pub fn prefetch(&self, keys: &[Key]) {
        if self.buckets.len() <= CACHED_BUCKETS {
            return;
        }
        let likely_code = |key: &Key| {
            let bucket = self.buckets[self.home(key.hash)];
            std::hint::select_unpredictable(
                bucket.hash == key.hash && bucket.code != VACANT.code,
                bucket.code,
                0,
            )
        };
        let codes: Vec<u32> = keys.iter().map(likely_code).collect();
        let mut touched =
            codes.iter().fold(0, |touched, &code| touched ^ self.heads[code as usize].0);
        if keys.first().is_some_and(|key| key.text.len() > HEAD_BYTES) {
            let last_byte =
                |&code: &u32| self.joined.as_bytes()[self.ends[code as usize].saturating_sub(1)];
            touched ^= codes.iter().map(last_byte).map(u64::from).sum::<u64>();
        }
        std::hint::black_box(touched);
    }

    /// The code of a text, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> u32 {
        let key = Key::of(text.as_bytes());
        self.probe(&key).unwrap_or_else(|at| {
            let code = self.heads.len() as u32;
            self.heads.push(key.head);
            self.joined.push_str(text);
            self.ends.push(self.joined.len());
            self.buckets[at] = Bucket { hash: key.hash, code };
            if self.ascending == code && (code == 0 || self.compare(code - 1, code).is_lt()) {
                self.ascending += 1;
            }
            if self.heads.len() * 2 > self.buckets.len() {
                self.grow();
            }
            code
        })
    }

    fn grow(&mut self) {
        let length = self.buckets.len() * 2;
        for bucket in std::mem::replace(&mut self.buckets, vec![VACANT; length]) {
            if bucket.code != VACANT.code {
                let mut at = self.home(bucket.hash);
                while self.buckets[at].code != VACANT.code {
                    at = (at + 1) & (length - 1);
                }
                self.buckets[at] = bucket;
            }
        }
    }

    /// Whether the codes up to this one are in the order of their texts.
    #[inline]
    pub fn ascends_to(&self, code: u32) -> bool {
        code < self.ascending
    }

    /// Seven bytes of a text from `depth` on, followed by how many bytes are left, up to eight.
    /// Words
    /// order as their texts do.
    #[inline(always)]
    fn word(&self, code: u32, depth: usize) -> u64 {
        let Range { start, end } = self.range(code);
        let onward = &self.joined.as_bytes()[start + depth..];
        let length = end - start - depth;
        let bytes = onward.first_chunk().copied().unwrap_or_else(|| {
            let mut bytes = [0; 8];
            bytes[..onward.len()].copy_from_slice(onward);
            bytes
        });
        u64::from_be_bytes(bytes) & !(u64::MAX >> (8 * length.min(WORD_BYTES)))
            | length.min(WORD_BYTES + 1) as u64
    }

    /// Compares two texts byte by byte.
    #[inline(always)]
    pub fn compare(&self, left: u32, right: u32) -> Ordering {
        if left == right || self.ascends_to(left.max(right)) {
            return left.cmp(&right);
        }
        let rank = |code: u32| self.heads[code as usize].rank();
        let mut order = rank(left).cmp(&rank(right));
        let mut depth = HEAD_BYTES;
        while order.is_eq() {
            order = self.word(left, depth).cmp(&self.word(right, depth));
            depth += WORD_BYTES;
        }
        order
    }

    /// The positions in `codes`, which are distinct, in the order of their texts.
    pub fn order(&self, codes: &[u32]) -> impl Iterator<Item = u32> + use<> {
        let mut words: Vec<(u64, u32)> = (0..codes.len() as u32).map(|place| (0, place)).collect();

        // Sort by the first word of each text. Texts that tie are then sorted by their next word.
        let mut ties = vec![(0..codes.len(), 0)];
        while let Some((tie, depth)) = ties.pop() {
            let mut start = tie.start;
            let tied = &mut words[tie];
            self.sort_by_word(codes, tied, depth);
            for run in tied.chunk_by(|left, right| left.0 == right.0) {
                if run.len() > 1 {
                    ties.push((start..start + run.len(), depth + WORD_BYTES));
                }
                start += run.len();
            }
        }
        words.into_iter().map(|word| word.1)
    }

    #[inline(never)]
    fn sort_by_word(&self, codes: &[u32], words: &mut [(u64, u32)], depth: usize) {
        words.iter_mut().for_each(|(word, place)| *word = self.word(codes[*place as usize], depth));
        words.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_apart_and_orders_texts_of_every_length() {
        let mut texts = vec![String::new()];
        for length in 1..35 {
            for position in 0..length {
                for odd in ['\0', 'B'] {
                    texts.push(
                        (0..length).map(|at| if at == position { odd } else { 'A' }).collect(),
                    );
                }
            }
        }
        let mut dictionary = Dictionary::default();
        let codes: Vec<u32> = texts.iter().map(|text| dictionary.intern(text)).collect();
        for (left, &left_code) in texts.iter().zip(&codes) {
            assert_eq!(dictionary.text(left_code), left);
            assert_eq!(dictionary.find(left.as_bytes()), Some(left_code));
            for (right, &right_code) in texts.iter().zip(&codes) {
                assert_eq!(dictionary.compare(left_code, right_code), left.cmp(right));
            }
        }
        texts.sort();
        texts.dedup();
        let all: Vec<u32> = (0..texts.len() as u32).collect();
        assert_eq!(
            dictionary.order(&all).map(|code| dictionary.text(code)).collect::<Vec<_>>(),
            texts
        );
    }
}
