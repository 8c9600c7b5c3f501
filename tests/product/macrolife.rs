//! What MacroLife's scripts cannot check alone: files across runs, Golly, borders, looks, and what
//! the exhibit asks of it.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use retrolife::disc::RamDisc;
use retrolife::format::{Document, library};
use retrolife::gfx::{Canvas, Legend, Point};
use retrolife::host::files;
use retrolife::life::{Budget, Cell, Grid};
use retrolife::macrolife::PROFILE;
use retrolife::program::{Machine, Program, Report, Tick};
use retrolife::ui::{Action, Button, Event, Key, Millis, Modifiers};

use crate::harness::{Desk, in_project};

const WITH_DISC: &str = "--mode macrolife --bare --scale 1 --data .";
const MENU: &str = "move 110 130; click middle";
const OPTIONS: &str = "move 110 130; click middle; move Options; click";

/// Changes everything that a plane keeps, and saves it With settings as `Whole`.
fn elaborate_plane() -> String {
    format!(
        "move Rule; click; move Define; click; move 'Cell NE'; click; move 'Birth 6'; click
        move 'Birth 2'; click; move OK; click; move User; click; move OK; click
        {OPTIONS}; move 'Cells red'; click; move 'Wrap at border'; click; move OK; click
        move Grid; click; move Scale; click shift+right; move Speed; click shift+right
        move 'Scroll right'; click; move Mouse; click; move Size; press; move 560 380; release
        {MENU}; move View; move 'Show overviews'; move Local; click
        move 'Stop at'; click; type 40; key enter; move Step; click; click; click
        move Save; click; key ctrl+u; type Whole; move 'With settings'; click; key enter"
    )
}

fn open(name: &str) -> String {
    format!("move Disc; click; move {name}; double-click")
}

#[test]
fn a_plane_saved_with_settings_comes_back_whole_in_a_new_run() {
    let desk = Desk::new();
    let trial = |picture: &str| {
        format!(
            "move 300 450; screenshot {picture}; state; move Run; click; wait 250; state
            wait 2000; state; move Gen; double-click; key enter; state"
        )
    };
    let script = format!("{}; {}", elaborate_plane(), trial("saved.png"));
    let saved = desk.play(&format!("{WITH_DISC} r-pentomino"), &script);
    let close_filer = "move 36 246; click";
    let script =
        format!("{}; move Disc; click; {close_filer}; {}", open("Whole"), trial("opened.png"));
    assert_eq!(desk.play(WITH_DISC, &script), saved);
    assert!(desk.picture("opened.png") == desk.picture("saved.png"));
    let generations: Vec<_> =
        saved.iter().map(|state| state["generation"].as_u64().unwrap()).collect();
    assert_eq!(generations, [3, 18, 40, 0]);
    assert!(saved[0]["rule"].as_str().unwrap().starts_with("MAP"));
    assert_eq!(saved[3]["population"], 5);
}

#[test]
#[ignore = "needs golly"]
fn golly_runs_a_saved_plane_to_the_same_cells() {
    let desk = Desk::new();
    let script = format!("{}; move Run; click; wait 2000; cells ours.lif", elaborate_plane());
    desk.play(&format!("{WITH_DISC} r-pentomino"), &script);
    let mut golly = Command::new("bgolly");
    golly
        .args(["-m", "40", "-i", "1", "-o"])
        .args([desk.path("theirs.rle"), desk.path("macrolife/Whole")]);
    assert!(golly.output().unwrap().status.success());
    let shape =
        |name| files::open(desk.path(name), usize::MAX).unwrap().cells.centred_on(Cell::ORIGIN);
    assert!(!shape("ours.lif").is_empty());
    assert_eq!(shape("theirs.rle"), shape("ours.lif"));
}

/// A desk whose disc holds the kept samples, under these names.
fn with_samples(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (sample, name) in files {
        let contents = fs::read(in_project("tests/samples/macrolife").join(sample)).unwrap();
        desk.write(&format!("macrolife/{name}"), contents);
    }
    desk
}

#[test]
fn the_sample_plane_opens_at_start_up_without_taking_its_name() {
    let script = format!(
        "expect text '<untitled> 8:1'; expect generation 3; expect text Local
        move Run; click; wait 2000; expect generation 40; {MENU}; move File; move Info
        expect text 'B23/S23 of 7'; move Save; click; expect text 'Save as:'; key escape
        move Gen; double-click; key enter; expect population 5"
    );
    with_samples(&[("Plane", "LifePlane")]).play(WITH_DISC, &script);
}

#[test]
fn the_sample_choices_shape_a_new_plane() {
    let script = "expect text '<untitled> 8:1'; move cell 0 0; click; move 0 0
        expect pixel 307 238 DD0000; move Run; click; wait 100; expect generation 6";
    with_samples(&[("Choices", "Choices")]).play(WITH_DISC, script);
}

#[test]
fn the_sample_lifeform_is_on_the_menu_by_its_title_and_the_sample_text_is_imported() {
    let script = format!(
        "move Lifeforms; click; move Spaceships; move 'My glider'; click; move cell 9 9; click
        expect bounds 8 8 10 10; move Close; click; move Discard; click
        {}; expect bounds -1 -1 1 1; expect population 5",
        open("Export")
    );
    with_samples(&[("Lifeform", "Lifeforms/Spaceships/Mine"), ("Export", "Export")])
        .play(WITH_DISC, &script);
}

#[test]
fn choices_and_a_lifeform_dragged_to_its_directory_last_until_the_next_run() {
    let desk = Desk::new();
    let script = format!(
        "move Scale; click shift+right; move MacroLife; click middle; move 'Save choices'; click
        {}; move Guns; double-click; move 'Title bar'; press; move 500 400; release
        move 300 18; click; move 'Save area'; click; move cell -9 -9; press; move cell 2 2; release
        move 'Toggle size'; click; type 'Not a gun'; move 'File icon'; press; move 500 460; release",
        open("Lifeforms")
    );
    desk.play(&format!("{WITH_DISC} glider"), &script);
    assert!(desk.path("macrolife/Lifeforms/Guns/Lifeform").is_file());
    let script = "expect text 8:1; move Lifeforms; click; move Guns; move 'Not a gun'; click
        move cell 0 0; click; expect population 5";
    desk.play(WITH_DISC, script);
}

#[test]
fn a_directorys_catalogue_gives_help_and_is_no_lifeform() {
    let desk = with_samples(&[("Lifeform", "Lifeforms/Guns/Mine")]);
    desk.write("macrolife/Lifeforms/Guns/!Catalogue", b"# \xA9 Us\r\nmine:  Found in class.\r\n");
    let script = format!(
        "move Help; click; move Lifeforms; click; move Guns; expect no text Catalogue
        move 'My glider'; expect text 'Found in class.'; move 'Glider gun'; expect text Gosper; key escape
        {}; move Guns; double-click; move Mine; expect text 'Found in class.'
        move !Catalogue; double-click; expect text 'mine:  Found'; expect text AK47Gun:",
        open("Lifeforms")
    );
    desk.play(WITH_DISC, &script);
}

#[test]
fn a_stored_plane_with_a_dot_or_a_space_in_its_name_opens_and_saves() {
    for name in ["My.Plane", "Old one", "Lifeforms.Guns.Mine"] {
        let desk = with_samples(&[("Plane", name)]);
        let save = "move Step; click; move Save; click; key enter; expect no text *";
        desk.play(WITH_DISC, &format!("{}; {save}", open(&format!("'{name}'"))));
        assert_eq!(
            files::open(desk.path("macrolife").join(name), usize::MAX).unwrap().generation,
            4
        );
        assert_eq!(fs::read_dir(desk.path("macrolife")).unwrap().count(), 1);
    }
}

#[test]
fn help_has_something_different_to_say_of_each_control_in_a_box() {
    for button in ["Scale", "Speed", "Stop at", "Rule", "Define", "Random", "Save", "Palette"] {
        let mut computer = Computer::new(1 << 30);
        computer.click("Help");
        if button == "Define" {
            computer.click("Rule");
        }
        computer.click(button);
        let controls = computer.legend().controls;
        let first = controls.iter().rposition(|(_, label)| label == "Title bar").unwrap() + 1;
        let mut said = BTreeSet::new();
        for (rect, label) in &controls[first..] {
            computer.act(rect.centre(), &[]);
            let legend = computer.legend();
            let hint =
                legend.strings().skip_while(|&text| text != "Interactive help").nth(1).unwrap();
            // The Magnifier has two pairs of arrows for the same two jobs.
            let is_new = said.insert(hint.to_owned()) || label.starts_with("Divisor ");
            assert!(is_new && !hint.starts_with("Use this box"), "{button}, {label}: {hint}");
        }
        assert!(said.len() >= 4, "{button}");
    }
}

#[test]
fn damaged_files_are_reported_and_cost_nothing() {
    let desk = Desk::new();
    let plane = fs::read_to_string(in_project("tests/samples/macrolife/Plane")).unwrap();
    desk.write("macrolife/Choices", "zoom = 99");
    desk.write("macrolife/Binary", "LifeForm\0\0\0\0");
    desk.write("macrolife/Short", &plane[..plane.find("x = ").unwrap()]);
    desk.write("macrolife/Odd", plane.replace("centre", "middle"));
    let script = format!(
        "expect text 'Choices file could not be read'; key enter; move cell 30 -30; click
        {}; expect text 'from the original MacroLife'; key enter
        {}; move Discard; click; expect text 'Error from'; expect population 1; key enter
        {}; move Discard; click; expect text 'opened without them'; expect generation 3",
        open("Binary"),
        open("Short"),
        open("Odd")
    );
    desk.play(WITH_DISC, &script);
}

#[test]
fn a_save_that_fails_keeps_the_plane_and_shows_no_host_path() {
    let desk = Desk::new();
    desk.write("private/macrolife", "a file where the folder should be");
    let script = "move cell 0 0; click; move Close; click; move Save; click; key enter
        expect text \"'Plane' could not be saved\"; expect no text private; expect population 1";
    desk.play("--mode macrolife --bare --data private", script);
}

#[test]
fn a_bounded_grid_gives_a_small_plane_that_wraps() {
    let desk = Desk::new();
    desk.write("torus.rle", "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!");
    let script = format!(
        "expect pixel 250 236 999999; expect pixel 270 236 FFFFFF
        move 'Stop at'; click; type 80; key enter; move Run; click; wait 3000; expect bounds -1 -1 1 1
        move Lifeforms; click; move Guns; move 'Glider gun'; click; expect text 'only 20 by 20'; key enter
        {OPTIONS}; move 'Wrap at border'; click; key enter; move Run; click; wait 3000; expect population 4"
    );
    desk.play("--mode macrolife --bare torus.rle", &script);
}

type Cells = BTreeSet<(i32, i32)>;

/// One generation on the 65,536-square plane.
fn next_generation(cells: &Cells, wrap: bool) -> Cells {
    let around = |(x, y): (i32, i32)| {
        let near = (0..9).map(move |n| (x + n % 3 - 1, y + n / 3 - 1));
        let wrapped = near.map(|(x, y)| ((x, y), (i32::from(x as i16), i32::from(y as i16))));
        wrapped
            .filter(|(near, wrapped)| wrap || near == wrapped)
            .map(|(_, wrapped)| wrapped)
            .collect::<Vec<_>>()
    };
    let lives = |cell: &(i32, i32)| match around(*cell)
        .iter()
        .filter(|near| cells.contains(near))
        .count()
    {
        3 => true,
        4 => cells.contains(cell),
        _ => false,
    };
    cells.iter().copied().flat_map(around).filter(lives).collect()
}

#[test]
fn gliders_cross_every_edge_and_corner_only_with_wrap_on() {
    const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    const NEAR: i32 = 32_760;
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let starts = [(NEAR, NEAR), (NEAR, 0), (0, NEAR)];
        let glider = |(left, top)| GLIDER.map(|(x, y)| (dx * (left + x), dy * (top + y)));
        let gliders: Cells = starts.into_iter().flat_map(glider).collect();
        let desk = Desk::new();
        let lines: String = gliders.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
        desk.write("gliders.lif", format!("#Life 1.06\n{lines}"));
        for wrap in [true, false] {
            let click = if wrap { "click" } else { "" };
            let script = format!(
                "{OPTIONS}; move 'Wrap at border'; {click}; key enter
                move Run; click; wait 3000; expect generation 90; cells end.lif"
            );
            desk.play("--mode macrolife gliders.lif", &script);
            let end = files::open(desk.path("end.lif"), usize::MAX).unwrap().cells;
            let expected = (0..90).fold(gliders.clone(), |cells, _| next_generation(&cells, wrap));
            assert_eq!(end.cells().map(|cell| (cell.x, cell.y)).collect::<Cells>(), expected);
            assert_eq!(expected.len() == 15, wrap);
        }
    }
}

#[test]
fn it_looks_as_it_did() {
    let desk = Desk::new();
    let script = format!(
        "move Scale; screenshot macrolife-banner.png
        move Help; click; move Overview; click; move Lifeforms; click; move Guns; move 'Glider gun'
        click; move cell -30 -20; click; move Run; click; wait 5000; click
        move Lifeforms; click; move Others; move 'Glider mirror'; click; move cell 10 0; key a
        screenshot macrolife-floating.png; key escape
        {MENU}; move Edit; move 'Set rule'; move Define; click; screenshot macrolife-menus.png
        move Speed; click ctrl+right; move Disc; click; move Run; click; wait 777; move 400 150
        screenshot macrolife-full-speed.png"
    );
    desk.play("--mode macrolife --scale 1", &script);
    for name in ["banner", "floating", "menus", "full-speed"] {
        desk.matches_golden(&format!("macrolife-{name}"));
    }
}

/// The program on its own, with a clock and a pointer.
struct Computer {
    program: Box<dyn Program>,
    at: Point,
    now: Millis,
}

impl Computer {
    fn new(memory: usize) -> Self {
        let drive = RamDisc::drive(1 << 20);
        let program = (PROFILE.start)(Machine { drive, seed: 0, memory, cga: Default::default() });
        Self { program, at: Point::ORIGIN, now: 0 }
    }

    fn legend(&self) -> Legend {
        Canvas::legend_of(|canvas| self.program.draw(canvas, Some(self.at)))
    }

    fn send(&mut self, action: Action, modifiers: Modifiers, double: bool) {
        self.program.handle(Event { action, at: self.at, modifiers, double, now: self.now });
    }

    fn act(&mut self, at: Point, actions: &[Action]) {
        self.at = at;
        for &action in [Action::Move].iter().chain(actions) {
            self.send(action, Modifiers::empty(), false);
        }
    }

    fn click(&mut self, label: &str) {
        let at = self.legend().control(label).unwrap().centre();
        self.act(at, &[Action::Press(Button::Left), Action::Release(Button::Left)]);
    }

    fn is_busy(&self) -> bool {
        self.program.wake() == Some(self.now)
    }

    /// Lets time pass, with a budget that is spent already so that only the least work is done.
    fn glance(&mut self, time: Millis) {
        self.now += time;
        let budget = Budget::SPENT;
        self.program.advance(Tick { now: self.now, budget, scripted: false, turbo: false });
    }
}

#[test]
fn escape_or_adjust_abandons_a_long_edit() {
    for stop in [Action::Key(Key::Escape), Action::Press(Button::Right)] {
        let mut computer = Computer::new(1 << 30);
        let corners = [Cell::new(-4000, -4000), Cell::new(4000, 4000)];
        computer.program.accept(Document::of(corners.into_iter().collect()), None).unwrap();
        computer.click("Block fill");
        computer.act(Point::new(100, 100), &[Action::Press(Button::Left)]);
        computer.act(Point::new(500, 370), &[Action::Release(Button::Left)]);
        computer.glance(20);
        assert!(computer.is_busy(), "the fill should be unfinished");
        computer.act(computer.at, &[stop]);
        assert_eq!((computer.program.wake(), computer.program.status().population), (None, 2));
    }
}

#[test]
fn escape_or_adjust_abandons_a_long_lift_turn_or_placing() {
    let corners =
        Document::of([Cell::new(-4000, -4000), Cell::new(4000, 4000)].into_iter().collect());
    let (press, release) = (Action::Press(Button::Left), Action::Release(Button::Left));
    let stages = [
        (Point::new(500, 370), &[release][..]),
        (Point::new(500, 370), &[Action::Key(Key::Char('c'))]),
        (Point::new(200, 200), &[press, release]),
    ];
    for stop in [Action::Key(Key::Escape), Action::Press(Button::Right)] {
        for count in 1..=stages.len() {
            let mut computer = Computer::new(1 << 30);
            computer.program.accept(corners.clone(), None).unwrap();
            computer.click("Block move");
            computer.act(Point::new(100, 100), &[press]);
            for &(at, actions) in &stages[..count] {
                while computer.is_busy() {
                    computer.glance(0);
                }
                computer.act(at, actions);
                computer.glance(20);
                assert!(computer.is_busy(), "stage {count} should be unfinished");
            }
            computer.act(computer.at, &[stop]);
            assert_eq!(computer.program.wake(), None);
            assert_eq!(computer.program.hand_over().cells, corners.cells);
        }
    }
}

#[test]
fn a_plane_that_has_been_away_asks_before_it_replaces_its_file() {
    let mut computer = Computer::new(1 << 30);
    computer.program.accept(library::find("acorn").unwrap().document(), None).unwrap();
    ["Save", "OK", "Step"].into_iter().for_each(|label| computer.click(label));
    computer.glance(0);
    let away = computer.program.hand_over();
    computer.program.accept(library::find("glider").unwrap().document(), None).unwrap();
    ["Save", "OK", "Replace"].into_iter().for_each(|label| computer.click(label));
    computer.program.accept(away, None).unwrap();
    ["Close", "Save", "OK"].into_iter().for_each(|label| computer.click(label));
    assert!(computer.legend().control("Replace").is_some());
}

#[test]
fn a_file_from_the_command_line_asks_before_it_replaces_its_namesake_on_the_disc() {
    let desk = with_samples(&[("Plane", "Mine")]);
    desk.write("elsewhere/Mine", "x = 3, y = 1\n3o!");
    let script = format!(
        "expect text 'Mine 4:1'; {MENU}; move File; move Save; click; key enter
        expect text \"already a file called 'Mine'\""
    );
    desk.play(&format!("{WITH_DISC} elsewhere/Mine"), &script);
}

#[test]
fn with_no_plane_open_text_keeps_its_place_only_when_it_is_imported() {
    let desk = Desk::new();
    desk.write("macrolife/Far", "#Life 1.06\n500 500\n");
    let script = format!(
        "move Close; click; {}; expect bounds 0 0 0 0; move Close; click; move Discard; click
        move Far; press; move MacroLife; release; expect bounds 500 500 500 500",
        open("Far")
    );
    desk.play(WITH_DISC, &script);
}

#[test]
fn it_sleeps_when_idle_asks_for_a_keyboard_and_beeps_on_arrival() {
    for (beep, beeps) in [(true, 1), (false, 0)] {
        let mut computer = Computer::new(1 << 30);
        computer.glance(3000);
        computer.click("Stop at");
        assert!(computer.program.status().typing && computer.program.wake().is_none());
        computer.act(computer.at, &[Action::Key(Key::Char('1'))]);
        if !beep {
            computer.click("Beep");
        }
        computer.click("OK");
        computer.click("Run");
        computer.glance(100);
        let (status, reports) = (computer.program.status(), computer.program.take_reports());
        let heard = reports.iter().filter(|&&report| report == Report::Beep).count();
        assert_eq!((status.generation, heard, status.typing), (1, beeps, false));
        assert_eq!(computer.program.wake(), None);
    }
}

#[test]
fn a_plane_that_is_handed_over_is_taken_back_as_it_was() {
    let mut first = Computer::new(1 << 30);
    first.program.accept(library::find("acorn").unwrap().document(), Some("acorn")).unwrap();
    assert!(!first.program.status().unsaved);
    ["Grid", "Overview", "Scroll left", "Save", "OK", "Step"]
        .into_iter()
        .for_each(|label| first.click(label));
    first.glance(0);
    assert!(first.program.status().unsaved);

    let mut second = Computer::new(1 << 30);
    second.program.accept(first.program.hand_over(), None).unwrap();
    assert_eq!(second.program.hand_over(), first.program.hand_over());
    assert!(second.legend().strings().any(|text| text == "acorn * 4:1"));
}

#[test]
fn random_input_never_panics_or_changes_a_plane_that_is_handed_over() {
    let keys = [Key::Escape, Key::Enter, Key::Tab, Key::Backspace, Key::End];
    let keys: Vec<_> = keys.into_iter().chain("ahu7é-".chars().map(Key::Char)).collect();
    let buttons = [Button::Left, Button::Left, Button::Left, Button::Right, Button::Middle];
    for seed in 0..12 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut computer = Computer::new(2 << 20);
        let grid = Grid { width: seed as u32 % 3 * 7, height: seed as u32 % 4, ..Grid::FULL };
        computer.program.accept(Document { grid, ..Document::default() }, None).unwrap();
        for _ in 0..600 {
            let button = *buttons.choose(&mut random).unwrap();
            let modifiers =
                Modifiers::from_bits_truncate(random.random::<u8>() & random.random::<u8>());
            for action in [Action::Press(button), Action::Release(button)] {
                let anywhere = Point::new(random.random_range(0..640), random.random_range(0..480));
                let at = match random.random_range(0..3) {
                    0 => anywhere,
                    _ if action == Action::Release(button) => computer.at,
                    _ => computer
                        .legend()
                        .controls
                        .choose(&mut random)
                        .map_or(anywhere, |it| it.0.centre()),
                };
                computer.act(at, &[]);
                computer.send(action, modifiers, random.random());
                if random.random_ratio(1, 6) {
                    computer.send(
                        Action::Key(*keys.choose(&mut random).unwrap()),
                        modifiers,
                        false,
                    );
                }
                computer.glance(random.random_range(0..400));
            }
        }
        let plane = computer.program.hand_over();
        let mut other = Computer::new(4 << 20);
        other.program.accept(plane.clone(), None).unwrap();
        assert!(plane.kind.is_none() || other.program.hand_over() == plane, "seed {seed}");
    }
}
