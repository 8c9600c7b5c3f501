//! The frame's words in one language, from Fluent files.

use anyhow::{Result, anyhow};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use super::message::{Message, Value};

pub struct Words(FluentBundle<FluentResource>);

impl Words {
    /// None yet, with the plural rules of this language.
    pub fn new(language: &str) -> Self {
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        Self(bundle)
    }

    /// Adds a file's messages in place of any with the same names.
    pub fn add(&mut self, name: &str, text: &str) -> Result<()> {
        let resource = FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
            let line = text.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count();
            anyhow!("{name}, line {}: {}", line + 1, errors[0])
        })?;
        self.0.add_resource_overriding(resource);
        Ok(())
    }

    /// `None` if it has no such message, or has one that asks for a value that is not given.
    pub fn get(&self, message: &Message) -> Option<String> {
        let pattern = self.0.get_message(&message.id)?.value()?;
        let mut values = FluentArgs::new();
        for (name, value) in &message.values {
            match value {
                Value::Text(text) => values.set(*name, text.as_str()),
                // Fluent's numbers are floating point.
                Value::Count(count @ 0x20_0000_0000_0000..) => values.set(*name, count.to_string()),
                Value::Count(count) => values.set(*name, *count),
            }
        }
        let mut errors = Vec::new();
        let text = self.0.format_pattern(pattern, Some(&values), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}
