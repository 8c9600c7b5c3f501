//! Notices that a whole plane has come back to cells that it had before.

/// Brent's method: one earlier picture is kept, and replaced after ever more looks.
#[derive(Clone, Debug)]
pub struct CycleFinder<T> {
    earlier: Option<(T, u64)>,
    looks: u64,
}

impl<T> Default for CycleFinder<T> {
    fn default() -> Self {
        Self { earlier: None, looks: 0 }
    }
}

impl<T: PartialEq> CycleFinder<T> {
    /// Takes a later generation's cells, and returns a multiple of any period that it finds.
    pub fn look(&mut self, cells: T, generation: u64) -> Option<u64> {
        if let Some((earlier, then)) = &self.earlier
            && *earlier == cells
        {
            return Some(generation - then).filter(|&period| period > 0);
        }
        self.looks += 1;
        if self.looks.is_power_of_two() {
            self.earlier = Some((cells, generation));
        }
        None
    }
}
