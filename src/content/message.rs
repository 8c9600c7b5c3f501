//! Something to tell the user, in no language yet.

use std::borrow::Cow;

/// The name of a message in `frame.ftl`, and the values that go into it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Message {
    pub(super) id: Cow<'static, str>,
    pub(super) values: Vec<(&'static str, Value)>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Value {
    Text(String),
    Count(u64),
}

impl From<u64> for Value {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&'static str> for Message {
    fn from(id: &'static str) -> Self {
        Self::new(id)
    }
}

impl Message {
    pub const fn new(id: &'static str) -> Self {
        Self { id: Cow::Borrowed(id), values: Vec::new() }
    }

    /// One of a family of messages, such as one for each program.
    pub fn named(id: String) -> Self {
        Self { id: id.into(), values: Vec::new() }
    }

    /// Words that have no translation, such as a file's name or a curator's caption.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::new("verbatim").with("text", text.into())
    }

    pub fn error(error: &anyhow::Error) -> Self {
        Self::verbatim(format!("{error:#}"))
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }
}
