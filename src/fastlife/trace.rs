//! Images of the field, saved at intervals and recalled in order.

use std::collections::VecDeque;

use super::field::Image;

pub const DEFAULT_INTERVAL: u32 = 10;
pub const MAX_INTERVAL: u32 = 9999;
const MAX_IMAGES: usize = 1000;

/// The saved images, oldest first, and when the next is due.
#[derive(Default)]
pub struct Trace {
    images: VecDeque<Image>,
    /// The bytes that the images take, and the most that they may.
    memory: usize,
    memory_limit: usize,
    /// The image last saved or recalled.
    place: usize,
    schedule: Option<Schedule>,
}

/// Images fall due by generation, so Undo and Back do not put them out of step.
#[derive(Clone, Copy)]
struct Schedule {
    interval: u64,
    remainder: u64,
}

impl Trace {
    /// A trace that is off, and that will drop its oldest images to keep within this many bytes.
    pub fn new(memory_limit: usize) -> Self {
        Self { memory_limit, ..Self::default() }
    }

    /// How many generations lie between images, while tracing is on.
    pub fn interval(&self) -> Option<u64> {
        self.schedule.map(|schedule| schedule.interval)
    }

    /// Turns tracing on, with the field as it is `now` as an image.
    pub fn start(&mut self, interval: u32, now: Image) {
        let interval = u64::from(interval);
        self.schedule = Some(Schedule { interval, remainder: now.generation % interval });
        self.save(now);
    }

    /// Turns tracing off. The images stay.
    pub fn stop(&mut self) {
        self.schedule = None;
    }

    /// How many generations after this one the next image is due.
    pub fn due_in(&self, generation: u64) -> Option<u64> {
        let Schedule { interval, remainder } = self.schedule?;
        Some(interval - (generation % interval + interval - remainder) % interval)
    }

    /// Adds an image at the end, unless the field is only going over old ground.
    pub fn save(&mut self, image: Image) {
        let seen =
            (self.place..=self.place + 1).find(|&place| self.images.get(place) == Some(&image));
        self.place = seen.unwrap_or_else(|| {
            self.memory += image.cells.memory();
            while (self.images.len() == MAX_IMAGES || self.memory > self.memory_limit)
                && let Some(oldest) = self.images.pop_front()
            {
                self.memory -= oldest.cells.memory();
            }
            self.images.push_back(image);
            self.images.len() - 1
        });
    }

    /// The image before the field as it is `now`.
    pub fn back(&mut self, now: &Image) -> Option<&Image> {
        let on_show = self.images.get(self.place) == Some(now);
        self.recall(self.place.checked_sub(on_show.into())?)
    }

    /// The image after the one last saved or recalled.
    pub fn forward(&mut self) -> Option<&Image> {
        self.recall(self.place + 1)
    }

    fn recall(&mut self, place: usize) -> Option<&Image> {
        let image = self.images.get(place)?;
        self.place = place;
        Some(image)
    }

    /// The number of the image last saved or recalled, and how many there are.
    pub fn position(&self) -> Option<(usize, usize)> {
        (!self.images.is_empty()).then_some((self.place + 1, self.images.len()))
    }
}
