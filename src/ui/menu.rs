//! A tree of menus, and the path through it that is open.

use crate::gfx::{Canvas, Point, Rect};

/// A list of items that stand for commands of type `C`.
#[derive(Clone, Debug)]
pub struct Menu<C> {
    pub title: String,
    pub items: Vec<Item<C>>,
}

impl<C> Menu<C> {
    /// A menu of these items, from the top down.
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item<C>>) -> Self {
        Self { title: title.into(), items: items.into_iter().collect() }
    }

    /// The position of the first item picked by this letter, in either case.
    pub fn find_letter(&self, letter: char) -> Option<usize> {
        self.items
            .iter()
            .position(|item| item.letter().is_some_and(|own| own.eq_ignore_ascii_case(&letter)))
    }
}

/// What opens from an item.
#[derive(Clone, Debug)]
pub enum Branch<C> {
    Menu(Menu<C>),
    /// A dialogue box, which the program opens by carrying out this command.
    Dialogue(C),
}

/// One line of a menu. It may have a command, a branch or both.
#[derive(Clone, Debug)]
pub struct Item<C> {
    pub label: String,
    /// The byte offset in `label` of the letter that picks it.
    pub mnemonic: usize,
    /// The hot key, as shown beside it.
    pub hot_key: String,
    pub command: Option<C>,
    pub branch: Option<Branch<C>>,
    pub enabled: bool,
    pub ticked: bool,
    /// Whether a separator follows.
    pub ends_group: bool,
}

impl<C> Item<C> {
    fn plain(label: impl Into<String>) -> Self {
        let (label, hot_key) = (label.into(), String::new());
        Self {
            label,
            mnemonic: 0,
            hot_key,
            command: None,
            branch: None,
            enabled: true,
            ticked: false,
            ends_group: false,
        }
    }

    /// An item that carries out a command.
    pub fn new(label: impl Into<String>, command: C) -> Self {
        Self { command: Some(command), ..Self::plain(label) }
    }

    /// An item that does nothing but lead to another menu.
    pub fn submenu(label: impl Into<String>, menu: Menu<C>) -> Self {
        Self::branching(label, Branch::Menu(menu))
    }

    /// An item that does nothing but lead somewhere.
    pub fn branching(label: impl Into<String>, branch: Branch<C>) -> Self {
        Self::plain(label).leading_to(branch)
    }

    /// The item with a branch as well.
    pub fn leading_to(self, branch: Branch<C>) -> Self {
        Self { branch: Some(branch), ..self }
    }

    /// The item, picked by the letter at this byte offset of its label.
    pub fn mnemonic(self, mnemonic: usize) -> Self {
        Self { mnemonic, ..self }
    }

    /// The item with a hot key shown beside it.
    pub fn hot_key(self, hot_key: impl Into<String>) -> Self {
        Self { hot_key: hot_key.into(), ..self }
    }

    /// The item, shaded unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// The item with or without a tick.
    pub fn ticked(self, ticked: bool) -> Self {
        Self { ticked, ..self }
    }

    /// The item with a separator after it.
    pub fn ending_group(self) -> Self {
        Self { ends_group: true, ..self }
    }

    /// The letter that picks it.
    pub fn letter(&self) -> Option<char> {
        self.label[self.mnemonic..].chars().next()
    }

    /// The submenu that it leads to.
    pub fn menu(&self) -> Option<&Menu<C>> {
        match &self.branch {
            Some(Branch::Menu(menu)) => Some(menu),
            _ => None,
        }
    }
}

/// Where one menu and its items are.
#[derive(Clone, Debug)]
pub struct MenuLayout {
    pub outer: Rect,
    pub items: Vec<Rect>,
}

/// Where a desktop puts its menus, and how it draws them.
pub trait MenuSkin {
    /// Lays out the root menu, or one that opens from the item at `parent`.
    fn lay_out<C>(&self, menu: &Menu<C>, parent: Option<Rect>) -> MenuLayout;

    /// The part of an item that opens its branch.
    fn branch_zone(&self, item: Rect) -> Rect {
        item
    }

    fn draw<C>(
        &self,
        canvas: &mut Canvas,
        menu: &Menu<C>,
        layout: &MenuLayout,
        depth: usize,
        highlight: Option<usize>,
    );
}

/// A root menu and the submenus open from it.
pub struct MenuStack<C, S> {
    skin: S,
    root: Menu<C>,
    /// The highlighted item of each open menu, from the root down. Never empty.
    highlights: Vec<Option<usize>>,
    /// Whether the last highlighted item has its dialogue box open.
    dialogue_open: bool,
}

impl<C, S: MenuSkin> MenuStack<C, S> {
    /// Opens the root menu, with nothing highlighted.
    pub fn new(skin: S, root: Menu<C>) -> Self {
        Self { skin, root, highlights: vec![None], dialogue_open: false }
    }

    /// Swaps in a tree with fresh labels and ticks, keeping open as much as it still has.
    pub fn refresh(&mut self, root: Menu<C>) {
        self.root = root;
        let open = self.menus().count();
        self.highlights.truncate(open);
    }

    /// How many submenus are open.
    pub fn depth(&self) -> usize {
        self.highlights.len() - 1
    }

    /// The positions of the highlighted items, from the root down.
    pub fn path(&self) -> impl Iterator<Item = usize> {
        self.highlights.iter().flatten().copied()
    }

    fn menus(&self) -> impl Iterator<Item = &Menu<C>> {
        let mut path = self.highlights[..self.depth()].iter();
        std::iter::successors(Some(&self.root), move |menu| {
            menu.items.get((*path.next()?)?)?.menu()
        })
    }

    /// The deepest open menu.
    pub fn menu(&self) -> &Menu<C> {
        self.menus().last().unwrap_or(&self.root)
    }

    /// Where each open menu is, from the root down.
    pub fn layouts(&self) -> Vec<MenuLayout> {
        let mut parent = None;
        let lay_out = |(menu, highlight): (_, &Option<usize>)| {
            let layout = self.skin.lay_out(menu, parent);
            parent = highlight.and_then(|index| layout.items.get(index).copied());
            layout
        };
        self.menus().zip(&self.highlights).map(lay_out).collect()
    }

    /// Whether a point is on any open menu.
    pub fn contains(&self, at: Point) -> bool {
        self.layouts().iter().any(|layout| layout.outer.contains(at))
    }

    /// The depth, position and rectangle of the item under the pointer.
    pub fn hit(&self, at: Point) -> Option<(usize, usize, Rect)> {
        let (depth, layout) = self
            .layouts()
            .into_iter()
            .enumerate()
            .rfind(|(_, layout)| layout.outer.contains(at))?;
        let index = layout.items.iter().position(|rect| rect.contains(at))?;
        Some((depth, index, layout.items[index]))
    }

    /// The item under the pointer.
    pub fn item_at(&self, at: Point) -> Option<&Item<C>> {
        let (depth, index, _) = self.hit(at)?;
        self.menus().nth(depth)?.items.get(index)
    }

    /// The highlighted item of the deepest menu.
    pub fn highlighted(&self) -> Option<&Item<C>> {
        self.menu().items.get(self.highlights[self.depth()]?)
    }

    /// The command for the dialogue box that should be open, and the item that it opens from.
    pub fn dialogue(&self) -> Option<(&C, Rect)> {
        let Some(Branch::Dialogue(command)) =
            &self.highlighted().filter(|_| self.dialogue_open)?.branch
        else {
            return None;
        };
        Some((command, self.layouts().pop()?.items[self.highlights[self.depth()]?]))
    }

    /// Follows the pointer: highlights the item under it and, in its branch zone, opens that. A
    /// branch stays open while the pointer is anywhere on its item.
    pub fn point_at(&mut self, at: Point) {
        match self.hit(at) {
            Some((depth, index, rect)) => {
                let was_open = self.highlights[depth] == Some(index)
                    && (depth < self.depth() || self.dialogue_open);
                self.highlight(depth, index);
                if was_open || self.skin.branch_zone(rect).contains(at) {
                    self.open();
                }
            }
            None if self.dialogue_open => {}
            None => *self.highlights.last_mut().expect("the root is open") = None,
        }
    }

    /// Highlights an item of the open menu at `depth`, closing those below it.
    pub fn highlight(&mut self, depth: usize, index: usize) {
        self.highlights.truncate(depth);
        self.highlights.push(Some(index));
        self.dialogue_open = false;
    }

    /// Moves the highlight of the deepest menu by one either way, going round at the ends.
    pub fn step(&mut self, by: i32) {
        let count = self.menu().items.len() as i32;
        let from =
            self.highlights[self.depth()].map_or(if by > 0 { -1 } else { 0 }, |index| index as i32);
        if let Some(index) = (from + by).checked_rem_euclid(count) {
            self.highlight(self.depth(), index as usize);
        }
    }

    /// Opens the highlighted item's branch, and says whether it has one.
    pub fn open(&mut self) -> bool {
        match self.highlighted().filter(|item| item.enabled).and_then(|item| item.branch.as_ref()) {
            Some(Branch::Menu(_)) => self.highlights.push(None),
            Some(Branch::Dialogue(_)) => self.dialogue_open = true,
            None => return false,
        }
        true
    }

    /// Closes the deepest submenu, and says whether there was one.
    pub fn close(&mut self) -> bool {
        self.dialogue_open = false;
        self.depth() > 0 && self.highlights.pop().is_some()
    }

    /// Draws each open menu, and declares its items as controls.
    pub fn draw(&self, canvas: &mut Canvas) {
        for (depth, (menu, layout)) in self.menus().zip(self.layouts()).enumerate() {
            canvas.cover(layout.outer);
            self.skin.draw(canvas, menu, &layout, depth, self.highlights[depth]);
            for (item, &rect) in menu.items.iter().zip(&layout.items) {
                canvas.control(
                    if item.branch.is_some() { self.skin.branch_zone(rect) } else { rect },
                    &item.label,
                );
            }
        }
    }
}
