//! The names that ABAP knows without a declaration: built-in types, data elements, database tables
//! and system fields.

use std::rc::Rc;

use super::compiler::Compiler;
use crate::data::{Field, Kind};
use crate::language::DatabaseTable;
use crate::language::cells::scalar_of;
use crate::language::evaluator::tree::{Expression, TreeNode};
use crate::language::evaluator::{Scalar, Structure, TableType, Type, system};

/// The components of `MONITOR`'s rows.
pub const MONITOR: [(&str, Scalar); 10] = [
    ("MSGID", Scalar::Char(20)),
    ("MSGTY", Scalar::Char(1)),
    ("MSGNO", Scalar::Numc(3)),
    ("MSGV1", Scalar::Char(50)),
    ("MSGV2", Scalar::Char(50)),
    ("MSGV3", Scalar::Char(50)),
    ("MSGV4", Scalar::Char(50)),
    ("DETLEVEL", Scalar::Char(1)),
    ("RECNO", Scalar::Integer),
    ("SKIPPED", Scalar::Char(1)),
];

/// The components that BW generates: `0MATERIAL` is `MATERIAL`, and `ZFOO` is `/BIC/ZFOO`.
pub fn structure_of(fields: &[Rc<Field>]) -> Structure {
    let mut structure = Structure::default();
    for field in fields {
        let name = field.name.to_ascii_uppercase();
        let name = name.strip_prefix('0').map_or_else(|| format!("/BIC/{name}"), str::to_owned);
        structure.push(&name, Type::Scalar(scalar_of(field.kind)));
    }
    structure
}

/// A table of the model as ABAP sees it.
pub struct DictionaryTable {
    pub table: DatabaseTable,
    /// Real routines ask texts for a language. Where the model has none, that column is supplied
    /// here.
    pub implied: Option<(Rc<Field>, i64)>,
    pub row: Type,
}

/// A system field such as `sy-subrc`, or a built-in constant such as `abap_true`.
pub fn system_field(name: &str) -> Option<Expression> {
    let text =
        |length, text: &str| Expression::new(Scalar::Char(length), TreeNode::Constant(text.into()));
    Some(match name.strip_prefix("SY-").or(name.strip_prefix("SYST-")).ok_or(name) {
        Ok("SUBRC") => Expression::variable(Scalar::Integer, system::SUBRC),
        Ok("TABIX") => Expression::variable(Scalar::Integer, system::TABIX),
        Ok("INDEX") => Expression::variable(Scalar::Integer, system::INDEX),
        Ok("DBCNT") => Expression::variable(Scalar::Integer, system::DBCNT),
        Ok("TFILL") => Expression::variable(Scalar::Integer, system::TFILL),
        Ok("DATUM" | "DATLO") => Expression::variable(Scalar::Date, system::DATUM),
        Ok("UZEIT" | "TIMLO") => Expression::variable(Scalar::Time, system::UZEIT),
        Ok("FDPOS") => Expression::new(Scalar::Integer, TreeNode::FoundAt),
        Ok("LANGU") => text(1, "E"),
        Ok("ABCDE") => text(26, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        Err("SPACE" | "ABAP_FALSE" | "RS_C_FALSE") => text(1, ""),
        Err("ABAP_TRUE" | "RS_C_TRUE") => text(1, "X"),
        Err("RS_C_OBJVERS-ACTIVE") => text(1, "A"),
        _ => return None,
    })
}

/// A type that ABAP or BW has in every system.
fn built_in(name: &str) -> Option<Type> {
    let sized = |prefix| {
        name.strip_prefix(prefix)?.parse().ok().filter(|length| (1..=1333).contains(length))
    };
    let monitor = || Structure::default().with(&MONITOR).into_type();
    Some(Type::Scalar(match name {
        "C" | "ABAP_BOOL" | "RS_BOOL" | "FLAG" | "XFELD" => Scalar::Char(1),
        "N" => Scalar::Numc(1),
        "D" | "DATS" | "DATUM" | "SYDATUM" => Scalar::Date,
        "T" | "TIMS" | "UZEIT" | "SYUZEIT" => Scalar::Time,
        "I" | "INT4" | "SYTABIX" | "SYSUBRC" | "SYINDEX" | "RSARECORD" => Scalar::Integer,
        "P" => Scalar::Packed { digits: 15, decimals: 0 },
        "STRING" => Scalar::String,
        "RSTMONITOR" | "RSMONITOR" => return Some(monitor()),
        "RSTR_TY_T_MONITORS" | "RSTR_TY_T_MONITOR" => {
            return Some(TableType::standard(monitor()).into_type());
        }
        "STRING_TABLE" => {
            return Some(TableType::standard(Type::Scalar(Scalar::String)).into_type());
        }
        _ => {
            let text = sized("CHAR").map(Scalar::Char);
            text.or(sized("NUMC").map(Scalar::Numc))
                .or_else(|| Some(system_field(name).filter(|_| name.starts_with("SY"))?.of))?
        }
    }))
}

impl Compiler<'_> {
    /// The database table of this name, with the type of its rows.
    pub fn dictionary_table(&self, name: &str) -> Option<DictionaryTable> {
        let table = self.catalog.table(name).filter(|table| !table.fields.is_empty())?;
        let is_texts = name.starts_with("/BIC/T") || name.starts_with("/BI0/T");
        let lacks_language =
            is_texts && structure_of(&table.fields).into_type().component("LANGU").is_none();
        let implied = lacks_language.then(|| {
            let field = Field::plain("0LANGU", Kind::Char(1));
            let cell = field.intern("E");
            (field, cell)
        });
        let fields: Vec<_> =
            table.fields.iter().chain(implied.iter().map(|(field, _)| field)).cloned().collect();
        Some(DictionaryTable { table, implied, row: structure_of(&fields).into_type() })
    }

    /// A built-in type, a data element such as `/BIC/OIZFOO`, a field's plain name, or a table's
    /// row.
    pub fn dictionary_type(&self, name: &str) -> Option<Type> {
        let field = |name: &str| self.catalog.field(name);
        let element = || match (name.strip_prefix("/BIC/OI"), name.strip_prefix("/BI0/OI")) {
            (Some(name), _) => field(name),
            (_, Some(name)) => field(&format!("0{name}")).or_else(|| field(name)),
            _ => field(name),
        };
        let element = || element().map(|field| Type::Scalar(scalar_of(field.kind)));
        built_in(name).or_else(element).or_else(|| Some(self.dictionary_table(name)?.row))
    }
}
