//! A moving bar along the top of the window, for as long as the window's own thread is held up.
//!
//! Some work, such as opening a huge file, cannot be put down. So another thread watches the time,
//! and paints straight on the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::frame::{BAR, Window};
use crate::gfx::WindowRect;

/// How long the window may stand still before the bar appears.
const DELAY: Duration = Duration::from_millis(150);
const FRAME: Duration = Duration::from_millis(30);
/// The time that the light takes to cross the bar.
const CROSSING: Duration = Duration::from_millis(1200);

/// Fills rectangles of the window with colours, from any thread, before it returns.
pub type Painter = Box<dyn FnMut(&[(WindowRect, u32)]) + Send>;

#[derive(Default)]
struct State {
    /// When the work in hand began, and where its bar would go.
    work: Option<(Instant, WindowRect)>,
    painted: Option<WindowRect>,
}

pub struct Busy(Arc<Mutex<State>>);

impl Busy {
    pub fn new(painter: Option<Painter>, colour: u32) -> Self {
        let state = Arc::default();
        if let Some(painter) = painter {
            let state = Arc::downgrade(&state);
            // The window works without it.
            _ = thread::Builder::new().spawn(move || watch(&state, painter, colour));
        }
        Self(state)
    }

    pub fn begin(&self, window: Window) {
        let height = (8.0 * window.density).max(window.height as f32 / 100.0) as i32;
        lock(&self.0).work = Some((Instant::now(), WindowRect::new(0, 0, window.width, height)));
    }

    /// Gives the part of the window that has been painted over, if any.
    pub fn end(&self) -> Option<WindowRect> {
        std::mem::take(&mut *lock(&self.0)).painted
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(state: &Weak<Mutex<State>>, mut paint: Painter, colour: u32) {
    while let Some(state) = state.upgrade() {
        // It stays locked while it is painted, so that no bar comes after the end of the work.
        let mut state = lock(&state);
        let mut wait = DELAY;
        if let Some((began, bar)) = state.work {
            let time = began.elapsed();
            wait = DELAY.checked_sub(time).unwrap_or_else(|| {
                paint(&parts(bar, time, colour));
                state.painted = Some(bar);
                FRAME
            });
        }
        drop(state);
        thread::sleep(wait);
    }
}

/// The bar after some time. Its parts do not overlap, or they would flicker.
fn parts(bar: WindowRect, time: Duration, colour: u32) -> [(WindowRect, u32); 3] {
    let (length, share) = (bar.width / 4, time.div_duration_f32(CROSSING).fract());
    let end = ((bar.width + length) as f32 * share) as i32;
    let between = |left: i32, right| WindowRect::new(left, 0, right - left, bar.height);
    [(0, end - length, BAR), (end - length, end, colour), (end, bar.width, BAR)]
        .map(|(left, right, colour)| (between(left, right).intersection(bar), colour))
}
