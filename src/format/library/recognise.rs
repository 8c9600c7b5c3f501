//! Finds a pattern in the library by its cells.

use std::sync::{LazyLock, OnceLock};

use super::{Lifeform, all};
use crate::format::apgcode::Encoder;
use crate::life::analysis::bounds;
use crate::life::{Cell, Rule};

/// The Lifeform for this rule that is one of these phases of a pattern, wherever that lies and
/// however it is turned.
pub fn recognise(phases: &[Vec<Cell>], rule: Rule) -> Option<&'static Lifeform> {
    static SHAPES: LazyLock<Vec<OnceLock<String>>> =
        LazyLock::new(|| vec![OnceLock::new(); all().len()]);
    let sides = |width: i32, height: i32| (width.min(height), width.max(height));
    phases.iter().find_map(|cells| {
        let size = bounds(cells).map(|area| sides(area.width, area.height))?;
        let mut alike = all().iter().zip(&*SHAPES);
        let (lifeform, _) = alike.find(|(lifeform, shape)| {
            sides(lifeform.width, lifeform.height) == size && lifeform.rule == rule && {
                let encoder = Encoder::new(rule);
                let own = || encoder.shape(&Vec::from_iter(lifeform.document().cells.cells()));
                *shape.get_or_init(own) == encoder.shape(cells)
            }
        })?;
        Some(lifeform)
    })
}
