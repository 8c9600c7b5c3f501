//! The tours on offer: the built-in ones, and a curator's own.

use std::rc::Rc;

use anyhow::Result;

use crate::content::read_legible;
use crate::disc::Drive;
use crate::program::Profile;
use crate::script::Script;

const BUILT_IN: [(&str, &str); 6] = [
    ("rules", include_str!("../../content/en/tours/rules.script")),
    ("fastlife", include_str!("../../content/en/tours/fastlife.script")),
    ("winlife", include_str!("../../content/en/tours/winlife.script")),
    ("macrolife", include_str!("../../content/en/tours/macrolife.script")),
    ("eras", include_str!("../../content/en/tours/eras.script")),
    ("giants", include_str!("../../content/en/tours/giants.script")),
];

pub struct Tour {
    /// The stem of its file's name.
    pub name: String,
    /// The comment on its first line, or else its name.
    pub title: String,
    pub script: Rc<Script>,
}

impl Tour {
    /// Whether it keeps to these programs. A name that is no program's is left for it to fail on.
    pub fn suits(&self, programs: &[&Profile]) -> bool {
        let has = |programs: &[&Profile], name| programs.iter().any(|own| own.name == name);
        self.script.modes().all(|name| has(programs, name) || !has(super::PROGRAMS, name))
    }
}

/// The built-in tours, then any other `NAME.script` in the data folder. A file with the name of a
/// built-in tour replaces it, and one with no commands hides it.
pub fn load_tours(data: &Drive) -> Result<Vec<Tour>> {
    let tour = |name: &str, source: &str, text: &str| -> Result<Tour> {
        let title =
            text.lines().next().and_then(|line| line.strip_prefix('#')).map_or(name, str::trim);
        Ok(Tour {
            name: name.to_owned(),
            title: title.to_owned(),
            script: Rc::new(Script::parse(source, text)?),
        })
    };
    let mut tours =
        BUILT_IN.iter().map(|(name, text)| tour(name, name, text)).collect::<Result<Vec<_>>>()?;
    for (name, path) in data.files_in("tours", ".script") {
        let own = tour(&name, &path, &read_legible(data, &path)?)?;
        match tours.iter_mut().find(|tour| tour.name == own.name) {
            Some(built_in) => *built_in = own,
            None => tours.push(own),
        }
    }
    tours.retain(|tour| !tour.script.is_empty());
    Ok(tours)
}
