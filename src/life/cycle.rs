//! Notices that a whole plane has come back to cells that it had before.

use super::Pattern;

/// Brent's method: one earlier picture is kept, and replaced after ever more looks.
#[derive(Default)]
pub struct CycleFinder {
    earlier: Option<(Pattern, u64)>,
    looks: u64,
}

impl CycleFinder {
    /// Takes a later generation's cells, and returns a multiple of any period that it finds.
    pub fn look(&mut self, cells: Pattern, generation: u64) -> Option<u64> {
        if let Some((earlier, then)) = &self.earlier
            && *earlier == cells
        {
            return Some(generation - then);
        }
        self.looks += 1;
        if self.looks.is_power_of_two() {
            self.earlier = Some((cells, generation));
        }
        None
    }
}
