//! Playing a script or a tour with no display, as fast as possible.

use anyhow::Result;

use super::Services;
use crate::app::{Driver, Effect};
use crate::life::Budget;
use crate::script::Player;
use crate::ui::Millis;

/// Plays the script to its end, or with none the tour that has been started.
pub fn run_headless(mut driver: Driver<Services>, script: Option<Player>) -> Result<()> {
    let played = match script {
        Some(mut script) => {
            script.allow(Millis::MAX);
            script.play(&mut driver, Budget::UNLIMITED).map(drop)
        }
        None => {
            while driver.app.is_touring() {
                driver.app.pass(driver.app.idle_for().unwrap_or_default());
                driver.work(Budget::UNLIMITED, true);
            }
            Ok(())
        }
    };
    let toured = driver.host.passed_on.drain(..).try_for_each(|effect| match effect {
        Effect::Report(error) => Err(error),
        _ => Ok(()),
    });
    toured.and(played).and(driver.close())
}
