//! The programs as Home shows them.

use crate::format::library;
use crate::program::{Machine, Profile, Program};
use crate::workspace::fit;

/// Each program running the same pattern.
pub fn showcase(profiles: &[&Profile], machine: &Machine) -> Vec<Box<dyn Program>> {
    let machine = Machine { cga: machine.cga, ..Machine::discless(usize::MAX) };
    let gun = library::find("glider-gun").expect("the gun is in the library");
    let posed = |profile: &&Profile| {
        let mut program = (profile.start)(machine.clone());
        let posed = program
            .accept(fit(gun.document(), profile).0, Some(gun.name))
            .and_then(|()| program.step_on(75));
        posed.expect("there is no memory limit");
        program
    };
    profiles.iter().map(posed).collect()
}
