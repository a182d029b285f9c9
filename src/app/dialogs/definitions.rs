//! The sections of a model.

/// Each section that can be added to, with its name and purpose.
pub const SECTIONS: [(&str, &str, &str); 11] = [
    ("field", "Field", "A characteristic or key figure"),
    ("source_table", "Source table", "A table in the source system"),
    ("datasource", "DataSource", "Where rows come in, with its PSA"),
    ("dso", "DSO", "Standard, write-optimized or direct update"),
    ("adso", "Advanced DSO", "One store for every purpose"),
    ("cube", "InfoCube", "Facts that only add up"),
    ("dtp", "DTP", "Moves rows from one object to another"),
    ("multiprovider", "MultiProvider", "A union of classic stores"),
    ("infoset", "InfoSet", "A join of classic stores"),
    ("composite", "CompositeProvider", "Unions and joins, also of ADSOs"),
    ("chain", "Process chain", "Runs loads by itself"),
];
