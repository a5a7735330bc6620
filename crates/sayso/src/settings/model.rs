//! The settings for a language model, which is set up only by the commands that may ask it.

use crate::diagnostic::Diagnostic;
use crate::settings::all::Settings;
use sayso_model::{Model, ModelOptions};
use std::sync::Arc;

impl Settings {
    /// Sets `options.model`, if a model is named. Nothing is sent yet.
    pub fn with_model(mut self) -> Result<Self, Box<Diagnostic>> {
        let Some(name) = self.model.name.clone() else { return Ok(self) };
        let cache = (!self.model.has_no_cache).then(|| self.options.artifacts.join("model-cache"));
        let options = ModelOptions { cache, ..self.model.options.clone() };
        let model = Model::new(name, options, &|variable| std::env::var(variable).ok());
        self.options.model = Some(Arc::new(model.map_err(|error| Box::new(error.into()))?));
        Ok(self)
    }
}
