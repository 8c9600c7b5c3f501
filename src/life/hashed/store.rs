//! The nodes of every level, each held once.

use fearless_simd::{Level as Instructions, dispatch, prelude::*};

use super::chunks::Chunks;
use super::collect::Marks;
use super::leaves::{Leaf, Leaves};
use super::list::List;
use super::stamp::Stamp;
use super::table::{Entry, Table};
use super::{Key, LEAF, LEVELS, NodeId};

/// A node above the leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub children: Key,
    /// The full result of its children, if that is known. Four of a key's nine parts are its own
    /// nodes, and this spares looking them up.
    pub result: NodeId,
}

impl Node {
    pub const UNKNOWN: NodeId = NodeId::MAX;
}

/// The nodes of one level.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub nodes: Chunks<Node>,
    index: Table,
}

impl Level {
    /// Gives `found` the index of each set of children, which are among `below` nodes, and at last
    /// the number of the node that has them. `new` is only room to work in.
    #[inline(always)]
    pub fn add_all<S: Simd>(
        &mut self,
        simd: S,
        (keys, below): (&[Key], usize),
        new: &mut List<Key>,
        found: impl FnMut(usize, NodeId),
    ) {
        self.index.cover(below);
        self.index.find_or_add_all(
            simd,
            (keys, Stamp::NONE),
            (self.nodes.len() as NodeId, new),
            found,
        );
        for &children in &**new {
            self.nodes.push(Node { children, result: Node::UNKNOWN });
        }
    }

    /// Drops the nodes that are not marked, and closes up the rest. They forget their results, so that
    /// those still in use are looked up, and stamped, again.
    pub fn keep(&mut self, marks: &Marks, below: &Marks) {
        self.index = Table::dense();
        for (new, old) in (1..).zip(marks.iter().skip(1)) {
            let children = self.nodes[old].children.map(|child| below.renumbered(child));
            self.nodes[new] = Node { children, result: Node::UNKNOWN };
            self.index.add(Entry { key: children, value: new, stamp: Stamp::NONE });
        }
        self.nodes.truncate(marks.count());
    }
}

/// Quadtree nodes. Asked for one that it has already, it gives the same number.
#[derive(Clone, Debug, Default)]
pub struct Store {
    pub(super) leaves: Leaves,
    /// By level, as far as any has been needed. Those up to the leaves' are not used.
    pub(super) levels: Vec<Level>,
}

impl Store {
    /// The level of a leaf. A node is 2 to the power of its level cells across.
    pub const LEAF: usize = LEAF;

    /// The bytes that it takes.
    pub fn memory(&self) -> usize {
        let levels = self.levels.iter().map(|level| level.nodes.memory() + level.index.memory());
        self.leaves.memory() + levels.sum::<usize>()
    }

    /// The number of a leaf.
    pub fn add_leaf(&mut self, leaf: &Leaf) -> NodeId {
        self.leaves.add(leaf)
    }

    /// The number of the node of `level` with these children.
    pub fn add_node(&mut self, level: usize, children: Key) -> NodeId {
        self.reach(level);
        let below = self.count(level - 1);
        let level = &mut self.levels[level];
        level.index.cover(below);
        let entry = Entry { key: children, value: level.nodes.len() as NodeId, stamp: Stamp::NONE };
        let id = dispatch!(Instructions::new(), simd => level.index.find_or_add(simd, entry));
        if id == entry.value {
            level.nodes.push(Node { children, result: Node::UNKNOWN });
        }
        id
    }

    /// The cells of a leaf.
    pub fn leaf(&self, id: NodeId) -> &Leaf {
        self.leaves.get(id)
    }

    /// The children of a node above the leaves.
    pub fn children(&self, level: usize, id: NodeId) -> Key {
        if id == 0 { [0; 4] } else { self.levels[level].nodes[id].children }
    }

    /// How many nodes a level has, with the empty one.
    pub fn count(&self, level: usize) -> usize {
        if level == LEAF {
            self.leaves.len()
        } else {
            self.levels.get(level).map_or(1, |level| level.nodes.len())
        }
    }

    /// Makes ready for nodes up to `level`.
    pub(super) fn reach(&mut self, level: usize) {
        debug_assert!(level < LEVELS);
        while self.levels.len() <= level {
            let mut new = Level::default();
            if self.levels.len() > LEAF {
                new.nodes.push(Node::default());
            }
            self.levels.push(new);
        }
    }

    /// Forgets the results that the nodes hold, which are right for only one rule.
    pub(super) fn forget_results(&mut self) {
        for Level { nodes, .. } in &mut self.levels {
            (1..nodes.len() as NodeId).for_each(|id| nodes[id].result = Node::UNKNOWN);
        }
    }
}
