//! Long work in slices. The work is written as plain `async` code that pauses as it pays for what
//! it does, so its results depend on no clock.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// The work between pauses, which takes a fraction of a millisecond.
const SLICE: u64 = 4096;

/// Counts work. A unit is a generation of one listed cell, or of one tile.
#[derive(Clone, Default)]
pub struct Meter(Rc<Cell<u64>>);

impl Meter {
    /// Pauses if this work ends a slice.
    pub async fn spend(&self, work: usize) {
        let before = self.0.replace(self.0.get() + work as u64);
        let mut must_pause = before / SLICE != self.0.get() / SLICE;
        poll_fn(|_| if std::mem::take(&mut must_pause) { Poll::Pending } else { Poll::Ready(()) })
            .await
    }
}

/// Work that has been begun.
pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    meter: Meter,
}

impl<T> Job<T> {
    pub(super) fn new<F: Future<Output = T> + 'static>(work: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter::default();
        Self { work: Box::pin(work(meter.clone())), meter }
    }

    /// Does one slice, and gives the result if that was the last. It must not be called after that.
    pub fn resume(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Does all that is left.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.resume() {
                return result;
            }
        }
    }

    pub(super) fn spent(&self) -> u64 {
        self.meter.0.get()
    }
}
