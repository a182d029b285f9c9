//! The number of a request, by which all tables and logs refer to it.

/// Requests count from 1 across the whole warehouse.
pub type RequestId = u32;
