//! Golly's macrocell files: a quadtree whose equal parts are written once. A few lines can describe
//! more cells than any memory holds, so each node's size is worked out before any is expanded.

use super::Fault;
use super::canvas::{Canvas, Place, check_size};
use super::document::Draft;
use super::lines::{Lines, directive};
use crate::life::{Area, Cell, OutOfMemory};

/// The level of a leaf. A node is 2 to the power of its level cells across.
const LEAF: u32 = 3;
/// The level of the squares that a pattern is stored in.
const SQUARE: u32 = 6;
/// The level of a node as large as the plane.
const PLANE: u32 = 16;
/// The least that a square with a live cell takes.
const SQUARE_BYTES: u64 = 512;
/// The column and row of each quarter, in the order that a line gives them.
const QUARTERS: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Up to a leaf: the cells, a byte to a row.
    cells: u64,
    /// Above a leaf: the quarters, 0 where empty.
    quarters: [u32; 4],
    /// The number of squares with live cells, which is 1 for any smaller node that has some.
    squares: u64,
    /// Up to the size of the plane: the bounds of the live cells.
    bounds: Option<Area>,
}

impl Node {
    fn of_cells(level: u32, cells: u64) -> Self {
        let live = (0..64).filter(|bit| cells >> bit & 1 != 0);
        let bounds = live.map(|bit| Area::new(bit % 8, bit / 8, 1, 1)).reduce(Area::union);
        Self { level, cells, quarters: [0; 4], squares: (cells != 0).into(), bounds }
    }

    fn leaf(line: &str) -> Result<Self, Fault> {
        let (mut cells, mut x, mut y) = (0, 0, 0);
        for symbol in line.chars() {
            match symbol {
                '$' => (x, y) = (0, y + 1),
                '.' | '*' if x < 8 && y < 8 => {
                    cells |= u64::from(symbol == '*') << (y * 8 + x);
                    x += 1;
                }
                _ => return Err(Fault::expected("an 8x8 picture of . * and $", line)),
            }
        }
        Ok(Self::of_cells(LEAF, cells))
    }
}

/// The nodes so far, after the empty node 0.
struct Tree(Vec<Node>);

impl Tree {
    fn node(&self, number: u32) -> &Node {
        &self.0[number as usize]
    }

    fn branch(&self, line: &str) -> Result<Node, Fault> {
        let mut numbers = line.split_whitespace().map(|number| number.parse::<u32>().ok());
        let fields: [_; 6] = std::array::from_fn(|_| numbers.next());
        let [
            Some(Some(level @ 1..)),
            Some(Some(nw)),
            Some(Some(ne)),
            Some(Some(sw)),
            Some(Some(se)),
            None,
        ] = fields
        else {
            return Err(Fault::expected("a level and four node numbers", line));
        };
        let quarters = [nw, ne, sw, se];
        if level == 1 {
            // The numbers are states, of which the odd ones live in LifeHistory.
            let cells = nw & 1 | (ne & 1) << 1 | (sw & 1) << 8 | (se & 1) << 9;
            return Ok(Node::of_cells(1, cells.into()));
        }
        let mut node = Node { level, ..Node::default() };
        for (index, number) in quarters.into_iter().enumerate().filter(|&(_, number)| number != 0) {
            let quarter = self.0.get(number as usize).filter(|quarter| quarter.level == level - 1);
            let quarter = quarter.ok_or_else(|| {
                Fault::Syntax(format!(
                    "node {number} is not an earlier node of level {}",
                    level - 1
                ))
            })?;
            if quarter.squares == 0 {
                continue;
            }
            node.quarters[index] = number;
            node.squares =
                if level > SQUARE { node.squares.saturating_add(quarter.squares) } else { 1 };
            if level <= PLANE {
                let at = corner(index, level);
                let bounds = quarter.bounds.map(|bounds| bounds.shifted(at));
                node.bounds = node.bounds.into_iter().chain(bounds).reduce(Area::union);
                if level <= LEAF {
                    node.cells |= quarter.cells << (at.y * 8 + at.x);
                }
            }
        }
        Ok(node)
    }

    /// The nodes no larger than the plane that hold the live cells, each with its top left. A root
    /// may be any size, so this zooms in a level at a time while the cells span two nodes at most.
    fn parts(&self, root: u32) -> Result<Vec<(Place, u32)>, Fault> {
        let mut level = self.node(root).level;
        if level <= PLANE {
            let half = 1 << (level - 1);
            return Ok(vec![((-half, -half), root)]);
        }
        // Places count in nodes of the current level. Beyond this they need only stay far away.
        const FAR: i64 = 1 << 30;
        let mut parts = vec![((0, 0), root)];
        let mut origin = (-1, -1);
        loop {
            parts = (parts.into_iter())
                .flat_map(|((x, y), number)| {
                    let places =
                        QUARTERS.map(|(dx, dy)| (2 * x + i64::from(dx), 2 * y + i64::from(dy)));
                    places.into_iter().zip(self.node(number).quarters)
                })
                .filter(|&(_, number)| number != 0)
                .collect();
            level -= 1;
            let left = parts.iter().map(|((x, _), _)| *x).min().unwrap_or(0);
            let top = parts.iter().map(|((_, y), _)| *y).min().unwrap_or(0);
            origin = ((origin.0 + left).clamp(-FAR, FAR), (origin.1 + top).clamp(-FAR, FAR));
            for ((x, y), _) in &mut parts {
                (*x, *y) = (*x - left, *y - top);
                check_size(*x << PLANE, *y << PLANE)?;
            }
            if level == PLANE {
                let place = |(x, y): Place| ((origin.0 + x) << PLANE, (origin.1 + y) << PLANE);
                return Ok(parts.into_iter().map(|(at, number)| (place(at), number)).collect());
            }
            origin = (2 * origin.0, 2 * origin.1);
        }
    }

    /// Refuses parts that together pass a limit.
    fn check(&self, parts: &[(Place, u32)], memory: usize) -> Result<(), Fault> {
        let Some(&((left, top), _)) = parts.first() else { return Ok(()) };
        let bounds = parts.iter().filter_map(|&((x, y), number)| {
            Some(self.node(number).bounds?.offset((x - left) as i32, (y - top) as i32))
        });
        if let Some(bounds) = bounds.reduce(Area::union) {
            check_size(bounds.width.into(), bounds.height.into())?;
        }
        let squares: u64 = parts.iter().map(|&(_, number)| self.node(number).squares).sum();
        if squares * SQUARE_BYTES > memory as u64 { Err(OutOfMemory.into()) } else { Ok(()) }
    }

    /// Calls `visit` with each non-empty node of `level` or below within a node, and its top left.
    fn each<E>(
        &self,
        node: &Node,
        at: Cell,
        level: u32,
        visit: &mut impl FnMut(&Node, Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        if node.level <= level {
            return visit(node, at);
        }
        let quarters = node.quarters.into_iter().enumerate();
        quarters.filter(|&(_, number)| number != 0).try_for_each(|(index, number)| {
            self.each(self.node(number), at + corner(index, node.level), level, visit)
        })
    }

    fn draw(&self, node: &Node, (left, top): Place, canvas: &mut Canvas) -> Result<(), Fault> {
        self.each(node, Cell::ORIGIN, SQUARE, &mut |square, at| {
            let mut rows = [0; 1 << SQUARE];
            self.each(square, Cell::ORIGIN, LEAF, &mut |leaf, at| {
                for (row, cells) in rows[at.y as usize..].iter_mut().zip(leaf.cells.to_le_bytes()) {
                    *row |= u64::from(cells) << at.x;
                }
                Ok::<_, Fault>(())
            })?;
            let places = (top + i64::from(at.y)..).map(|y| (left + i64::from(at.x), y));
            places.zip(rows).try_for_each(|(place, row)| canvas.add_word(place, row))
        })
    }
}

/// The top left of a quarter within a node of `level`.
fn corner(quarter: usize, level: u32) -> Cell {
    let (column, row) = QUARTERS[quarter];
    Cell::new(column << (level - 1), row << (level - 1))
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let mut tree = Tree(vec![Node::default()]);
    let memory = draft.canvas.spare_memory();
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        match directive(text) {
            Some(('R', rule)) => draft.set_rule(rule)?,
            Some(('G', generation)) => draft.set_generation(generation)?,
            _ if text.starts_with("[M2]") => {}
            _ if line.is_remark() => draft.remark(text),
            _ if text.starts_with(['.', '*', '$']) => tree.0.push(Node::leaf(text)?),
            _ => tree.0.push(tree.branch(text)?),
        }
        if size_of_val(tree.0.as_slice()) > memory {
            return Err(OutOfMemory.into());
        }
    }
    draft.document.positioned = true;
    let root = tree.0.len() as u32 - 1;
    if tree.node(root).squares == 0 {
        return Ok(());
    }
    let parts = tree.parts(root)?;
    tree.check(&parts, memory)?;
    // Golly's tree has y upwards, which puts its middle row one lower than its middle column.
    (parts.into_iter()).try_for_each(|((x, y), number)| {
        tree.draw(tree.node(number), (x, y + 1), &mut draft.canvas)
    })
}
