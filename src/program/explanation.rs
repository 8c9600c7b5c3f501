//! What will become of one cell, and why.

use crate::life::{Cell, Edges, Plane, Rule};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Explanation {
    pub cell: Cell,
    /// The cell and the eight round it, by rows.
    pub around: [[bool; 3]; 3],
    pub rule: Rule,
    /// The program's own reason for doing other than the rule says.
    pub exception: Option<String>,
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
            Self { cell, around, rule: plane.rule(), exception: None }
        })
    }

    pub fn is_alive(&self) -> bool {
        self.around[1][1]
    }

    /// How many of the neighbours that the rule counts are alive.
    pub fn count(&self) -> u32 {
        let counted = self.rule.neighbours().offsets();
        counted.filter(|&(dx, dy)| self.around[(dy + 1) as usize][(dx + 1) as usize]).count() as u32
    }

    /// Whether the rule would have it alive in the next generation.
    pub fn lives(&self) -> bool {
        self.rule.next(self.is_alive(), self.count() as _)
    }

    /// Its fate, as a sentence.
    pub fn verdict(&self) -> String {
        if let Some(exception) = &self.exception {
            return exception.clone();
        }
        let counts = |mask: u16| {
            let counts: Vec<_> = (0..=8)
                .filter(|count| mask >> count & 1 == 1)
                .map(|count| count.to_string())
                .collect();
            match counts.split_last() {
                None => "is impossible".to_owned(),
                Some((only, [])) => format!("needs {only}"),
                Some((last, others)) => format!("needs {} or {last}", others.join(", ")),
            }
        };
        let conway = self.rule == Rule::CONWAY;
        let fate = match (self.is_alive(), self.lives()) {
            (true, true) => "It survives",
            (true, false) if conway && self.count() < 2 => "It dies of loneliness",
            (true, false) if conway => "It dies of overcrowding",
            (true, false) => "It dies",
            (false, true) => "A cell is born here",
            (false, false) => "It stays empty",
        };
        let need = if self.is_alive() {
            format!("survival {}", counts(self.rule.survival()))
        } else {
            format!("a birth {}", counts(self.rule.birth()))
        };
        if conway {
            format!("{fate}: {need}.")
        } else {
            format!("{fate}: under {}, {need}.", self.rule)
        }
    }
}
