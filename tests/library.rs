//! Proves what the library says of each pattern, by running it.

use std::collections::HashSet;
use std::fs;

use retrolife::format::library::{self, Claim, Group, Lifeform};
use retrolife::life::{Area, Block, Budget, Cell, Edit, Grid, Pattern, Plane, Rule, Turn};

/// Long enough for the slowest puffer's exhaust to repeat, and for its start to be far behind.
const WARM_UP: u64 = 12_000;
/// How far round a gun or puffer its output is compared.
const SURROUNDINGS: i32 = 300;

fn plane_with(cells: &Pattern, rule: Rule) -> Plane {
    let mut plane = Plane::new(Grid::FULL, rule, usize::MAX);
    plane.load(cells, 0).unwrap();
    plane
}

fn plane_of(lifeform: &Lifeform) -> Plane {
    plane_with(&lifeform.document().cells, lifeform.rule)
}

fn run_to(plane: &mut Plane, generation: u64) -> &Plane {
    plane.advance(generation - plane.generation(), Budget::UNLIMITED).unwrap();
    plane
}

fn named(name: &str) -> &'static Lifeform {
    library::find(name).unwrap()
}

/// How soon the plane has its present shape again, and how far that has moved.
fn recurrence(plane: &mut Plane, limit: u64) -> Option<(u64, (i32, i32))> {
    let shape_of = |plane: &Plane| plane.cells().centred_on(Cell::ORIGIN);
    let (start, shape, corner) = (plane.generation(), shape_of(plane), plane.bounds()?);
    let period = (1..=limit).find(|age| shape_of(run_to(plane, start + age)) == shape)?;
    let now = plane.bounds()?;
    Some((period, (now.x - corner.x, now.y - corner.y)))
}

/// The period of all that lies near a pattern that moves by `shift` in `period`, if it also grows.
fn growing_period(plane: &mut Plane, period: u64, shift: (i32, i32)) -> Option<u64> {
    let home = plane.bounds()?;
    let mut view = |generation: u64| {
        let moved = |by: i32| (i64::from(by) * generation as i64 / period as i64) as i32;
        let moved = Cell::new(moved(shift.0), moved(shift.1));
        let near = run_to(plane, generation).copy(home.inset(-SURROUNDINGS).shifted(moved));
        (near.shifted(Cell::ORIGIN - moved), plane.population())
    };
    let start = if shift == (0, 0) { 2000 } else { WARM_UP }.next_multiple_of(period);
    let (near, population) = view(start);
    (1..=period).filter(|&age| period.is_multiple_of(age)).find(|age| {
        let later = view(start + age);
        !near.clipped(home).is_empty() && later.0 == near && later.1 > population
    })
}

/// Whether the numbers of live and of changing cells repeat every two generations from `lifespan`,
/// and no sooner, as they do when only still lifes, blinkers and gliders are left.
fn settles_at(plane: &mut Plane, lifespan: u64) -> bool {
    let counts = |generation| {
        let mut cells = run_to(plane, generation).cells();
        let population = cells.population();
        cells.merge(&run_to(plane, generation + 1).cells());
        (population, cells.population())
    };
    let counts: Vec<_> = (lifespan - 1..lifespan + 500).map(counts).collect();
    counts.windows(3).rposition(|three| three[0] != three[2]) == Some(0)
}

/// How many separate copies of `shape` the cells are, if they are nothing else.
fn copies_of(shape: &Pattern, mut cells: Pattern) -> Option<u64> {
    let (first, count) = (shape.cells().next()?, cells.population() / shape.population());
    for _ in 0..count {
        let copy = shape.shifted(cells.cells().next()? - first);
        for cell in copy.cells() {
            cells.get(cell).then(|| cells.set(cell, false))?;
        }
    }
    cells.is_empty().then_some(count)
}

/// Whether the glider at the pattern's top left leaves at a right angle, and the rest carries on.
fn turns_its_glider(plane: &mut Plane, period: u64) -> Option<bool> {
    let motion = |cells, limit| recurrence(&mut plane_with(&cells, Rule::CONWAY), limit);
    let home = plane.bounds()?;
    let (_, arriving) = motion(plane.copy(Area::at(home.top_left(), 3, 3)), 4)?;
    let mirror = run_to(plane, 10 * period).copy(home.inset(-5));
    plane.apply(Edit::Clear(home.inset(-5))).ok()?;
    let (_, leaving) = motion(plane.cells(), 4)?;
    let square = leaving != (0, 0) && arriving.0 * leaving.0 + arriving.1 * leaving.1 == 0;
    Some(square && motion(mirror, period)? == (period, (0, 0)))
}

fn claim_holds(lifeform: &Lifeform) -> bool {
    let plane = &mut plane_of(lifeform);
    match lifeform.claim {
        Claim::StillLife => recurrence(plane, 1) == Some((1, (0, 0))),
        Claim::Oscillator { period } => recurrence(plane, period) == Some((period, (0, 0))),
        Claim::Spaceship { period, shift } => recurrence(plane, period) == Some((period, shift)),
        Claim::Gun { period } => growing_period(plane, period, (0, 0)) == Some(period),
        Claim::Puffer { period, shift } => growing_period(plane, period, shift) == Some(period),
        Claim::Mirror { period } => turns_its_glider(plane, period) == Some(true),
        Claim::Methuselah { lifespan } => settles_at(plane, lifespan),
        Claim::Vanishes { lifespan } => {
            [lifespan - 1, lifespan].map(|age| run_to(plane, age).population() > 0) == [true, false]
        }
        Claim::Quadratic => {
            // Twice the time adds twice the cells to a gun, and four times to a breeder.
            let [a, b, c] = [1024, 2048, 4096].map(|age| run_to(plane, age).population() as f64);
            (3.0..4.5).contains(&((c - b) / (b - a)))
        }
        Claim::Replicator { period } => {
            copies_of(&plane.cells(), run_to(plane, period).cells()).is_some_and(|count| count > 1)
        }
    }
}

#[test]
fn every_claim_holds() {
    let unproved = library::all().iter().filter(|lifeform| !claim_holds(lifeform));
    assert_eq!(unproved.map(|lifeform| lifeform.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_false_claim_fails() {
    for (name, claim) in [
        ("blinker", Claim::StillLife),
        ("blinker", Claim::Oscillator { period: 4 }),
        ("glider", Claim::Spaceship { period: 4, shift: (1, -1) }),
        ("glider", Claim::Puffer { period: 4, shift: (1, 1) }),
        ("glider", Claim::Mirror { period: 30 }),
        ("glider-gun", Claim::Gun { period: 60 }),
        ("glider-gun", Claim::Quadratic),
        ("queen-bee-shuttle", Claim::Gun { period: 30 }),
        ("r-pentomino", Claim::Methuselah { lifespan: 1102 }),
        ("r-pentomino", Claim::Replicator { period: 12 }),
    ] {
        assert!(!claim_holds(&Lifeform { claim, ..named(name).clone() }), "{name} is no {claim}");
    }
}

#[test]
fn the_figures_in_descriptions_are_right() {
    assert_eq!(run_to(&mut plane_of(named("acorn")), 5206).population(), 633);
    let letter = &mut plane_of(named("fredkin-letter"));
    let shape = letter.cells();
    let copies = [8, 24].map(|age| copies_of(&shape, run_to(letter, age).cells()));
    assert_eq!(copies, [Some(4), Some(16)]);
}

#[test]
fn two_glider_mirrors_turn_the_guns_stream() {
    let block = |name| Block::trimmed(named(name).document().cells).unwrap();
    let mut plane = Plane::new(Grid::FULL, Rule::CONWAY, usize::MAX);
    let mut add_at = |generation, block: Block, x, y| {
        let before = run_to(&mut plane, generation).population();
        plane.apply(Edit::Add(block.moved_to(Cell::new(x, y)).cells)).unwrap();
        (before, plane.population())
    };
    assert_eq!(add_at(0, block("glider-gun"), 0, 0), (0, 36));
    assert_eq!(add_at(61, block("glider-mirror"), 30, 17), (49, 85));
    assert_eq!(add_at(106, block("glider-mirror").turned(Turn::Anticlockwise), 43, -7), (92, 128));
    assert_eq!(run_to(&mut plane, 1000).population(), 267);
}

#[test]
fn every_file_is_listed_and_each_group_fits_a_menu() {
    for group in Group::ALL {
        let folder = format!("patterns/{}", group.name().to_lowercase());
        let listed = library::all().iter().filter(|lifeform| lifeform.group == group).count();
        assert_eq!(listed, fs::read_dir(folder).unwrap().count(), "{group:?}");
        assert!(listed <= 30, "{group:?}");
    }
    assert!(library::all().len() >= 80);
}

#[test]
fn every_entry_agrees_with_its_file_and_fits_the_screen() {
    let mut names = HashSet::new();
    for lifeform @ Lifeform { name, title, description, .. } in library::all() {
        let document = lifeform.document();
        let bounds = document.cells.bounds().unwrap();
        assert_eq!(bounds, Area::around(Cell::ORIGIN, lifeform.width, lifeform.height), "{name}");
        assert_eq!((document.title.as_str(), document.rule), (*title, lifeform.rule));
        assert!(title.chars().count() <= 22 && description.chars().count() <= 110, "{name}");
        assert!(title.chars().chain(description.chars()).all(|c| c <= 'ÿ'), "{name}");
        assert!(names.insert(name), "{name} is there twice");
        assert_eq!([library::find(name), library::find(title)], [Some(lifeform); 2]);
    }
}

#[test]
fn credits_are_split_into_finder_and_year() {
    let credit = |name| (named(name).finder, named(name).year);
    assert_eq!(credit("glider-gun"), (Some("Bill Gosper"), Some(1970)));
    assert_eq!(credit("acorn"), (Some("Charles Corderman"), None));
    assert_eq!(credit("block"), (None, None));
}
