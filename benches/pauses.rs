//! The longest that the window would stand still for each thing that a user can do to a pattern of
//! ten million cells: the input, and then each frame's work and drawing until it is done.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use retrolife::app::{App, Driver, Keeping, Options};
use retrolife::capture::Style;
use retrolife::format::{Document, Format};
use retrolife::frame::{AppCommand, Command, Page, Pasting, Place, Window};
use retrolife::gfx::Glass;
use retrolife::host::files::{self, Folder};
use retrolife::host::{Clipboard, Recovery, Services, clock};
use retrolife::life::Area;
use retrolife::program::Machine;
use retrolife::script::{Input, Origin};
use retrolife::ui::{Action, Button, Modifiers};
use retrolife::workspace::ScreenPoint;

const CELLS: f64 = 1e7;
const FRAME: Duration = Duration::from_millis(16);

fn longest_pause(driver: &mut Driver<Services>, act: impl FnOnce(&mut App)) -> Duration {
    let (mut start, mut longest) = (Instant::now(), Duration::ZERO);
    act(&mut driver.app);
    for _ in 0..40 {
        driver.work(clock::budget(FRAME), false);
        driver.app.draw();
        longest = longest.max(std::mem::replace(&mut start, Instant::now()).elapsed());
        driver.app.pass(100);
    }
    longest
}

fn click(app: &mut App) {
    // Rubbing a cell out first makes sure that drawing it is a change.
    let clicks = [Button::Right, Button::Left].map(|it| [Action::Press(it), Action::Release(it)]);
    for action in [Action::Move].into_iter().chain(clicks.into_iter().flatten()) {
        let at = Place::Screen(ScreenPoint::CENTRE);
        app.input(Input { action, at, modifiers: Modifiers::empty(), origin: Origin::Person });
    }
}

fn main() -> anyhow::Result<()> {
    use Command::*;
    let record = App(AppCommand::Record);
    let commands = [
        Explain,
        Undo,
        Find,
        Copy,
        Paste(Pasting::Instead),
        Save,
        Picture,
        Switch(0),
        Switch(1),
        Switch(2),
        Compare,
        Compare,
        Home,
        Switch(2),
        // From here on there are fewer cells.
        StepOn,
        StepBack,
        Play,
        Play,
        record,
        record,
        Open(Page::BringBack),
        App(AppCommand::StartTour(0)),
        App(AppCommand::EndTour),
        Surprise,
    ];
    for density in [0.5, 0.02] {
        let (folder, side) = (tempfile::tempdir()?, (CELLS / density).sqrt() as i32);
        let (file, mut random) =
            (folder.path().join("soup.rle"), Xoshiro256PlusPlus::seed_from_u64(0));
        let cells =
            Area::new(0, 0, side, side).points().filter(|_| random.random_bool(density)).collect();
        files::save(&file, &Document::of(cells), Format::Rle)?;

        let machine =
            Machine { drive: Folder::drive(folder.path()), ..Machine::discless(2048 << 20) };
        let options = Options {
            mode: Some("macrolife".into()),
            keeping: Keeping::Autosave { has_offer: false },
            ..Options::new(machine, Window::new(1920, 1080))
        };
        let (style, recovery) = (
            Style { scale: 2, glass: Glass::Plain },
            Recovery::start(&folder.path().join("recovery")),
        );
        let host = Services::new(
            Some(folder.path().into()),
            style,
            Clipboard::Private(None),
            Some(recovery),
        );
        let mut driver = Driver { app: retrolife::app::App::new(options)?, host };

        println!("A soup {side} cells a side");
        let mut time = |name: &str, act: &dyn Fn(&mut retrolife::app::App)| {
            let pause = longest_pause(&mut driver, act).as_millis();
            println!(
                "{pause:>6} ms  {name}, leaving {} cells",
                driver.app.workspace().status().population
            )
        };
        time("Open", &|app| {
            app.receive(
                files::open_given(&file, usize::MAX).expect("it has just been saved"),
                Pasting::Instead,
            )
        });
        time("Draw a cell", &click);
        for command in commands {
            time(&format!("{command:?}"), &|app| app.carry_out(command));
        }
    }
    Ok(())
}
