//! The same permission lists, in the best form that each peer has for them.

pub mod cedar;
pub mod cerbos;
pub mod opa;
