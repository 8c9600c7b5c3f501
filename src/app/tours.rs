//! The tours on offer: the built-in ones, and a curator's own.

use std::rc::Rc;

use anyhow::{Context, Result, bail};

use crate::content::{Named, built_in, noting};
use crate::disc::Drive;
use crate::program::Profile;
use crate::script::Script;

/// The built-in tours come in this order.
const ORDER: [&str; 6] = ["rules", "fastlife", "winlife", "macrolife", "eras", "giants"];

#[derive(Clone)]
pub struct Tour {
    /// The stem of its file's name.
    pub name: String,
    /// The comment on its first line, or else its name.
    pub title: String,
    pub script: Rc<Script>,
}

impl Tour {
    /// Errors call it `source`.
    pub fn parse(name: &str, source: &str, text: &str) -> Result<Self> {
        let title =
            text.lines().next().and_then(|line| line.strip_prefix('#')).map_or(name, str::trim);
        Ok(Self {
            name: name.to_owned(),
            title: title.to_owned(),
            script: Rc::new(Script::parse(source, text)?),
        })
    }

    /// Whether it keeps to these programs. A name that is no program's is left for it to fail on.
    pub fn suits(&self, programs: &[&Profile]) -> bool {
        let has = |programs: &[&Profile], name| programs.iter().any(|own| own.name == name);
        self.script.modes().all(|name| has(programs, name) || !has(super::PROGRAMS, name))
    }
}

/// The built-in scripts of a folder, then any other `NAME.script` that the data folder has there.
/// A file with the name of a built-in one replaces it, and one with no commands hides it.
pub fn load_tours(folder: &str, data: &Drive, faults: &mut Vec<String>) -> Vec<Tour> {
    let parse = |(name, text)| Tour::parse(name, name, text).expect("the tests play every tour");
    let mut tours: Vec<_> = built_in(&format!("en/{folder}")).map(parse).collect();
    tours.sort_by_key(|tour| {
        ORDER.iter().position(|name| *name == tour.name).unwrap_or(ORDER.len())
    });
    for (name, path) in data.files_in(folder, ".script") {
        let own = data
            .read_text(&path)
            .map_err(Into::into)
            .and_then(|text| Tour::parse(&name, &path, &text));
        match (noting(own, faults), tours.iter_mut().find(|tour| tour.name == name)) {
            (Some(own), Some(built_in)) => *built_in = own,
            (own, _) => tours.extend(own),
        }
    }
    tours.retain(|tour| !tour.script.is_empty());
    tours
}

/// The tour with this name. One whose file has a fault is refused with that, even if a built-in one
/// has taken its place.
pub fn find_tour(name: &str, tours: &[Tour], faults: &[String]) -> Result<Tour> {
    let name = name.to_lowercase();
    if let Some(fault) = faults
        .iter()
        .find(|fault| fault.to_lowercase().starts_with(&format!("tours/{name}.script")))
    {
        bail!("{fault}");
    }
    tours.iter().find(|tour| tour.name == name).cloned().with_context(|| {
        format!(
            "no tour {name:?}; the tours are {}",
            Vec::from_iter(tours.iter().map(|tour| &*tour.name)).join(", ")
        )
    })
}

/// Those of the tours that a curator has listed, in that order.
pub fn listed(names: &[Named], tours: &[Tour], faults: &mut Vec<String>) -> Vec<Tour> {
    let find = |named: &Named| {
        noting(find_tour(&named.name, tours, &[]).context(named.place.clone()), faults)
    };
    names.iter().filter_map(find).collect()
}
