//! Asks a language model typed questions. It knows nothing of pages or steps: those who ask define their [`Role`]s.

mod cache;
mod client;
mod error;
mod model;
mod provider;
mod role;
pub mod schema;
mod transcript;

pub use error::ModelError;
pub use model::{Model, ModelOptions, Usage};
pub use provider::ModelName;
pub use role::{Prompt, Role};
