//! The tours on offer: the built-in ones, and a curator's own.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use crate::disc::files_in;
use crate::exhibit::read_legible;
use crate::script::Script;

const BUILT_IN: [(&str, &str); 6] = [
    ("rules", include_str!("../../tours/rules.script")),
    ("fastlife", include_str!("../../tours/fastlife.script")),
    ("winlife", include_str!("../../tours/winlife.script")),
    ("macrolife", include_str!("../../tours/macrolife.script")),
    ("eras", include_str!("../../tours/eras.script")),
    ("giants", include_str!("../../tours/giants.script")),
];

pub struct Tour {
    /// The stem of its file's name.
    pub name: String,
    /// The comment on its first line, or else its name.
    pub title: String,
    pub script: Rc<Script>,
}

/// The built-in tours, then any other `NAME.script` in `folder`. A file with the name of a
/// built-in tour replaces it, and one with no commands hides it.
pub fn load_tours(folder: Option<&Path>) -> Result<Vec<Tour>> {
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
    for (name, path) in folder.into_iter().flat_map(|folder| files_in(folder, ".script")) {
        let own = tour(&name, &path.to_string_lossy(), &read_legible(&path)?)?;
        match tours.iter_mut().find(|tour| tour.name == own.name) {
            Some(built_in) => *built_in = own,
            None => tours.push(own),
        }
    }
    tours.retain(|tour| !tour.script.is_empty());
    Ok(tours)
}
