//! Making way for a tour, and coming back from one.

use std::rc::Rc;

use super::Exhibit;
use super::stage::Stage;
use crate::disc::Disc;

impl Exhibit {
    pub fn is_touring(&self) -> bool {
        self.backstage.is_some()
    }

    /// Puts the user's programs aside, and brings on fresh ones with a disc of their own.
    pub fn begin_tour(&mut self, disc: Rc<dyn Disc>) {
        self.let_go();
        // A tour's captions describe what it will find, so it has the same luck every time.
        let previous = std::mem::replace(&mut self.stage, Stage::new(&self.setup, disc, 0));
        self.backstage.get_or_insert(previous);
        self.clear_frame();
    }

    /// Goes back to the user's programs.
    pub fn end_tour(&mut self) {
        self.let_go();
        if let Some(own) = self.backstage.take() {
            self.stage = own;
        }
        self.clear_frame();
    }

    /// Gives the tour's programs to the user, whose earlier work goes on the shelf.
    pub fn hand_over_tour(&mut self) {
        self.let_go();
        if let Some(own) = self.backstage.take() {
            self.stage.drive().insert(self.disc.clone());
            // A visitor's touches could not draw while it was on.
            self.stage.explaining &= !self.setup.kiosk;
            self.clear_frame();
            self.stage.shelf = own.retire();
            if !self.stage.shelf.entries().is_empty() {
                self.notice("Over to you. What you had before the tour is under Bring back.");
            } else {
                self.notice("Over to you.");
            }
        }
    }

    fn clear_frame(&mut self) {
        (self.panel, self.caption, self.notice, self.key_badge) = (None, None, None, None);
        self.hands.unlatch();
        self.hands.onlooker = None;
        self.changed();
    }
}
