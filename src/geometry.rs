//! Points and rectangles, tagged with their unit so that cells and pixels cannot be mixed up.
//! X runs to the right and Y downwards.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Add, Sub};

/// What a co-ordinate counts. Each layer declares its own, as an empty enum.
pub trait Unit: Copy + Eq + Debug {}

/// A position, or the offset between two.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point<U> {
    pub x: i32,
    pub y: i32,
    unit: PhantomData<U>,
}

impl<U: Unit> Point<U> {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, unit: PhantomData }
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The distance in king's moves.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The point `part / whole` of the way to `end`, to the nearest unit.
    pub fn towards(self, end: Self, part: i64, whole: i64) -> Self {
        let share = |span: i32| (2 * i64::from(span) * part + whole).div_euclid(2 * whole) as i32;
        self.offset(share(end.x - self.x), share(end.y - self.y))
    }

    /// The same place in another way of counting, by the middle of each step.
    pub fn rescaled<V: Unit>(self, from: Rect<U>, to: Rect<V>) -> Point<V> {
        let along = |position: i32, from: i32, to: i32| {
            ((2 * i64::from(position) + 1) * i64::from(to)).div_euclid(2 * i64::from(from)) as i32
        };
        to.top_left().offset(
            along(self.x - from.x, from.width, to.width),
            along(self.y - from.y, from.height, to.height),
        )
    }

    /// Every point of a line with no gaps, from just after this one to `end`.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let steps = i64::from(self.distance(end));
        (1..=steps).map(move |step| self.towards(end, step, steps))
    }
}

impl<U> Debug for Point<U> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl<U: Unit> Add for Point<U> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.offset(other.x, other.y)
    }
}

impl<U: Unit> Sub for Point<U> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.offset(-other.x, -other.y)
    }
}

/// A top left corner and a size. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect<U> {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    unit: PhantomData<U>,
}

impl<U: Unit> Rect<U> {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height, unit: PhantomData }
    }

    pub const fn at(top_left: Point<U>, width: i32, height: i32) -> Self {
        Self::new(top_left.x, top_left.y, width, height)
    }

    /// The rectangle of that size whose `centre` is the given point.
    pub const fn around(centre: Point<U>, width: i32, height: i32) -> Self {
        Self::new(centre.x - width / 2, centre.y - height / 2, width, height)
    }

    /// The rectangle with these opposite corners, both included, in either order.
    pub fn spanning(a: Point<U>, b: Point<U>) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn top_left(self) -> Point<U> {
        Point::new(self.x, self.y)
    }

    /// The last point inside.
    pub const fn bottom_right(self) -> Point<U> {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    pub const fn centre(self) -> Point<U> {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub const fn contains(self, point: Point<U>) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    pub const fn encloses(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width, self.height)
    }

    pub const fn shifted(self, by: Point<U>) -> Self {
        self.offset(by.x, by.y)
    }

    /// Smaller by `margin` on every side, or larger if it is negative.
    pub const fn inset(self, margin: i32) -> Self {
        self.trimmed(margin, margin, margin, margin)
    }

    pub const fn trimmed(self, left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(
            self.x + left,
            self.y + top,
            self.width - left - right,
            self.height - top - bottom,
        )
    }

    pub const fn left_edge(self, width: i32) -> Self {
        Self::new(self.x, self.y, width, self.height)
    }

    pub const fn right_edge(self, width: i32) -> Self {
        Self::new(self.right() - width, self.y, width, self.height)
    }

    pub const fn top_edge(self, height: i32) -> Self {
        Self::new(self.x, self.y, self.width, height)
    }

    pub const fn bottom_edge(self, height: i32) -> Self {
        Self::new(self.x, self.bottom() - height, self.width, height)
    }

    /// The part that both share, which may be empty.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right - x, bottom - y)
    }

    /// Four rectangles, some perhaps empty, that together make what is left when `hole` is cut out.
    pub fn parts_outside(self, hole: Self) -> [Self; 4] {
        let level = self.intersection(Self::new(self.x, hole.y, self.width, hole.height));
        let parts = [
            self.top_edge(hole.y - self.y),
            self.bottom_edge(self.bottom() - hole.bottom()),
            level.left_edge(hole.x - self.x),
            level.right_edge(self.right() - hole.right()),
        ];
        parts.map(|part| part.intersection(self))
    }

    /// The point inside that is nearest to `point`.
    pub fn nearest(self, point: Point<U>) -> Point<U> {
        Self::at(point, 1, 1).kept_inside(self).top_left()
    }

    /// Moved by the least that puts it inside `outer`; if too large, to `outer`'s top or left.
    pub fn kept_inside(self, outer: Self) -> Self {
        let x = self.x.min(outer.right() - self.width).max(outer.x);
        let y = self.y.min(outer.bottom() - self.height).max(outer.y);
        Self::new(x, y, self.width, self.height)
    }

    /// Every point inside, row by row.
    pub fn points(self) -> impl Iterator<Item = Point<U>> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl<U> Debug for Rect<U> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{} at ({},{})", self.width, self.height, self.x, self.y)
    }
}
