//! What a query can ask of a provider.

use std::rc::Rc;

use super::{Model, Object};
use crate::data::{Field, Kind};

/// The fields that a query on a provider can use: its own, then attributes and texts as `MATNR__MATKL`.
#[derive(Debug)]
pub struct Offer {
    pub fields: Vec<Rc<Field>>,
    pub own_width: usize,
    /// One for each field past its own.
    pub navigations: Vec<Navigation>,
}

#[derive(Debug)]
pub struct Navigation {
    pub store: Rc<Object>,
    /// The provider's columns that make the store's key, as far as they go.
    pub key: Vec<usize>,
    pub column: usize,
}

impl Offer {
    pub(super) fn new(model: &Model, provider: &str, own: &[Rc<Field>]) -> Offer {
        let mut offer =
            Offer { fields: own.to_vec(), own_width: own.len(), navigations: Vec::new() };
        for field in own {
            let Some(key) = model
                .identity(field)
                .map(|part| own.iter().position(|own| own.name == part.name))
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            for store in model.master_data(&field.name).filter(|store| store.name != provider) {
                for (column, shown) in store
                    .own_fields()
                    .iter()
                    .enumerate()
                    .skip(store.key_width + usize::from(store.is_dated()))
                {
                    let name = format!("{}__{}", field.name, shown.name);
                    // A key figure of master data is shown, never summed.
                    offer.fields.push(if shown.kind.is_key_figure() {
                        Field::plain(&name, Kind::Char(40))
                    } else {
                        Rc::new(shown.alias(name, None))
                    });
                    offer.navigations.push(Navigation {
                        store: store.clone(),
                        key: key.clone(),
                        column,
                    });
                }
            }
        }
        offer
    }
}
