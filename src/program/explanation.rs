//! What will become of one cell, and why.

use crate::life::{Cell, Edges, Neighbours, Plane, Rule};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Explanation {
    pub cell: Cell,
    /// The cell and the eight round it, by rows.
    pub around: [[bool; 3]; 3],
    pub rule: Rule,
    pub twists: Twists,
}

/// What a program does beside the rule.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Twists {
    /// A live cell's age, and the age that no cell reaches.
    pub age: Option<(u64, u64)>,
    /// Whether the next generation will be made at random, since nothing on show is alive.
    pub is_refilled: bool,
    /// Whether it has live neighbours that are out of sight, and so do not change.
    pub has_frozen_neighbours: bool,
}

/// What becomes of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fate {
    Survives,
    /// Dies with too few neighbours, under Conway's rule.
    Lonely,
    /// Dies with too many, under Conway's rule.
    Overcrowded,
    Dies,
    Born,
    StaysEmpty,
}

/// What the rule asks of a cell in this one's state, if it is to live in the next generation.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Need {
    /// One of these numbers of live neighbours, of which there may be none.
    Counts(Vec<u32>),
    /// With as many neighbours as this cell has, one of these shapes, by Hensel's letters.
    Shapes { count: u32, has: char, needs: Vec<char> },
    /// This number of neighbours has the same outcome in any shape, though others do not.
    AnyShape { count: u32 },
    /// The rule lists an outcome for each arrangement.
    Table,
}

impl Explanation {
    /// By the plane's rule alone. `None` off the plane.
    pub fn of(plane: &Plane, cell: Cell) -> Option<Self> {
        let area = plane.grid().area();
        let alive = |near: Cell| match plane.grid().edges {
            Edges::Dead => area.contains(near) && plane.get(near),
            Edges::Wrap => {
                let inside = near - area.top_left();
                plane.get(
                    area.top_left()
                        .offset(inside.x.rem_euclid(area.width), inside.y.rem_euclid(area.height)),
                )
            }
        };
        area.contains(cell).then(|| {
            let around = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| alive(cell.offset(dx, dy))));
            Self { cell, around, rule: plane.rule(), twists: Twists::default() }
        })
    }

    pub fn is_alive(&self) -> bool {
        self.around[1][1]
    }

    fn live_neighbours(&self) -> Neighbours {
        Neighbours::from_fn(|dx, dy| self.around[(dy + 1) as usize][(dx + 1) as usize])
    }

    /// How many of the neighbours that the rule looks at are alive.
    pub fn count(&self) -> u32 {
        (self.live_neighbours() & self.rule.neighbours()).count()
    }

    /// Whether the rule would have it alive in the next generation.
    pub fn lives(&self) -> bool {
        self.rule.next(self.is_alive(), self.live_neighbours())
    }

    /// What the rule does with it.
    pub fn fate(&self) -> Fate {
        let conway = self.rule == Rule::CONWAY;
        match (self.is_alive(), self.lives()) {
            (true, true) => Fate::Survives,
            (true, false) if conway && self.count() < 2 => Fate::Lonely,
            (true, false) if conway => Fate::Overcrowded,
            (true, false) => Fate::Dies,
            (false, true) => Fate::Born,
            (false, false) => Fate::StaysEmpty,
        }
    }

    /// The part of the rule that decides it.
    pub fn need(&self) -> Need {
        let (alive, count) = (self.is_alive(), self.count());
        if let Some(counts) = self.rule.counts() {
            return Need::Counts((0..=8).filter(|&count| counts.next(alive, count)).collect());
        }
        if !self.rule.is_isotropic() || self.rule.neighbours() != Neighbours::MOORE {
            return Need::Table;
        }
        let shapes = Neighbours::shapes(count);
        let living = shapes.clone().filter(|&(_, shape)| self.rule.next(alive, shape));
        let needs: Vec<_> = living.map(|(letter, _)| letter).collect();
        match self.live_neighbours().letter() {
            Some(has) if (1..shapes.count()).contains(&needs.len()) => {
                Need::Shapes { count, has, needs }
            }
            _ => Need::AnyShape { count },
        }
    }
}
