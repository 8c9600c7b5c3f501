//! A scroll bar for either axis, and working it with the pointer.

use super::Millis;
use crate::gfx::{Point, Rect};

/// Across or down.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// Whichever of the two belongs to this axis.
    pub fn pick<T>(self, horizontal: T, vertical: T) -> T {
        match self {
            Self::Horizontal => horizontal,
            Self::Vertical => vertical,
        }
    }
}

/// The arrows, the two lengths of track, and the thumb between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ScrollPart {
    LineBack,
    PageBack,
    Thumb,
    PageOn,
    LineOn,
}

impl ScrollPart {
    /// Its name in a script.
    pub fn label(self, axis: Axis) -> &'static str {
        match self {
            Self::LineBack => axis.pick("Scroll left", "Scroll up"),
            Self::PageBack => axis.pick("Page left", "Page up"),
            Self::Thumb => axis.pick("Horizontal thumb", "Vertical thumb"),
            Self::PageOn => axis.pick("Page right", "Page down"),
            Self::LineOn => axis.pick("Scroll right", "Scroll down"),
        }
    }
}

/// The length of the thumb.
#[derive(Clone, Copy)]
pub enum Thumb {
    Fixed(i32),
    /// In proportion to what is on show, but no shorter than this.
    Proportional(i32),
}

/// A bar as it stands. Its last four fields are in the unit of whatever it scrolls.
#[derive(Clone, Copy)]
pub struct ScrollBar {
    pub axis: Axis,
    /// Its arrows are squares at each end.
    pub rect: Rect,
    pub thumb: Thumb,
    /// How far the view is from the start.
    pub position: i32,
    /// The length of everything.
    pub extent: i32,
    /// The length of the view.
    pub page: i32,
    /// How far an arrow moves.
    pub line: i32,
}

impl ScrollBar {
    /// Where each part is, from the top or left.
    pub fn parts(&self) -> [(ScrollPart, Rect); 5] {
        let (arrow, track, thumb) = (self.arrow_length(), self.track_length(), self.thumb_length());
        let before = share(track - thumb, self.position, self.last_position());
        let lengths = [
            (ScrollPart::LineBack, arrow),
            (ScrollPart::PageBack, before),
            (ScrollPart::Thumb, thumb),
            (ScrollPart::PageOn, track - thumb - before),
            (ScrollPart::LineOn, arrow),
        ];
        let mut start = 0;
        lengths.map(|(part, length)| {
            let rect = self.rect;
            let span = self.axis.pick(
                rect.left_edge(length).offset(start, 0),
                rect.top_edge(length).offset(0, start),
            );
            start += length;
            (part, span)
        })
    }

    fn hit(&self, at: Point) -> Option<ScrollPart> {
        self.parts().into_iter().find(|(_, rect)| rect.contains(at)).map(|(part, _)| part)
    }

    fn arrow_length(&self) -> i32 {
        self.axis.pick(self.rect.height, self.rect.width)
    }

    fn track_length(&self) -> i32 {
        (self.axis.pick(self.rect.width, self.rect.height) - 2 * self.arrow_length()).max(0)
    }

    fn thumb_length(&self) -> i32 {
        let length = match self.thumb {
            Thumb::Fixed(length) => length,
            Thumb::Proportional(least) => {
                share(self.track_length(), self.page, self.extent).max(least)
            }
        };
        length.min(self.track_length())
    }

    fn last_position(&self) -> i32 {
        (self.extent - self.page).max(0)
    }
}

/// `part / whole` of `length`, to the nearest, with `part` kept inside `whole`.
fn share(length: i32, part: i32, whole: i32) -> i32 {
    let (part, whole) = (i64::from(part.clamp(0, whole.max(0))), i64::from(whole.max(1)));
    ((i64::from(length) * part + whole / 2) / whole) as i32
}

/// A button held on a scroll bar.
#[derive(Clone, Copy, Debug)]
pub struct ScrollGesture {
    pub axis: Axis,
    pub part: ScrollPart,
    /// Whether arrows and track work backwards, as they do under Adjust.
    reversed: bool,
    pressed_at: Point,
    first_position: i32,
    next_repeat: Millis,
}

impl ScrollGesture {
    const FIRST_REPEAT: Millis = 400;
    const REPEAT: Millis = 60;

    /// Starts a gesture, and gives the position after its first step.
    pub fn begin(bar: &ScrollBar, at: Point, now: Millis, reversed: bool) -> Option<(Self, i32)> {
        let (axis, part, next_repeat) = (bar.axis, bar.hit(at)?, now + Self::FIRST_REPEAT);
        let gesture = Self {
            axis,
            part,
            reversed,
            pressed_at: at,
            first_position: bar.position,
            next_repeat,
        };
        Some((gesture, gesture.stepped(bar)))
    }

    /// The position, given where the pointer is and the time. Call it after each move, and at
    /// [`wake`](Self::wake).
    pub fn follow(&mut self, bar: &ScrollBar, at: Point, now: Millis) -> i32 {
        if self.part == ScrollPart::Thumb {
            let moved = at - self.pressed_at;
            let (pixels, travel) =
                (bar.axis.pick(moved.x, moved.y), bar.track_length() - bar.thumb_length());
            let distance = pixels.signum() * share(bar.last_position(), pixels.abs(), travel);
            return (self.first_position + distance).clamp(0, bar.last_position());
        }
        if now < self.next_repeat {
            return bar.position;
        }
        self.next_repeat = now + Self::REPEAT;
        // Paging stops by itself once the thumb has come under the pointer.
        if bar.hit(at) == Some(self.part) { self.stepped(bar) } else { bar.position }
    }

    /// When it next repeats.
    pub fn wake(&self) -> Option<Millis> {
        (self.part != ScrollPart::Thumb).then_some(self.next_repeat)
    }

    fn stepped(&self, bar: &ScrollBar) -> i32 {
        let step = match self.part {
            ScrollPart::LineBack => -bar.line,
            ScrollPart::PageBack => -bar.page,
            ScrollPart::Thumb => 0,
            ScrollPart::PageOn => bar.page,
            ScrollPart::LineOn => bar.line,
        };
        (bar.position + if self.reversed { -step } else { step }).clamp(0, bar.last_position())
    }
}
