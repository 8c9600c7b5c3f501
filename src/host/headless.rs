//! Playing a script or a tour with no display, as fast as possible.

use anyhow::Result;

use crate::director::{Director, Errand};
use crate::life::Budget;
use crate::script::{Performer, Player};
use crate::ui::Millis;

/// Plays the script to its end, or with none the tour that has been started.
pub fn run_headless(mut director: Director, script: Option<Player>) -> Result<()> {
    let played = match script {
        Some(mut script) => {
            script.allow(Millis::MAX);
            script.play(&mut director, Budget::UNLIMITED).map(drop)
        }
        None => {
            while director.is_touring() {
                director.pass(director.idle_for().unwrap_or_default());
                director.settle(Budget::UNLIMITED);
            }
            Ok(())
        }
    };
    let toured = director.take_errands().into_iter().try_for_each(|errand| match errand {
        Errand::Report(error) => Err(error),
        Errand::ToggleFullScreen | Errand::Bell => Ok(()),
    });
    toured.and(played).and(director.close())
}
