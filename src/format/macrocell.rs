//! Golly's macrocell files: a quadtree whose equal parts are written once. A few lines can describe
//! more cells than any memory holds, so they are read into a [`Tree`] and never expanded.

use std::array::from_fn;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, TOO_FAR};
use super::comments::title_line;
use super::document::{Draft, Omitted};
use super::lines::{Lines, directive};
use super::rle::write_comments;
use super::{Document, Fault};
use crate::life::{Key, Leaf, NodeId, OutOfMemory, Store, Tree};

/// The level of the 8×8 pictures that a file starts from. A node is 2^level cells across.
const PICTURE: usize = 3;

/// A line's position among those that are nodes, counting from 1. The empty node is 0.
type Number = u32;

/// What one line describes.
#[derive(Clone, Copy)]
enum Node {
    Empty,
    /// Up to the size of a picture: the cells, a byte to a row.
    Cells([u8; 8]),
    /// One that the tree has.
    Stored(NodeId),
    /// One too small or too large for that.
    Quarters([Number; 4]),
}

/// The nodes so far, each with its level.
struct Reader {
    nodes: Vec<(u32, Node)>,
    store: Store,
    /// Whether a cell has had a state other than dead and live.
    has_marks: bool,
}

impl Reader {
    fn node(&self, number: Number) -> Node {
        self.nodes[number as usize].1
    }

    fn picture(line: &str) -> Result<(u32, Node), Fault> {
        let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
        for symbol in line.bytes() {
            match symbol {
                b'$' => (x, y) = (0, y + 1),
                b'.' | b'*' if x < 8 && y < 8 => {
                    rows[y] |= u8::from(symbol == b'*') << x;
                    x += 1;
                }
                _ => return Err(Fault::expected("an 8x8 picture of . * and $", line)),
            }
        }
        Ok((PICTURE as u32, cells(rows)))
    }

    fn branch(&mut self, line: &str) -> Result<(u32, Node), Fault> {
        let Some([level @ 1..=u32::MAX, quarters @ ..]) = five_numbers(line) else {
            return Err(Fault::expected("a level and four node numbers", line));
        };
        if level == 1 {
            // The numbers are states, of which the odd ones live in LifeHistory.
            if quarters.contains(&6) {
                return Err(Fault::KillingState);
            }
            self.has_marks |= quarters.iter().any(|&state| state > 1);
            let [nw, ne, sw, se] = quarters.map(|state| state as u8 & 1);
            return Ok((1, cells([nw | ne << 1, sw | se << 1, 0, 0, 0, 0, 0, 0])));
        }
        let mut live = [0; 4];
        for (live, number) in live.iter_mut().zip(quarters).filter(|&(_, number)| number != 0) {
            match self.nodes.get(number as usize).filter(|(below, _)| *below == level - 1) {
                Some((_, Node::Empty)) => {}
                Some(_) => *live = number,
                None => {
                    let below = level - 1;
                    let fault = format!("node {number} is not an earlier node of level {below}");
                    return Err(Fault::Syntax(fault));
                }
            }
        }
        let node = match level as usize {
            _ if live == [0; 4] => Node::Empty,
            level @ ..=PICTURE => {
                let leaf = self.drawn(level, Node::Quarters(live));
                Node::Cells(from_fn(|y| leaf.0[y] as u8))
            }
            Store::LEAF => {
                let leaf = self.drawn(Store::LEAF, Node::Quarters(live));
                Node::Stored(self.store.add_leaf(&leaf))
            }
            level if (Store::LEAF..=Tree::MAX_LEVEL).contains(&level) => {
                Node::Stored(self.store.add_node(level, self.stored(live)))
            }
            _ => Node::Quarters(live),
        };
        Ok((level, node))
    }

    fn stored(&self, numbers: [Number; 4]) -> Key {
        numbers.map(|number| if let Node::Stored(id) = self.node(number) { id } else { 0 })
    }

    /// The cells of a node no larger than a leaf, at the top left of one.
    fn drawn(&self, level: usize, node: Node) -> Leaf {
        let mut leaf = Leaf::default();
        self.draw(level, node, 0, &mut leaf.0);
        leaf
    }

    fn draw(&self, level: usize, node: Node, x: usize, rows: &mut [u32]) {
        match node {
            Node::Empty => {}
            Node::Cells(cells) => {
                rows.iter_mut().zip(cells).for_each(|(row, cells)| *row |= u32::from(cells) << x);
            }
            Node::Stored(id) => rows.copy_from_slice(&self.store.leaf(id).0),
            Node::Quarters(numbers) => {
                let half = 1 << (level - 1);
                for (quarter, number) in numbers.into_iter().enumerate() {
                    let rows = &mut rows[quarter / 2 * half..];
                    self.draw(level - 1, self.node(number), x + quarter % 2 * half, rows);
                }
            }
        }
    }

    /// Puts the last node, which is the root, on a canvas.
    fn finish(self, canvas: &mut Canvas) -> Result<(), Fault> {
        let (level, root) = self.nodes[self.nodes.len() - 1];
        let (level, quarters) = match (level as usize, root) {
            (_, Node::Empty) => return Ok(()),
            (level @ ..=Store::LEAF, _) => {
                // Golly's tree has y upwards, which puts its middle row one lower than its column.
                let corner = -(1 << (level - 1));
                let mut rows = self.drawn(level, root).0.into_iter().zip(corner + 1..);
                return rows.try_for_each(|(row, y)| canvas.add_word((corner, y), row.into()));
            }
            (level, Node::Stored(id)) => (level - 1, self.store.children(level, id)),
            (level, _) => {
                let middle = (Tree::MAX_LEVEL + 1..level)
                    .try_fold(quarters_of(root), |quarters, _| self.middle_of(quarters));
                (Tree::MAX_LEVEL, self.stored(middle.ok_or(TOO_FAR)?))
            }
        };
        canvas.set_tree(Tree::new(self.store, level, quarters));
        Ok(())
    }

    /// The four nodes of the level below that meet at the centre, unless there are cells outside them.
    fn middle_of(&self, quarters: [Number; 4]) -> Option<[Number; 4]> {
        let children = quarters.map(|number| quarters_of(self.node(number)));
        let middle: [Number; 4] = from_fn(|quarter| children[quarter][3 - quarter]);
        let live = |numbers: &[Number]| numbers.iter().filter(|&&number| number != 0).count();
        (live(&middle) == live(children.as_flattened())).then_some(middle)
    }
}

fn cells(rows: [u8; 8]) -> Node {
    if rows == [0; 8] { Node::Empty } else { Node::Cells(rows) }
}

const fn quarters_of(node: Node) -> [Number; 4] {
    if let Node::Quarters(numbers) = node { numbers } else { [0; 4] }
}

fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let (mut fields, mut numbers) = (line.split_ascii_whitespace(), [0; 5]);
    for number in &mut numbers {
        *number = fields.next()?.parse().ok()?;
    }
    fields.next().is_none().then_some(numbers)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let mut reader =
        Reader { nodes: vec![(0, Node::Empty)], store: Store::default(), has_marks: false };
    let memory = draft.canvas.spare_memory();
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        let node = match directive(text) {
            Some(('R', rule)) => draft.set_rule(rule).map(|()| None)?,
            Some(('G', generation)) => draft.set_generation(generation).map(|()| None)?,
            _ if text.starts_with("[M2]") => None,
            _ if line.is_remark() => {
                draft.remark(text);
                None
            }
            _ if text.starts_with(['.', '*', '$']) => Some(Reader::picture(text)?),
            _ => Some(reader.branch(text)?),
        };
        reader.nodes.extend(node);
        let used = || size_of_val(reader.nodes.as_slice()) + reader.store.memory();
        if reader.nodes.len().is_multiple_of(1024) && used() > memory {
            return Err(OutOfMemory.into());
        }
    }
    if reader.has_marks {
        draft.omit(Omitted::Marks);
    }
    draft.document.positioned = true;
    reader.finish(&mut draft.canvas)
}

/// Writes nodes, each small one only the first time that it comes.
struct Writer<'a, W> {
    out: &'a mut W,
    count: Number,
    pictures: FxHashMap<[u8; 8], Number>,
    above_pictures: FxHashMap<[Number; 4], Number>,
}

impl<W: Write> Writer<'_, W> {
    fn branch(&mut self, level: usize, [nw, ne, sw, se]: [Number; 4]) -> io::Result<Number> {
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }

    /// A node with these children, after any of them that have no number yet. The order depends on
    /// the cells alone, so equal patterns give equal files.
    fn node(
        &mut self,
        store: &Store,
        level: usize,
        children: Key,
        numbers: &mut [FxHashMap<NodeId, Number>],
    ) -> io::Result<Number> {
        let (mut quarters, below) = ([0; 4], level - 1);
        for (number, id) in quarters.iter_mut().zip(children).filter(|&(_, id)| id != 0) {
            *number = match numbers[below].get(&id) {
                Some(&number) => number,
                None if below == Store::LEAF => self.part(below, 0, &store.leaf(id).0)?,
                None => self.node(store, below, store.children(below, id), numbers)?,
            };
            numbers[below].insert(id, *number);
        }
        self.branch(level, quarters)
    }

    /// The part of a leaf whose top left is at `x` in the first of `rows`.
    fn part(&mut self, level: usize, x: usize, rows: &[u32]) -> io::Result<Number> {
        if level == PICTURE {
            return self.picture(from_fn(|y| (rows[y] >> x) as u8));
        }
        let (mut quarters, half) = ([0; 4], 1 << (level - 1));
        for (quarter, number) in quarters.iter_mut().enumerate() {
            *number = self.part(level - 1, x + quarter % 2 * half, &rows[quarter / 2 * half..])?;
        }
        if let Some(&number) = self.above_pictures.get(&quarters) {
            return Ok(number);
        }
        let number = self.branch(level, quarters)?;
        self.above_pictures.extend((level < Store::LEAF).then_some((quarters, number)));
        Ok(number)
    }

    fn picture(&mut self, rows: [u8; 8]) -> io::Result<Number> {
        if let Some(&number) = self.pictures.get(&rows) {
            return Ok(number);
        }
        let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        for row in &rows[..height] {
            let mut symbols: [u8; 9] = from_fn(|x| b".*"[usize::from(*row) >> x & 1]);
            let width = (u8::BITS - row.leading_zeros()) as usize;
            symbols[width] = b'$';
            self.out.write_all(&symbols[..=width])?;
        }
        self.out.write_all(b"\n")?;
        self.count += 1;
        self.pictures.insert(rows, self.count);
        Ok(self.count)
    }
}

/// Writes `tree` as the cells of a document.
pub fn write<C>(document: &Document<C>, tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (retrolife {})", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}", document.rule_on_grid())?;
    if document.generation > 0 {
        writeln!(out, "#G {}", document.generation)?;
    }
    let title = title_line(document);
    if !title.is_empty() {
        writeln!(out, "#N {title}")?;
    }
    write_comments(document, out)?;
    if tree.is_empty() {
        return Ok(());
    }
    let pictures = FxHashMap::from_iter([([0; 8], 0)]);
    let above_pictures = FxHashMap::from_iter([([0; 4], 0)]);
    let mut writer = Writer { out, count: 0, pictures, above_pictures };
    let (level, quarters) = tree.quarters();
    let mut numbers = vec![FxHashMap::default(); level + 1];
    writer.node(tree.store(), level + 1, quarters, &mut numbers).map(drop)
}
