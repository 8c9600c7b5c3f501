//! The endless plane: hashing, stepping and every way of passing between them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrolife::format::{Document, library};
use retrolife::life::{
    Budget, Cell, Edges, Engine, Extent, Grid, Halt, OutOfMemory, Pattern, Place, Plane, Rule,
    Tree, Universe,
};

use super::{
    BLINKER, GLIDER, MIB, Model, R_PENTOMINO, edges, instruction_sets, picture, rules, run, soup,
    square,
};

const ACORN: &str = ".O..... ...O... OO..OOO";
const SHIP: &str = "O..O. ....O O...O .OOOO";
const PENTADECATHLON: &str = "..O....O.. OO.OOOO.OO ..O....O..";
const ENGINES: [Option<Engine>; 3] = [None, Some(Engine::Hashed), Some(Engine::Tiled)];

fn tree_at(place: Place, cells: &Pattern) -> Tree {
    let mut tree = Tree::default();
    tree.set_cells([(place, cells)]);
    tree
}

fn universe_of(cells: &Pattern, grid: Grid) -> Universe {
    Universe::new(cells.clone().into(), Rule::CONWAY, grid, 256 * MIB)
}

fn finish(universe: &mut Universe, generations: u64) {
    assert_eq!(universe.advance(generations, Budget::UNLIMITED), Ok(generations));
}

fn cells_of(universe: &Universe, origin: Place) -> Pattern {
    universe.clone().into_tree().to_pattern(origin)
}

/// Some generations, the engine to force, and whether to collect at every pause.
fn legs(longest: u64) -> impl Strategy<Value = Vec<(u64, Option<Engine>, bool)>> {
    let engine = proptest::sample::select(ENGINES.to_vec());
    proptest::collection::vec((1..longest, engine, any::<bool>()), 1..4)
}

/// Runs a leg in the smallest slices.
fn travel(universe: &mut Universe, (generations, engine, collects): (u64, Option<Engine>, bool)) {
    let end = universe.elapsed() + generations;
    universe.force(engine);
    while universe.elapsed() < end {
        universe.advance(end - universe.elapsed(), Budget::SPENT).unwrap();
        if collects {
            universe.collect();
        }
    }
}

/// The endless plane at any place on it, or a tube or grid that the cells may reach the edges of.
fn settings() -> impl Strategy<Value = (Grid, Place)> {
    let far = || prop_oneof![-200..200_i64, -(1_i64 << 61)..1 << 61];
    let side = || prop_oneof![Just(0), 24..130_u32];
    let grid = (side(), 24..130_u32, edges(), any::<bool>()).prop_map(|(a, b, edges, turned)| {
        let (width, height) = if turned { (b, a) } else { (a, b) };
        Grid { width, height, edges }
    });
    prop_oneof![2 => (Just(Grid::FULL), (far(), far())), 1 => (grid, Just((0, 0)))]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_mixture_of_engines_matches_the_model(
        (grid, place) in settings(),
        rule in rules(),
        seed: u64,
        legs in legs(36),
        level in proptest::sample::select(instruction_sets()),
    ) {
        let cells = soup(square(24), 35, seed);
        let mut model = Model { grid, rule, cells: cells.cells().collect(), touched_edge: false };
        let mut universe = Universe::new(tree_at(place, &cells), rule, grid, MIB);
        universe.set_instruction_set(level);
        for leg in legs {
            travel(&mut universe, leg);
            (0..leg.0).for_each(|_| model.step());
            let expected: Pattern = model.cells.iter().copied().collect();
            prop_assert_eq!(&cells_of(&universe, place), &expected);
            prop_assert_eq!(universe.population(), model.cells.len() as u128);
            let bounds = expected.bounds().map(|area| Extent::from(area).shifted(place));
            prop_assert_eq!(universe.bounds(), bounds);
            prop_assert_eq!(universe.touched_edge(), model.touched_edge);
        }
    }

    #[test]
    fn longer_runs_in_little_memory_match_the_plane(
        rule in rules(),
        seed: u64,
        legs in legs(200),
        side in prop_oneof![Just(0), 300..900_u32],
        edges in edges(),
    ) {
        let grid = if side == 0 { Grid::FULL } else { Grid { width: side, height: 701, edges } };
        let cells = soup(square(150), 35, seed);
        let mut plane = Plane::new(grid, rule, usize::MAX);
        plane.load(&cells, 0)?;
        let mut universe = Universe::new(cells.into(), rule, grid, 3 * MIB);
        for (generations, engine, _) in legs {
            travel(&mut universe, (generations, engine, false));
            run(&mut plane, generations);
            prop_assert!(cells_of(&universe, (0, 0)) == plane.cells());
            prop_assert_eq!(universe.touched_edge(), plane.touched_edge());
        }
    }

    #[test]
    fn a_tree_keeps_its_cells(
        (_, place) in settings(),
        (side, percent, seed) in (0..200, 0..=100_u8, any::<u64>()),
    ) {
        let cells = soup(square(side), percent, seed);
        let tree = tree_at(place, &cells);
        prop_assert_eq!(&tree.to_pattern(place), &cells);
        let mut runs = Vec::new();
        tree.for_each_run(|(x, y), length| {
            runs.push((Cell::new((x - place.0) as i32, (y - place.1) as i32), length as i32));
            Ok::<_, TestCaseError>(())
        })?;
        prop_assert!(cells.runs().eq(runs));
    }
}

#[test]
fn forcing_an_engine_moves_the_cells_to_it() {
    let mut universe = universe_of(&picture(R_PENTOMINO), Grid::FULL);
    for engine in [Engine::Tiled, Engine::Hashed, Engine::Tiled] {
        universe.force(Some(engine));
        finish(&mut universe, 41);
        assert_eq!(universe.engine(), engine);
    }
}

#[test]
fn chaos_is_stepped_and_order_is_hashed() {
    let mut universe = universe_of(&soup(square(700), 50, 1), Grid::FULL);
    finish(&mut universe, 500);
    assert_eq!(universe.engine(), Engine::Tiled);
    finish(&mut universe, 1 << 40);
    assert_eq!(universe.engine(), Engine::Hashed);
}

/// Work is counted, so this is the same on every machine. `benches/choice.rs` has the real times.
#[test]
fn the_choice_does_little_more_work_than_the_better_engine() {
    let work = |document: &Document, engine, generations, most| {
        let cells = document.cells.clone().into();
        let mut universe = Universe::new(cells, document.rule, document.grid, 256 * MIB);
        universe.set_threads(1);
        universe.force(engine);
        while universe.elapsed() < generations && universe.work() < most {
            universe.advance(generations - universe.elapsed(), Budget::SPENT).unwrap();
        }
        universe.work()
    };
    for (name, document) in library::all().iter().map(|it| (it.name, it.document())) {
        for generations in [2000, 30_000] {
            let hashed = work(&document, Some(Engine::Hashed), generations, u64::MAX);
            let better = work(&document, Some(Engine::Tiled), generations, hashed).min(hashed);
            let allowed = (better * 8 / 5).max(better + 3_000_000);
            assert!(work(&document, None, generations, allowed) < allowed, "{name} {generations}");
        }
    }
}

#[test]
fn collections_keep_a_long_run_within_its_limit_and_change_nothing() {
    let (cells, generations, limit) = (soup(square(256), 40, 3), 1_000_000_007, MIB);
    let mut roomy = universe_of(&cells, Grid::FULL);
    finish(&mut roomy, generations);
    let mut tight = Universe::new(cells.into(), Rule::CONWAY, Grid::FULL, limit);
    tight.force(Some(Engine::Hashed));
    while tight.elapsed() < generations {
        tight.advance(generations - tight.elapsed(), Budget::SPENT).unwrap();
        assert!(tight.memory() <= limit);
    }
    assert!(tight.collections() > 2 && roomy.collections() == 0);
    let centre = roomy.bounds().unwrap().centre();
    assert!(cells_of(&tight, centre) == cells_of(&roomy, centre));
}

#[test]
fn a_leap_that_fills_the_memory_again_and_again_says_so() {
    let cells = soup(square(256), 40, 3);
    let is_ever_short = |limit| {
        let mut universe = Universe::new(cells.clone().into(), Rule::CONWAY, Grid::FULL, limit);
        universe.force(Some(Engine::Hashed));
        while universe.elapsed() < 1 << 20 && !universe.is_short_of_memory() {
            universe.advance((1 << 20) - universe.elapsed(), Budget::SPENT).unwrap();
        }
        universe.is_short_of_memory()
    };
    assert!(is_ever_short(MIB / 6) && !is_ever_short(MIB / 2));
}

#[test]
fn a_leap_that_is_given_up_spoils_nothing() {
    let cells = soup(square(400), 40, 1);
    let (mut fickle, mut steady) =
        (universe_of(&cells, Grid::FULL), universe_of(&cells, Grid::FULL));
    fickle.force(Some(Engine::Hashed));
    for _ in 0..5 {
        // Each call does one slice, so this stops in the middle of a leap.
        while fickle.progress() == fickle.elapsed() {
            fickle.advance(1 << 20, Budget::SPENT).unwrap();
        }
        finish(&mut fickle, 3);
    }
    finish(&mut fickle, 1000);
    finish(&mut steady, fickle.elapsed());
    assert!(cells_of(&fickle, (0, 0)) == cells_of(&steady, (0, 0)));
}

#[test]
fn an_acorn_keeps_its_gliders() {
    for generations in [1_000_000, u64::MAX / 2] {
        let mut universe = universe_of(&picture(ACORN), Grid::FULL);
        finish(&mut universe, generations);
        assert_eq!(universe.population(), 633);
    }
}

#[test]
fn a_ship_flies_to_the_end_of_the_plane_and_no_further() {
    let mut universe = universe_of(&picture(SHIP), Grid::FULL);
    finish(&mut universe, (1 << 63) - 12);
    assert_eq!(cells_of(&universe, ((1 << 62) - 6, 0)), picture(SHIP));
    assert_eq!(universe.advance(100, Budget::UNLIMITED), Err(Halt::TooFar));
    assert!(universe.bounds().unwrap().is_within(Tree::PLANE));
}

#[test]
fn a_tube_is_endless_along_its_length() {
    for edges in [Edges::Wrap, Edges::Dead] {
        let tube = Grid { width: 0, height: 20, edges };
        let mut universe = universe_of(&picture(SHIP), tube);
        finish(&mut universe, 200_000);
        assert_eq!(cells_of(&universe, (100_000, 0)), picture(SHIP));

        let (ship, mut far_apart) = (picture(SHIP), Tree::default());
        far_apart.set_cells([((0, 0), &ship), ((1 << 31, 0), &ship)]);
        let mut universe = Universe::new(far_apart, Rule::CONWAY, tube, MIB);
        assert_eq!(universe.advance(100, Budget::UNLIMITED), Err(Halt::TooLong));
    }
}

#[test]
fn a_bounded_grid_skips_the_periods_of_what_it_holds() {
    let generations = 1_000_000_000_007;
    let plane = Grid::FULL.bounded();
    // The glider is hashed to the edge, where it becomes a block, and the rest is then stepped.
    let mut both = picture(PENTADECATHLON).shifted(Cell::new(-50, 50));
    both.merge(&picture(GLIDER));
    let mut near = super::plane_of(Grid::FULL, &picture(PENTADECATHLON));
    run(&mut near, generations % 15);
    for (cells, block, touches) in [(picture(PENTADECATHLON), 0, false), (both, 4, true)] {
        let population = u128::from(near.population() + block);
        let mut universe = universe_of(&cells, plane);
        finish(&mut universe, generations);
        assert_eq!((universe.population(), universe.touched_edge()), (population, touches));
    }
}

#[test]
fn a_run_that_outgrows_both_engines_keeps_a_whole_generation() {
    let (cells, rule) = (soup(square(30), 40, 1), "B2/S".parse().unwrap());
    let mut universe = Universe::new(cells.clone().into(), rule, Grid::FULL, MIB / 2);
    assert_eq!(universe.advance(100_000, Budget::UNLIMITED), Err(OutOfMemory.into()));
    let mut plane = Plane::new(Grid::FULL, rule, usize::MAX);
    plane.load(&cells, 0).unwrap();
    run(&mut plane, universe.elapsed());
    assert!(universe.elapsed() > 300 && cells_of(&universe, (0, 0)) == plane.cells());
}

#[test]
fn nothing_and_a_blinker_take_no_time() {
    for (rows, population) in [("", 0), (BLINKER, 3)] {
        for engine in ENGINES {
            let mut universe = universe_of(&picture(rows), Grid::FULL);
            universe.force(engine);
            finish(&mut universe, u64::MAX);
            assert_eq!(universe.population(), population);
        }
    }
}
