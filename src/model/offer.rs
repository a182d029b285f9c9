//! What a query can ask of a provider.

use std::rc::Rc;

use super::Object;
use crate::data::Field;

/// The fields that a query on a provider can use: the provider's fields, and then their attributes
/// and texts, named as in `MATNR__MATKL`. SAP calls those navigation attributes.
#[derive(Debug)]
pub struct Offer {
    pub fields: Vec<Rc<Field>>,
    /// How many of the fields are the provider's.
    pub own_width: usize,
    /// One for each of the other fields.
    pub navigations: Vec<Navigation>,
}

/// Where a query finds an attribute or a text.
#[derive(Debug)]
pub struct Navigation {
    pub store: Rc<Object>,
    /// The provider's columns that make the store's key, as far as they go.
    pub key: Vec<usize>,
    pub column: usize,
}
