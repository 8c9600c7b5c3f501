//! Positions and rectangles on the endless plane.

use super::{Area, Cell};

/// The position of a cell on the endless plane.
pub type Place = (i64, i64);

/// The least and the greatest co-ordinates of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub least: Place,
    pub most: Place,
}

impl Extent {
    /// Its width and height.
    pub const fn size(self) -> (u64, u64) {
        (self.most.0.abs_diff(self.least.0) + 1, self.most.1.abs_diff(self.least.1) + 1)
    }

    /// The cell in its middle, as [`Area::centre`] has it.
    pub const fn centre(self) -> Place {
        let (width, height) = self.size();
        (self.least.0 + (width / 2) as i64, self.least.1 + (height / 2) as i64)
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            least: (self.least.0.min(other.least.0), self.least.1.min(other.least.1)),
            most: (self.most.0.max(other.most.0), self.most.1.max(other.most.1)),
        }
    }

    /// The same, moved by an offset.
    pub const fn shifted(self, (dx, dy): Place) -> Self {
        let Self { least, most } = self;
        Self { least: (least.0 + dx, least.1 + dy), most: (most.0 + dx, most.1 + dy) }
    }

    /// The fewest cells between it and a side of `outer`, across and down. Negative if it sticks out.
    pub const fn gaps_within(self, outer: Self) -> [i64; 2] {
        const fn gap(before: i64, after: i64) -> i64 {
            if before < after { before } else { after }
        }
        [
            gap(
                self.least.0.saturating_sub(outer.least.0),
                outer.most.0.saturating_sub(self.most.0),
            ),
            gap(
                self.least.1.saturating_sub(outer.least.1),
                outer.most.1.saturating_sub(self.most.1),
            ),
        ]
    }

    /// Whether all of it lies inside `outer`.
    pub fn is_within(self, outer: impl Into<Self>) -> bool {
        self.gaps_within(outer.into()).iter().all(|&gap| gap >= 0)
    }
}

impl From<Area> for Extent {
    fn from(area: Area) -> Self {
        let place = |cell: Cell| (cell.x.into(), cell.y.into());
        Self { least: place(area.top_left()), most: place(area.bottom_right()) }
    }
}
