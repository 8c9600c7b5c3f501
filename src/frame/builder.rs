//! The few kinds of thing that a scene is made of.
//!
//! A column is a rectangle whose top moves down as things are put in it. Its height does not limit
//! them: whatever may be too long is put in a scroller.

use std::rc::Rc;

use super::icons::{self, Icon};
use super::layout::{Layout, table};
use super::text::{Block, Setting};
use super::theme::{self, BUTTON, CHALK, DIM, HOVER, LABEL, MIST, Style, WALL};
use super::{
    Command, Context, Control, Hit, Item, Placed, Scene, Scroller, Scrolling, Shape, controls,
};
use crate::content::Message;
use crate::gfx::{Align, WindowRect};

/// The corner of a card, the space inside it and the space between things, in units.
const RADIUS: f32 = 10.0;
pub const PADDING: f32 = 14.0;
pub const GAP: f32 = 8.0;

pub struct Builder<'a> {
    pub context: &'a Context<'a>,
    pub layout: Layout,
    pub scene: Scene,
    pub accent: u32,
    /// Whether the controls that are now added are entries.
    pub are_entries: bool,
    clip: WindowRect,
    scroller: Option<Scroller>,
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context<'a>, layout: Layout) -> Self {
        let Layout { window, screen, .. } = layout;
        let (items, hits, controls, scrollers) = Default::default();
        Self {
            context,
            layout,
            scene: Scene { window, screen, items, hits, controls, scrollers },
            accent: context.setup.accent,
            are_entries: false,
            clip: window,
            scroller: None,
        }
    }

    pub fn px(&self, units: f32) -> i32 {
        self.layout.px(units)
    }

    pub fn units(&self, pixels: i32) -> f32 {
        pixels as f32 / self.layout.unit
    }

    /// As `px`, for what grows with Large text.
    pub fn text_px(&self, units: f32) -> i32 {
        self.px(units * if self.context.state.preferences.large_text { 1.35 } else { 1.0 })
    }

    pub fn say(&self, message: impl Into<Message>) -> String {
        self.context.say(&message.into())
    }

    pub fn add(&mut self, rect: WindowRect, shape: Shape) {
        self.scene.items.push(Item { shape, rect, clip: self.clip });
    }

    pub fn fill(&mut self, rect: WindowRect, colour: u32, radius: f32) {
        self.add(rect, Shape::Fill { colour, radius: self.px(radius) });
    }

    /// A card of a fixed size, which keeps presses from what is behind it.
    pub fn panel(&mut self, rect: WindowRect, colour: u32) {
        self.fill(rect, colour, RADIUS);
        self.scene.hits.push((rect.intersection(self.clip), Hit::Panel));
    }

    pub fn screen(&mut self, rect: WindowRect, source: super::Source) {
        self.add(rect, Shape::Screen { source, glass: self.context.glass() });
    }

    pub fn icon(&mut self, room: WindowRect, icon: Icon, colour: u32) {
        let side = room.width.min(room.height).max(1);
        self.add(WindowRect::around(room.centre(), side, side), Shape::Icon { icon, colour });
    }

    // Text.

    fn set(&self, text: &str, setting: Setting) -> Rc<Block> {
        self.context.setup.fonts.set(text, setting)
    }

    fn put(&mut self, block: Rc<Block>, room: WindowRect, style: Style) {
        let rect = block.extent.shifted(room.top_left());
        self.add(rect, Shape::Text { block, colour: style.colour, role: style.role });
    }

    /// Wrapped text at the top of a column.
    pub fn paragraph(&mut self, column: &mut WindowRect, text: &str, style: Style) {
        self.aligned(column, text, style, Align::Left);
    }

    pub fn aligned(&mut self, column: &mut WindowRect, text: &str, style: Style, align: Align) {
        if !text.is_empty() {
            let block = self
                .set(text, Setting::new(self.text_px(style.size), style.bold, align, column.width));
            let height = block.extent.height;
            self.put(block, *column, style);
            column.y += height;
        }
    }

    /// The largest size, up to a style's, at which a text fits in a room with no word broken.
    pub fn fitting_size(&self, room: WindowRect, text: &str, style: Style) -> f32 {
        self.fit(room, text, style, Align::Left).setting.size as f32 / self.text_px(100.0) as f32
            * 100.0
    }

    fn fit(&self, room: WindowRect, text: &str, style: Style, align: Align) -> Rc<Block> {
        let mut size = self.text_px(style.size);
        loop {
            let setting = Setting {
                breaks_words: false,
                ..Setting::new(size, style.bold, align, room.width)
            };
            let block = self.set(text, setting);
            if size <= 4 || block.extent.width <= room.width && block.extent.height <= room.height {
                return block;
            }
            size -= 1 + size / 24;
        }
    }

    /// Text halfway down a room, made smaller if it would not fit.
    pub fn fitted(&mut self, room: WindowRect, text: &str, style: Style, align: Align) {
        let block = self.fit(room, text, style, align);
        self.put(block.clone(), room.offset(0, (room.height - block.extent.height) / 2), style);
    }

    pub fn space(&self, column: &mut WindowRect, units: f32) {
        column.y += self.px(units);
    }

    /// Takes a row off the top of a column.
    pub fn row(&self, column: &mut WindowRect, height: i32) -> WindowRect {
        column.y += height;
        column.top_edge(height).offset(0, -height)
    }

    // Containers.

    /// A card as tall as its contents, and a gap below it.
    pub fn card(
        &mut self,
        column: &mut WindowRect,
        colour: u32,
        contents: impl FnOnce(&mut Self, &mut WindowRect),
    ) {
        let (items, hits, padding) =
            (self.scene.items.len(), self.scene.hits.len(), self.px(PADDING));
        let mut inside = column.trimmed(padding, padding * 3 / 4, padding, 0);
        contents(self, &mut inside);
        let rect = self.row(column, inside.y + padding * 3 / 4 - column.y);
        // It goes behind what has just been added.
        self.panel(rect, colour);
        self.scene.items[items..].rotate_right(1);
        self.scene.hits[hits..].rotate_right(1);
        self.space(column, GAP);
    }

    /// The height that some contents would take of a column this wide, less their last gap.
    pub fn height_of(
        &self,
        mut column: WindowRect,
        contents: impl Fn(&mut Self, &mut WindowRect),
    ) -> i32 {
        let top = column.y;
        contents(&mut Self::new(self.context, self.layout), &mut column);
        (column.y - top - self.px(GAP)).max(0)
    }

    /// A column that scrolls if its contents are taller than the viewport.
    pub fn scrolled(
        &mut self,
        id: Scroller,
        viewport: WindowRect,
        contents: impl Fn(&mut Self, &mut WindowRect),
    ) {
        let is_too_tall = self.height_of(viewport, &contents) > viewport.height;
        let column = viewport.trimmed(0, 0, if is_too_tall { self.px(9.0) } else { 0 }, 0);
        let most = if is_too_tall {
            (self.height_of(column, &contents) - viewport.height).max(0)
        } else {
            0
        };
        let offset = self.context.state.scroll(id).clamp(0, most);
        let clip = if is_too_tall { viewport } else { self.clip };
        let outer = (std::mem::replace(&mut self.clip, clip), self.scroller.replace(id));
        contents(self, &mut column.offset(0, -offset));
        (self.clip, self.scroller) = outer;
        self.scene.scrollers.push(Scrolling { id, viewport, offset, most });
        if most > 0 {
            let (track, whole) =
                (viewport.right_edge(self.px(4.0)), i64::from(viewport.height + most));
            let along = |length: i32| (i64::from(length) * i64::from(track.height) / whole) as i32;
            self.fill(track, BUTTON, 2.0);
            self.fill(
                track.top_edge(along(track.height).max(track.width)).offset(0, along(offset)),
                DIM,
                2.0,
            );
        }
    }

    // Controls.

    /// The control for a command, unless this frame has none.
    pub fn control(&self, command: Command) -> Option<Control> {
        controls::control(self.context, command)
    }

    /// Makes a rectangle a control. Draws its face, which is `resting` unless something is
    /// happening to it, and gives the colour for what goes on that.
    pub fn face(&mut self, rect: WindowRect, control: &Control, resting: Option<u32>) -> u32 {
        let (state, command) = (self.context.state, control.command);
        let placed = Placed {
            control: control.clone(),
            rect,
            scroller: self.scroller,
            is_entry: self.are_entries && control.enabled,
        };
        self.scene.controls.push(placed);
        let hit = if control.enabled { Hit::Control(command) } else { Hit::Panel };
        self.scene.hits.push((rect.intersection(self.clip), hit));

        let is_pointed_at = state.pointers().any(|pointer| pointer.is_on(command));
        let face = match () {
            () if !control.enabled => resting.map(|_| theme::BAR),
            () if control.lit && is_pointed_at => Some(CHALK),
            () if control.lit => Some(self.accent),
            () if is_pointed_at => Some(HOVER),
            () => resting,
        };
        let has_focus = state.focus == Some(command) && self.are_entries;
        if has_focus {
            self.fill(rect, CHALK, GAP);
        }
        if let Some(colour) = face.or(has_focus.then_some(HOVER)) {
            self.fill(
                rect.inset(if has_focus { self.px(2.0) } else { 0 }),
                colour,
                GAP - f32::from(has_focus),
            );
        }
        if !control.enabled {
            DIM
        } else if control.lit {
            WALL
        } else {
            CHALK
        }
    }

    /// A control's function key, if the user has a keyboard to press it on.
    pub fn hot_key(&self, control: &Control) -> Option<String> {
        control
            .hot_key
            .filter(|_| self.context.state.preferences.has_keyboard)
            .map(|key| key.label(self.context))
    }

    /// A button with any icon to the left of its label.
    pub fn button(&mut self, rect: WindowRect, control: &Control) {
        let ink = self.face(rect, control, Some(BUTTON));
        // The font's arrows are too small to stand alone.
        let arrows = [("←", icons::BACK), ("→", icons::NEXT), ("↑", icons::UP), ("↓", icons::DOWN)];
        if let Some(&(_, arrow)) = arrows.iter().find(|(label, _)| *label == control.label) {
            return self.icon(rect.inset(rect.height / 4), arrow, ink);
        }
        let Some(icon) = control.icon else {
            let margin = self.px(if control.label.chars().count() > 6 { GAP } else { 2.0 });
            return self.fitted(
                rect.trimmed(margin, 0, margin, 0),
                &control.label,
                LABEL.in_colour(ink),
                Align::Centre,
            );
        };
        let (side, gap) = (self.px(22.0), self.px(10.0));
        self.icon(rect.trimmed(gap, 0, 0, 0).left_edge(side), icon, ink);
        let mut label = rect.trimmed(side + 2 * gap, 0, self.px(4.0), 0);
        if let Some(key) = self.hot_key(control) {
            let line = label.bottom_edge(self.px(20.0)).offset(0, -self.px(3.0));
            let colour = if ink == CHALK { MIST } else { ink };
            self.fitted(line, &key, LABEL.sized(12.0).in_colour(colour), Align::Left);
            label = label.trimmed(0, self.px(3.0), 0, self.px(21.0));
        }
        self.fitted(label, &control.label, LABEL.in_colour(ink), Align::Left);
    }

    /// Buttons at the top of a column, as many to a row as can be `narrowest` units wide.
    pub fn buttons(&mut self, column: &mut WindowRect, controls: &[Control], narrowest: f32) {
        let (gap, target) = (self.px(6.0), self.layout.target());
        let across =
            ((column.width + gap) / (self.text_px(narrowest).max(target) + gap)).max(1) as usize;
        let is_tall = controls.iter().any(|control| control.icon.is_some());
        let height = target.max(self.text_px(if is_tall { 48.0 } else { 40.0 }));
        for (rect, control) in table(*column, across.min(controls.len()), height, gap).zip(controls)
        {
            self.button(rect, control);
            column.y = rect.bottom();
        }
    }

    /// As `buttons`, for each of these commands that has a control.
    pub fn commands(&mut self, column: &mut WindowRect, commands: &[Command], narrowest: f32) {
        let controls: Vec<_> =
            commands.iter().filter_map(|&command| self.control(command)).collect();
        self.buttons(column, &controls, narrowest);
    }
}
