//! A column of integers, stored as narrowly as its values allow.
//!
//! A column of one repeated value stores that value once. Any other takes 1, 2, 4 or 8 bytes a
//! cell, and widens when it gets a value that does not fit. Clones share their cells until one of
//! them is changed, so a package can lie in the PSA, a queue and a change log at the cost of one.

use std::ops::Range;
use std::rc::Rc;

use wide::{i8x16, i16x8, i32x4, i64x2};

#[derive(Clone, Debug)]
pub struct Column(Rc<Storage>);

#[derive(Clone, Debug)]
enum Storage {
    Constant { value: i64, length: usize },
    Bits8(Vec<i8>),
    Bits16(Vec<i16>),
    Bits32(Vec<i32>),
    Bits64(Vec<i64>),
}

/// Evaluates `$body` on the vector of whichever width `$cells` has.
macro_rules! each_width {
    ($cells:expr, $vector:ident => $body:expr, $constant:pat => $otherwise:expr) => {
        match $cells {
            Storage::Bits8($vector) => $body,
            Storage::Bits16($vector) => $body,
            Storage::Bits32($vector) => $body,
            Storage::Bits64($vector) => $body,
            $constant => $otherwise,
        }
    };
}

/// An integer of one of the four widths.
trait CellWidth: Copy + Ord {
    fn widen(self) -> i64;
    /// The caller has made sure that the value fits.
    fn narrow(value: i64) -> Self;
    fn wrap(cells: Vec<Self>) -> Storage;
    /// The least and the greatest cell. This compares 16 bytes at once, which the compiler would
    /// not
    /// do by itself in a build for size.
    fn bounds(cells: &[Self]) -> (i64, i64);
}

macro_rules! cell {
    ($($integer:ty => $variant:ident, $lanes:ty);*) => {$(
        impl CellWidth for $integer {
            fn widen(self) -> i64 { self.into() }
            fn narrow(value: i64) -> Self { value as $integer }
            fn wrap(cells: Vec<Self>) -> Storage { Storage::$variant(cells) }
            fn bounds(cells: &[Self]) -> (i64, i64) {
                let Some(&first) = cells.first() else { return (0, 0) };
                let (chunks, rest) = cells.as_chunks();
                let mut low = <$lanes>::splat(first);
                let mut high = low;
                for chunk in chunks.iter().copied().map(<$lanes>::from_array) {
                    low = low.min(chunk);
                    high = high.max(chunk);
                }
                let low = low.to_array().iter().chain(rest).copied().fold(first, Ord::min);
                let high = high.to_array().iter().chain(rest).copied().fold(first, Ord::max);
                (low.widen(), high.widen())
            }
        }
    )*};
}
cell!(i8 => Bits8, i8x16; i16 => Bits16, i16x8; i32 => Bits32, i32x4; i64 => Bits64, i64x2);

/// The bytes that a cell needs to hold `value`.
fn width_of(value: i64) -> usize {
    // A negative number needs as many bits as its complement.
    match value ^ (value >> 63) {
        ..0x80 => 1,
        0x80..0x8000 => 2,
        0x8000..0x8000_0000 => 4,
        _ => 8,
    }
}

impl Storage {
    fn with_width(values: &[i64], width: usize) -> Storage {
        fn narrowed<T: CellWidth>(values: &[i64]) -> Storage {
            T::wrap(values.iter().map(|&value| T::narrow(value)).collect())
        }
        match width {
            1 => narrowed::<i8>(values),
            2 => narrowed::<i16>(values),
            4 => narrowed::<i32>(values),
            _ => narrowed::<i64>(values),
        }
    }
}

impl Column {
    pub fn constant(value: i64, length: usize) -> Column {
        Column(Rc::new(Storage::Constant { value, length }))
    }

    pub fn from_values(values: &[i64]) -> Column {
        // One pass finds out whether the values differ, and the most bits that any of them needs.
        let first = values.first().copied().unwrap_or(0);
        let mut differing = 0;
        let mut magnitude = 0;
        for &value in values {
            differing |= value ^ first;
            magnitude |= value ^ (value >> 63);
        }
        if differing == 0 {
            return Column::constant(first, values.len());
        }
        Column(Rc::new(Storage::with_width(values, width_of(magnitude))))
    }

    pub fn len(&self) -> usize {
        each_width!(&*self.0, cells => cells.len(), Storage::Constant { length, .. } => *length)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, row: usize) -> i64 {
        each_width!(&*self.0,
            cells => cells[row].widen(),
            Storage::Constant { value, .. } => *value)
    }

    pub fn to_vec(&self) -> Vec<i64> {
        each_width!(&*self.0,
            cells => cells.iter().map(|cell| cell.widen()).collect(),
            Storage::Constant { value, length } => vec![*value; *length])
    }

    /// The least and the greatest value.
    pub fn bounds(&self) -> (i64, i64) {
        each_width!(&*self.0,
            cells => CellWidth::bounds(cells),
            Storage::Constant { value, .. } => (*value, *value))
    }

    /// Whether every cell has this value.
    pub fn is_all(&self, value: i64) -> bool {
        self.is_empty() || (self.get(self.len() - 1) == value && self.bounds() == (value, value))
    }

    /// Replaces each `key` by `step(key, value of the same row)`.
    #[inline]
    pub fn fold_into(&self, keys: &mut [u64], step: impl Fn(u64, i64) -> u64) {
        each_width!(&*self.0,
        cells => keys.iter_mut().zip(cells).for_each(|(key, cell)| {
            *key = step(*key, cell.widen())
        }),
        Storage::Constant { value, .. } => keys.iter_mut().for_each(|key| {
            *key = step(*key, *value)
        }))
    }

    /// The cells of the given rows, in that order.
    pub fn gather(&self, rows: &[u32]) -> Column {
        Column(Rc::new(each_width!(&*self.0,
            cells => CellWidth::wrap(rows.iter().map(|&row| cells[row as usize]).collect()),
            &Storage::Constant { value, .. } => Storage::Constant { value, length: rows.len() })))
    }

    pub fn slice(&self, rows: Range<usize>) -> Column {
        if rows.len() == self.len() {
            return self.clone();
        }
        Column(Rc::new(each_width!(&*self.0,
            cells => CellWidth::wrap(cells[rows].to_vec()),
            &Storage::Constant { value, .. } => Storage::Constant { value, length: rows.len() })))
    }

    pub fn append(&mut self, other: &Column) {
        if other.is_empty() {
            return;
        }
        if self.is_empty() {
            *self = other.clone();
            return;
        }
        if let Some(value) = self.shared_constant(other) {
            *self = Column::constant(value, self.len() + other.len());
            return;
        }

        // Cells of one width are copied as they lie. Narrower ones are widened one by one.
        match (self.widened_for(other), &*other.0) {
            (Storage::Bits8(cells), Storage::Bits8(more)) => cells.extend_from_slice(more),
            (Storage::Bits16(cells), Storage::Bits16(more)) => cells.extend_from_slice(more),
            (Storage::Bits32(cells), Storage::Bits32(more)) => cells.extend_from_slice(more),
            (Storage::Bits64(cells), Storage::Bits64(more)) => cells.extend_from_slice(more),
            (cells, _) => {
                fn extend<T: CellWidth>(cells: &mut Vec<T>, values: &[i64]) {
                    cells.extend(values.iter().map(|&value| T::narrow(value)));
                }
                each_width!(cells,
                    cells => extend(cells, &other.to_vec()),
                    Storage::Constant { .. } => ());
            }
        }
    }

    /// Makes room for so many rows in all, and for an eighth more if it has to grow.
    pub fn reserve(&mut self, rows: usize) {
        fn reserve<T>(cells: &mut Vec<T>, rows: usize) {
            if cells.capacity() < rows {
                cells.reserve_exact(rows + rows / 8 - cells.len());
            }
        }
        if self.len() < rows && !matches!(*self.0, Storage::Constant { .. }) {
            each_width!(Rc::make_mut(&mut self.0),
                cells => reserve(cells, rows),
                Storage::Constant { .. } => ());
        }
    }

    pub fn truncate(&mut self, rows: usize) {
        if rows < self.len() {
            each_width!(Rc::make_mut(&mut self.0),
                cells => cells.truncate(rows),
                Storage::Constant { length, .. } => *length = rows);
        }
    }

    /// Overwrites the cells at `rows` with `values`.
    pub fn scatter(&mut self, rows: &[u32], values: &Column) {
        if rows.is_empty() || self.shared_constant(values).is_some() {
            return;
        }
        let pairs = rows.iter().zip(values.to_vec());
        each_width!(self.widened_for(values),
            cells => pairs.for_each(|(&row, value)| cells[row as usize] = CellWidth::narrow(value)),
            Storage::Constant { .. } => ());
    }

    /// The bytes of one cell.
    pub fn width(&self) -> usize {
        fn width<T>(_: &[T]) -> usize {
            size_of::<T>()
        }
        each_width!(&*self.0,
            cells => width(cells),
            Storage::Constant { value, .. } => width_of(*value))
    }

    /// The value that both columns repeat, if they are stored as constants.
    fn shared_constant(&self, other: &Column) -> Option<i64> {
        match (&*self.0, &*other.0) {
            (Storage::Constant { value, .. }, Storage::Constant { value: same, .. })
                if value == same =>
            {
                Some(*value)
            }
            _ => None,
        }
    }

    /// The cells as an unshared vector that is wide enough for the values of `other`.
    fn widened_for(&mut self, other: &Column) -> &mut Storage {
        let width = self.width().max(other.width());
        if width > self.width() || matches!(*self.0, Storage::Constant { .. }) {
            self.0 = Rc::new(Storage::with_width(&self.to_vec(), width));
        }
        Rc::make_mut(&mut self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_as_narrow_as_its_values() {
        for (value, width) in
            [(127, 1), (-128, 1), (128, 2), (-32769, 4), (1 << 31, 8), (i64::MIN, 8)]
        {
            let column = Column::from_values(&[1, value]);
            assert_eq!((column.width(), column.to_vec()), (width, vec![1, value]));
        }
    }

    #[test]
    fn finds_its_bounds_wherever_they_lie() {
        for (far, at) in [100, 1 << 10, 1 << 20, 1 << 40]
            .into_iter()
            .flat_map(|far| (0..36).map(move |at| (far, at)))
        {
            let mut values = [1; 37];
            values[at] = far;
            values[at + 1] = -far;
            assert_eq!(Column::from_values(&values).bounds(), (-far, far));
        }
    }

    #[test]
    fn widens_in_place_without_touching_its_clones() {
        let original = Column::constant(3, 2);
        let mut column = original.clone();
        column.append(&Column::from_values(&[1, 300]));
        column.scatter(&[0], &Column::constant(1 << 40, 1));
        assert_eq!(column.to_vec(), [1 << 40, 3, 1, 300]);
        assert_eq!(original.to_vec(), [3, 3]);
    }
}
