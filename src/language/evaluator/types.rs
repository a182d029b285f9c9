//! ABAP's types.
//!
//! A structure is a flat run of elementary cells, also where it has structures within it. So a
//! component is an offset, and copying a structure is copying cells. Tables do not nest.

use std::fmt;
use std::rc::Rc;

use super::AbapValue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char(usize),
    Numc(usize),
    Date,
    Time,
    String,
    Integer,
    Packed {
        digits: u8,
        decimals: u8,
    },
    /// An interim result, with as many decimals as it needs.
    Decimal,
    /// Type `f`, which `**` and `sqrt( )` give. Its value is the binary number, written with 17
    /// digits.
    Float,
    /// Type `decfloat34`, which `round( )` gives.
    Decfloat,
}

impl Scalar {
    #[inline]
    pub fn is_numeric(self) -> bool {
        matches!(
            self,
            Scalar::Integer
                | Scalar::Packed { .. }
                | Scalar::Decimal
                | Scalar::Float
                | Scalar::Decfloat
        )
    }

    /// Whether arithmetic takes it for an integer.
    pub fn is_whole(self) -> bool {
        matches!(self, Scalar::Integer | Scalar::Date | Scalar::Time)
    }

    /// A date and a time can be neither converted into each other nor compared.
    pub fn clashes_with(self, other: Scalar) -> bool {
        matches!((self, other), (Scalar::Date, Scalar::Time) | (Scalar::Time, Scalar::Date))
    }

    /// ABAP's calculation type for operands of these two types: the one with the widest range.
    pub fn calculation_type(self, other: Scalar) -> Scalar {
        match (self, other) {
            (Scalar::Decfloat, _) | (_, Scalar::Decfloat) => Scalar::Decfloat,
            (Scalar::Float, _) | (_, Scalar::Float) => Scalar::Float,
            _ if self.is_whole() && other.is_whole() => Scalar::Integer,
            _ => Scalar::Decimal,
        }
    }

    /// The characters of a text of fixed length.
    pub fn length(self) -> Option<usize> {
        match self {
            Scalar::Char(length) | Scalar::Numc(length) => Some(length),
            Scalar::Date => Some(8),
            Scalar::Time => Some(6),
            _ => None,
        }
    }

    pub fn initial(self) -> AbapValue {
        match self {
            Scalar::Char(_) | Scalar::String => "".into(),
            Scalar::Packed { decimals, .. } => AbapValue::Number(0, decimals),
            _ => self.length().map_or(AbapValue::ZERO, |length| "0".repeat(length).into()),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Char(length) => write!(out, "c LENGTH {length}"),
            Scalar::Numc(length) => write!(out, "n LENGTH {length}"),
            Scalar::Date => out.write_str("d"),
            Scalar::Time => out.write_str("t"),
            Scalar::String => out.write_str("string"),
            Scalar::Integer => out.write_str("i"),
            Scalar::Packed { digits, decimals } => {
                write!(out, "p LENGTH {} DECIMALS {decimals}", digits / 2 + 1)
            }
            Scalar::Decimal => out.write_str("p"),
            Scalar::Float => out.write_str("f"),
            Scalar::Decfloat => out.write_str("decfloat34"),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Type {
    Scalar(Scalar),
    Structure(Rc<Structure>),
    Table(Rc<TableType>),
}

impl Type {
    /// The elementary cells of a value. A table has none of its own.
    pub fn cells(&self) -> &[Scalar] {
        match self {
            Type::Scalar(scalar) => std::slice::from_ref(scalar),
            Type::Structure(structure) => &structure.cells,
            Type::Table(_) => &[],
        }
    }

    pub fn components(&self) -> &[Component] {
        if let Type::Structure(structure) = self { &structure.components } else { &[] }
    }

    /// The component of that name, or else the one whose name differs only by `/BIC/`.
    pub fn component(&self, name: &str) -> Option<&Component> {
        let all = self.components();
        let short = |other: &&Component| {
            other.name.trim_start_matches("/BIC/") == name.trim_start_matches("/BIC/")
        };
        all.iter().find(|component| component.name == name).or_else(|| all.iter().find(short))
    }

    pub fn initial(&self) -> Vec<AbapValue> {
        self.cells().iter().map(|cell| cell.initial()).collect()
    }

    /// How many structures lie within each other.
    pub fn depth(&self) -> usize {
        if let Type::Structure(structure) = self { structure.depth + 1 } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Component {
    pub name: String,
    /// Its first cell within the structure.
    pub offset: usize,
    pub of: Type,
}

#[derive(Debug, Default)]
pub struct Structure {
    pub components: Vec<Component>,
    pub cells: Vec<Scalar>,
    /// The routine has spelt out each name. Otherwise a component `/BIC/ZFOO` may be a DataSource's
    /// `ZFOO` in SAP.
    pub has_exact_names: bool,
    depth: usize,
}

impl Structure {
    pub fn push(&mut self, name: &str, of: Type) {
        let offset = self.cells.len();
        self.cells.extend(of.cells());
        self.depth = self.depth.max(of.depth());
        self.components.push(Component { name: name.into(), offset, of });
    }

    pub fn with(mut self, components: &[(&str, Scalar)]) -> Structure {
        components.iter().for_each(|&(name, scalar)| self.push(name, Type::Scalar(scalar)));
        self
    }

    pub fn into_type(self) -> Type {
        Type::Structure(Rc::new(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Standard,
    Sorted,
    Hashed,
}

#[derive(Debug)]
pub struct TableType {
    pub row: Type,
    pub access: Access,
    /// Cells of the row.
    pub key: Vec<usize>,
    pub unique: bool,
}

impl TableType {
    /// A standard table with the default key: an elementary row itself, or else all that is not a
    /// number.
    pub fn standard(row: Type) -> TableType {
        let is_key =
            |&cell: &usize| matches!(row, Type::Scalar(_)) || !row.cells()[cell].is_numeric();
        let key = (0..row.cells().len()).filter(is_key).collect();
        TableType { row, access: Access::Standard, key, unique: false }
    }

    pub fn into_type(self) -> Type {
        Type::Table(Rc::new(self))
    }
}
