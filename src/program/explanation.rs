//! What will become of one cell, and why.

use crate::life::{Cell, Edges, Neighbours, Plane, Rule};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Explanation {
    pub cell: Cell,
    /// The cell and the eight round it, by rows.
    pub around: [[bool; 3]; 3],
    pub rule: Rule,
    /// The program's own reason for doing other than the rule says.
    pub exception: Option<String>,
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
            Self { cell, around, rule: plane.rule(), exception: None }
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

    /// Its fate, as a sentence.
    pub fn verdict(&self) -> String {
        if let Some(exception) = &self.exception {
            return exception.clone();
        }
        let fate = match self.fate() {
            Fate::Survives => "It survives",
            Fate::Lonely => "It dies of loneliness",
            Fate::Overcrowded => "It dies of overcrowding",
            Fate::Dies => "It dies",
            Fate::Born => "A cell is born here",
            Fate::StaysEmpty => "It stays empty",
        };
        let event = if self.is_alive() { "survival" } else { "a birth" };
        let rule = match self.rule {
            Rule::CONWAY => String::new(),
            rule => format!("under {rule}, "),
        };
        let reason = match self.need() {
            Need::Counts(counts) if counts.is_empty() => format!("{rule}{event} is impossible"),
            Need::Counts(counts) => format!("{rule}{event} needs {}", alternatives(&counts)),
            Need::Shapes { count, has, needs } => format!(
                "its neighbours make the shape {count}{has}, and {event} with {count} needs {}",
                alternatives(&needs)
            ),
            Need::AnyShape { count } => {
                let allows = if self.lives() { "allows" } else { "never allows" };
                format!("this rule {allows} {event} with {count}, in any shape")
            }
            Need::Table => "this rule lists that outcome for just this arrangement".into(),
        };
        format!("{fate}: {reason}.")
    }
}

/// "1, 2 or 3".
fn alternatives(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_gives_the_part_of_the_rule_that_decides() {
        let lopsided = Rule::from_fn(|_, live| live == Neighbours::N).unwrap().to_string();
        for (rule, rows, verdict) in [
            ("B3/S23", "... OOO ...", "It survives: survival needs 2 or 3."),
            ("B2/S", "... OOO ...", "It dies: under B2/S, survival is impossible."),
            (
                "B3/S2-i34q",
                "... OOO ...",
                "It dies: its neighbours make the shape 2i, and survival with 2 needs a, c, e, k or n.",
            ),
            (
                "B3/S2-i34q",
                "OOO ... ...",
                "A cell is born here: this rule allows a birth with 3, in any shape.",
            ),
            (
                &lopsided,
                "... ... .O.",
                "It stays empty: this rule lists that outcome for just this arrangement.",
            ),
        ] {
            let around = [0, 4, 8].map(|row| [0, 1, 2].map(|x| rows.as_bytes()[row + x] == b'O'));
            let rule = rule.parse().unwrap();
            let explanation = Explanation { cell: Cell::ORIGIN, around, rule, exception: None };
            assert_eq!(explanation.verdict(), verdict);
        }
    }
}
