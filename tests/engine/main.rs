//! The engine against a naive model of it, and against patterns whose fates are known.

mod universe;

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrolife::life::{
    Area, Block, Budget, Cell, Edges, Edit, Grid, Neighbours, OutOfMemory, Pattern, Plane, Rule,
    Transfer, Turn, World,
};

const MIB: usize = 1 << 20;
const BLOCK: &str = "OO OO";
const BLINKER: &str = "OOO";
const GLIDER: &str = ".O. ..O OOO";
const R_PENTOMINO: &str = ".OO OO. .O.";
const TORUS: Grid = Grid { edges: Edges::Wrap, ..Grid::FULL };

/// Rows of `.` and `O` between spaces, with the top left at (0,0).
fn picture(rows: &str) -> Pattern {
    let rows = rows.split(' ').zip(0..);
    rows.flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| Cell::new(x as i32, y)))
        .collect()
}

fn plane_of(grid: Grid, cells: &Pattern) -> Plane {
    let mut plane = Plane::new(grid, Rule::CONWAY, usize::MAX);
    plane.load(cells, 0).unwrap();
    plane
}

fn world_of(cells: &Pattern, memory_limit: usize) -> World {
    let mut world = World::new(Grid::FULL, Rule::CONWAY, memory_limit);
    world.load(cells, 0).unwrap();
    world
}

fn run(plane: &mut Plane, generations: u64) {
    assert_eq!(plane.advance(generations, Budget::UNLIMITED), Ok(generations));
}

fn square(side: i32) -> Area {
    Area::around(Cell::ORIGIN, side, side)
}

fn soup(area: Area, percent: u8, seed: u64) -> Pattern {
    let mut plane = plane_of(Grid::FULL, &Pattern::default());
    plane.apply(Edit::Random { area, percent, seed, merge: false }).unwrap();
    plane.cells()
}

fn spent() -> Budget {
    Budget::SPENT
}

/// Every instruction set that this processor has.
fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = [
        best.as_avx512().and(best.as_avx2()).map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [None];
    older.into_iter().flatten().chain([best]).collect()
}

/// What a plane should do, written as plainly as it can be.
struct Model {
    grid: Grid,
    rule: Rule,
    cells: BTreeSet<Cell>,
    touched_edge: bool,
}

impl Model {
    fn step(&mut self) {
        let area = self.grid.area();
        let mut seen: BTreeMap<Cell, Neighbours> =
            self.cells.iter().map(|&cell| (cell, Neighbours::empty())).collect();
        for &cell in &self.cells {
            self.touched_edge |= self.grid.edges == Edges::Dead && !area.inset(1).contains(cell);
            for (neighbour, (dx, dy)) in Neighbours::MOORE.iter().zip(Neighbours::MOORE.offsets()) {
                let seer = cell.offset(-dx, -dy);
                let wrapped = area.top_left().offset(
                    (seer.x - area.x).rem_euclid(area.width),
                    (seer.y - area.y).rem_euclid(area.height),
                );
                if wrapped == seer || self.grid.edges == Edges::Wrap {
                    *seen.entry(wrapped).or_insert(Neighbours::empty()) |= neighbour;
                }
            }
        }
        seen.retain(|cell, live| self.rule.next(self.cells.contains(cell), *live));
        self.cells = seen.into_keys().collect();
    }

    fn replace(&mut self, erased: &[Area], added: Vec<Cell>) {
        self.cells.retain(|&cell| !erased.iter().any(|area| area.contains(cell)));
        self.cells.extend(added.into_iter().filter(|&cell| self.grid.area().contains(cell)));
    }

    fn apply(&mut self, edit: &Edit) {
        match *edit {
            Edit::Clear(area) => self.replace(&[area], Vec::new()),
            Edit::Fill(area) => self.replace(&[], area.points().collect()),
            Edit::Add(ref cells) => self.replace(&[], cells.cells().collect()),
            Edit::Place(Block { area, ref cells }) => {
                self.replace(&[area], cells.cells().collect())
            }
            Edit::Move { from, block: Block { area, ref cells }, merge } => {
                self.replace(&[from, if merge { from } else { area }], cells.cells().collect())
            }
            Edit::Random { .. } => unreachable!("the model has no dice"),
        }
    }
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    Set(Cell, bool),
    Apply(Edit),
    SetRule(Rule),
    SetEdges(Edges),
}

fn rules() -> impl Strategy<Value = Rule> {
    let named = vec![Rule::CONWAY, Rule::HIGHLIFE, Rule::THREE_FOUR, Rule::FREDKIN];
    let masks = prop_oneof![Just(255), any::<u8>()].prop_map(Neighbours::from_bits_retain);
    let any_rule = (0..256_u16, 0..512_u16, masks)
        .prop_map(|(birth, survival, mask)| Rule::new(birth << 1, survival, mask).unwrap());
    let any_table = any::<[[u8; 32]; 2]>().prop_map(|table| {
        let next = |alive: bool, live: Neighbours| {
            let bit = table[usize::from(alive)][usize::from(live.bits() / 8)] >> (live.bits() % 8);
            bit & 1 != 0 && (alive || !live.is_empty())
        };
        Rule::from_fn(next).unwrap()
    });
    prop_oneof![Just(Rule::CONWAY), proptest::sample::select(named), any_rule, any_table]
}

fn edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)]
}

/// Sides that are tiny, that end near a seam between tiles, or neither.
fn grids() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![1..9_u32, 54..63_u32, 110..119_u32, 1..180_u32, Just(0)];
    (side(), side(), edges()).prop_map(|(width, height, edges)| Grid { width, height, edges })
}

/// Cells in or just outside a grid, and on a large one near a corner, where they can meet.
fn cells_of(grid: Grid) -> impl Strategy<Value = Cell> {
    let area = grid.area();
    let along = |start: i32, side: i32| {
        (-3..side.min(120), any::<bool>())
            .prop_map(move |(inwards, far)| start + if far { side - 1 - inwards } else { inwards })
    };
    (along(area.x, area.width), along(area.y, area.height)).prop_map(|(x, y)| Cell::new(x, y))
}

fn areas(centres: impl Strategy<Value = Cell>, side: i32) -> impl Strategy<Value = Area> {
    (centres, 0..side, 0..side).prop_map(|(at, width, height)| Area::around(at, width, height))
}

fn blocks(areas: impl Strategy<Value = Area>) -> impl Strategy<Value = Block> {
    (areas, any::<u64>()).prop_map(|(area, seed)| {
        let cells = soup(Area::new(0, 0, area.width, area.height), 40, seed);
        Block { area, cells: cells.shifted(area.top_left()) }
    })
}

fn actions(grid: Grid) -> impl Strategy<Value = Action> {
    let (cells, areas) = (|| cells_of(grid), |side| areas(cells_of(grid), side));
    let edits =
        prop_oneof![
            areas(90).prop_map(Edit::Clear),
            areas(12).prop_map(Edit::Fill),
            blocks(areas(24)).prop_map(|block| Edit::Add(block.cells)),
            blocks(areas(70)).prop_map(Edit::Place),
            (areas(90), blocks(areas(70)), any::<bool>())
                .prop_map(|(from, block, merge)| Edit::Move { from, block, merge }),
        ];
    prop_oneof![
        6 => prop_oneof![1..4_u64, Just(4), Just(16), 16..26_u64].prop_map(Action::Advance),
        2 => (cells(), any::<bool>()).prop_map(|(cell, alive)| Action::Set(cell, alive)),
        5 => edits.prop_map(Action::Apply),
        1 => prop_oneof![rules().prop_map(Action::SetRule), edges().prop_map(Action::SetEdges)],
    ]
}

fn trials() -> impl Strategy<Value = (Grid, Vec<Action>)> {
    grids().prop_flat_map(|grid| (Just(grid), proptest::collection::vec(actions(grid), 1..16)))
}

fn near_origin() -> impl Strategy<Value = Cell> {
    (-150..150, -150..150).prop_map(|(x, y)| Cell::new(x, y))
}

/// Gliders that mostly go one way, on grids with room for them to be clear of all else for a while.
fn glider_trials() -> impl Strategy<Value = (Grid, Vec<Action>)> {
    let side = || prop_oneof![Just(0), 280..400_u32, 336..342_u32];
    let grids = (side(), side(), edges());
    (grids, 0..4).prop_flat_map(|((width, height, edges), usual)| {
        let ways = prop_oneof![7 => Just(usual), 1 => 0..4];
        let gliders = (ways, near_origin()).prop_map(|(way, at)| {
            let (across, down) = (1 - way % 2 * 2, 1 - way / 2 * 2);
            let glider = picture(GLIDER);
            Vec::from_iter(glider.cells().map(|cell| at.offset(cell.x * across, cell.y * down)))
        });
        let fleets = proptest::collection::vec(gliders, 1..8)
            .prop_map(|fleet| Action::Apply(Edit::Add(fleet.into_iter().flatten().collect())))
            .boxed();
        let debris = blocks(areas(near_origin(), 6)).prop_map(|block| Edit::Add(block.cells));
        let changes = prop_oneof![
            2 => fleets.clone(),
            1 => debris.prop_map(Action::Apply),
            1 => areas(near_origin(), 90).prop_map(|area| Action::Apply(Edit::Clear(area))),
            1 => near_origin().prop_map(|cell| Action::Set(cell, true)),
        ];
        let runs = (4..60_u64).prop_map(|passes| Action::Advance(4 * passes));
        let rounds = proptest::collection::vec((runs, changes), 1..5);
        (fleets, rounds).prop_map(move |(fleet, rounds)| {
            let rest = rounds.into_iter().flat_map(|(run, change)| [run, change]);
            (Grid { width, height, edges }, [fleet].into_iter().chain(rest).collect())
        })
    })
}

/// Compares planes with the model after each action, on every instruction set.
fn follows_the_model(grid: Grid, rule: Rule, actions: Vec<Action>) -> Result<(), TestCaseError> {
    let mut model = Model { grid, rule, cells: BTreeSet::new(), touched_edge: false };
    let mut planes = Vec::new();
    for level in instruction_sets() {
        let mut plane = Plane::new(grid, rule, usize::MAX);
        plane.set_instruction_set(level);
        planes.push(plane);
    }
    for action in actions {
        match action {
            Action::Advance(generations) => (0..generations).for_each(|_| model.step()),
            Action::Set(cell, alive) => {
                model.replace(&[Area::at(cell, 1, 1)], Vec::from_iter(alive.then_some(cell)));
            }
            Action::Apply(ref edit) => model.apply(edit),
            Action::SetRule(rule) => model.rule = rule,
            Action::SetEdges(edges) => model.grid.edges = edges,
        }
        let expected: Pattern = model.cells.iter().copied().collect();
        for plane in &mut planes {
            match action {
                Action::Advance(generations) => run(plane, generations),
                Action::Set(cell, alive) => plane.set(cell, alive)?,
                Action::Apply(ref edit) => plane.apply(edit.clone())?,
                Action::SetRule(rule) => plane.set_rule(rule),
                Action::SetEdges(edges) => plane.set_edges(edges),
            }
            prop_assert_eq!(&plane.cells(), &expected);
            prop_assert_eq!(plane.population(), model.cells.len() as u64);
            prop_assert_eq!(plane.bounds(), expected.bounds());
            prop_assert_eq!(plane.touched_edge(), model.touched_edge);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn planes_match_the_model_on_every_instruction_set(
        (grid, actions) in trials(),
        rule in rules(),
    ) {
        follows_the_model(grid, rule, actions)?;
    }

    #[test]
    fn gliders_match_the_model_alone_in_fleets_and_in_collisions(
        (grid, actions) in glider_trials(),
        rule in proptest::sample::select(vec![Rule::CONWAY, Rule::HIGHLIFE]),
    ) {
        follows_the_model(grid, rule, actions)?;
    }

    #[test]
    fn small_edits_wake_settled_ash(
        seed in 0..4_u64,
        stride in prop_oneof![Just(1), Just(4)],
        pokes in proptest::collection::vec((near_origin(), 1..4_u64), 1..8),
    ) {
        let grid = Grid { width: 301, height: 283, edges: Edges::Wrap };
        let mut plane = plane_of(grid, &soup(square(300), 12, seed));
        run(&mut plane, 40);
        for (cell, passes) in pokes {
            plane.set(cell, !plane.get(cell))?;
            plane.apply(Edit::Clear(Area::at(Cell::new(cell.y, cell.x), 9, 9)))?;
            let mut wide_awake = plane_of(grid, &plane.cells());
            run(&mut plane, passes * stride);
            run(&mut wide_awake, passes * stride);
            prop_assert_eq!(plane.cells(), wide_awake.cells());
        }
    }

    #[test]
    fn a_dot_is_on_if_any_of_its_cells_lives(
        corner in near_origin(),
        aligned: bool,
        scale in prop_oneof![1..10, Just(16), Just(24), Just(32), Just(64), Just(1024), 10..200],
        (width, height) in (0..140, 0..40),
        percent in prop_oneof![Just(1), Just(30)],
    ) {
        let corner = if aligned { Cell::new(corner.x & -8, corner.y & -8) } else { corner };
        let cells = soup(square(130), percent, 5);
        let dots = cells.cells().map(|cell| cell - corner);
        let dots = dots.map(|at| (at.x.div_euclid(scale), at.y.div_euclid(scale)));
        let expected: BTreeSet<_> =
            dots.filter(|(x, y)| (0..width).contains(x) && (0..height).contains(y)).collect();
        let bitmap = plane_of(Grid::FULL, &cells).sample(corner, scale, width, height);
        prop_assert_eq!(&bitmap.ones().collect::<BTreeSet<_>>(), &expected);
        prop_assert!(expected.iter().all(|&(x, y)| bitmap.get(x, y)));
    }

    #[test]
    fn a_transfer_makes_the_same_block_band_by_band(
        block in blocks(areas(near_origin(), 700)),
        to in near_origin(),
    ) {
        let mut plane = Plane::new(Grid::FULL, Rule::CONWAY, usize::MAX);
        plane.apply(Edit::Fill(block.area.inset(-3))).unwrap();
        plane.apply(Edit::Place(block.clone())).unwrap();
        let finished = |mut transfer: Transfer| {
            while !transfer.step(&plane) {}
            transfer.made().clone()
        };
        prop_assert_eq!(&finished(Transfer::lifting(block.area)), &block);
        prop_assert_eq!(finished(Transfer::moving(&block, to)), block.moved_to(to));
        for turn in [Turn::Clockwise, Turn::FlipVertical] {
            prop_assert_eq!(finished(Transfer::turning(&block, turn)), block.turned(turn));
        }
    }

    #[test]
    fn turns_move_each_cell_where_they_should(block in blocks(areas(near_origin(), 150))) {
        let (corner, Area { width, height, .. }) = (block.area.top_left(), block.area);
        let flips = [Turn::FlipHorizontal, Turn::FlipVertical];
        for turn in [Turn::Clockwise, Turn::Anticlockwise].into_iter().chain(flips) {
            let expected = block.cells.cells().map(|cell| cell - corner).map(|at| match turn {
                Turn::Clockwise => corner.offset(height - 1 - at.y, at.x),
                Turn::Anticlockwise => corner.offset(at.y, width - 1 - at.x),
                Turn::FlipHorizontal => corner.offset(width - 1 - at.x, at.y),
                Turn::FlipVertical => corner.offset(at.x, height - 1 - at.y),
            });
            prop_assert_eq!(block.turned(turn).cells, expected.collect());
            prop_assert_eq!(&(0..4).fold(block.clone(), |block, _| block.turned(turn)), &block);
        }
    }

    #[test]
    fn patterns_keep_their_cells(
        runs in proptest::collection::vec((near_origin(), 1..200), 0..40),
        by in near_origin(),
        area in areas(near_origin(), 300),
    ) {
        let (mut pattern, mut expected) = (Pattern::default(), BTreeSet::new());
        for (start, length) in runs {
            pattern.set_run(start, length);
            expected.extend((0..length).map(|dx| (start.y, start.x + dx)));
        }
        let expected: Vec<_> = expected.into_iter().map(|(y, x)| Cell::new(x, y)).collect();
        prop_assert_eq!(&pattern.cells().collect::<Vec<_>>(), &expected);
        let runs = expected.chunk_by(|a, b| a.offset(1, 0) == *b);
        prop_assert!(pattern.runs().eq(runs.map(|run| (run[0], run.len() as i32))));
        prop_assert_eq!(pattern.shifted(by), expected.iter().map(|&cell| cell + by).collect());
        let inside: Pattern = expected.into_iter().filter(|&cell| area.contains(cell)).collect();
        prop_assert_eq!(&pattern.clipped(area), &inside);
        prop_assert_eq!(plane_of(Grid::FULL, &pattern).copy(area), inside);
    }
}

#[test]
fn methuselahs_end_as_recorded() {
    let acorn = ".O..... ...O... OO..OOO";
    let lidka = ".O O.O .O . . . . . . . ........O ......O.O .....OO.O . ....OOO";
    for (rows, generation, population) in
        [(R_PENTOMINO, 1103, 116), (acorn, 5206, 633), (lidka, 29_055, 1625)]
    {
        let mut plane = plane_of(Grid::FULL, &picture(rows));
        run(&mut plane, generation);
        assert_eq!(plane.population(), population);
        assert!(!plane.touched_edge());
    }
}

#[test]
fn gliders_cross_every_edge_and_corner_of_the_full_plane_only_with_wrap() {
    let side = Grid::MAX_SIDE as i32;
    let wrap = |at: i32| (at + side / 2).rem_euclid(side) - side / 2;
    let mut glider = Block::trimmed(picture(GLIDER)).unwrap();
    for (dx, dy) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
        let (x, y) = (dx * (side / 2 - 20), dy * (side / 2 - 20));
        for start in [Cell::new(x, 0), Cell::new(0, y), Cell::new(x, y)] {
            let cells = glider.moved_to(start).cells;
            let (mut torus, mut walled) = (plane_of(TORUS, &cells), plane_of(Grid::FULL, &cells));
            run(&mut torus, 400);
            run(&mut walled, 400);
            let flown = cells.cells().map(|at| at.offset(100 * dx, 100 * dy));
            assert_eq!(torus.cells(), flown.map(|at| Cell::new(wrap(at.x), wrap(at.y))).collect());
            assert!(walled.touched_edge() && !torus.touched_edge());
            assert!(walled.population() <= 4);
        }
        glider = glider.turned(Turn::Clockwise);
    }
}

#[test]
fn a_glider_goes_round_the_full_plane_and_leaves_no_trail() {
    let mut plane = Plane::new(TORUS, Rule::CONWAY, MIB);
    plane.load(&picture(GLIDER), 0).unwrap();
    run(&mut plane, 4 * u64::from(Grid::MAX_SIDE));
    assert_eq!(plane.cells(), picture(GLIDER));
    assert!(plane.memory() < MIB / 16);
}

#[test]
fn a_settled_plane_skips_ahead() {
    let mut cells = picture(BLINKER);
    cells.merge(&picture(BLOCK).shifted(Cell::new(100, 100)));
    let mut plane = plane_of(Grid::FULL, &cells);
    run(&mut plane, 1_000_000_000_000);
    assert_eq!(plane.cells(), cells);
    run(&mut plane, 1_000_000_000_001);
    assert!(plane.get(Cell::new(1, -1)));
    assert_eq!(plane.advance(u64::MAX, Budget::UNLIMITED), Ok(u64::MAX - 2_000_000_000_001));
}

#[test]
fn a_plane_that_repeats_with_any_short_period_skips_ahead() {
    let pentadecathlon = "..O....O.. OO.OOOO.OO ..O....O..";
    let small_torus = Grid { width: 23, height: 19, edges: Edges::Wrap };
    for (grid, rows, period) in
        [(Grid::FULL, pentadecathlon, 15), (small_torus, GLIDER, 4 * 23 * 19)]
    {
        let generations = 1_000_000_000_007;
        let (mut far, mut near) = (plane_of(grid, &picture(rows)), plane_of(grid, &picture(rows)));
        run(&mut far, generations);
        run(&mut near, generations % period);
        assert_eq!((far.cells(), far.generation()), (near.cells(), generations));
    }
}

#[test]
fn a_long_run_of_scattered_debris_matches_the_model() {
    let mut cells = soup(square(40), 40, 2);
    cells.merge(&picture(R_PENTOMINO).shifted(Cell::new(-70, 60)));
    for edges in [Edges::Dead, Edges::Wrap] {
        let (grid, rule) = (Grid { width: 290, height: 285, edges }, Rule::CONWAY);
        let mut model = Model { grid, rule, cells: cells.cells().collect(), touched_edge: false };
        let mut plane = plane_of(grid, &cells);
        (0..2000).for_each(|_| model.step());
        run(&mut plane, 2000);
        assert_eq!(plane.cells(), model.cells.into_iter().collect());
    }
}

#[test]
fn threads_change_nothing() {
    // Large enough to be given three.
    let grid = Grid { width: 3203, height: 3301, edges: Edges::Dead };
    let cells = soup(grid.area(), 35, 1);
    let outcomes = [1, 2, 3, 0].map(|threads| {
        let mut plane = plane_of(grid, &cells);
        plane.set_threads(threads);
        run(&mut plane, 18);
        (plane.cells(), plane.touched_edge())
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
}

/// Gliders enough for a pass to be made in several slices.
fn large_fleet() -> Pattern {
    let spots = Area::around(Cell::ORIGIN, 150, 150).points();
    let glider = picture(GLIDER);
    spots.flat_map(|at| glider.cells().map(move |cell| cell.offset(at.x * 59, at.y * 59))).collect()
}

#[test]
fn an_interrupted_generation_does_not_show_and_can_be_edited() {
    let fleet = large_fleet();
    for (asked, then) in [(1, 1), (16, 16), (16, 3)] {
        for (early, edited) in [(false, false), (false, true), (true, true)] {
            let (mut plane, mut steady) = (plane_of(TORUS, &fleet), plane_of(TORUS, &fleet));
            let mut scout = plane.clone();
            let calls = (1..).find(|_| scout.advance(asked, spent()) != Ok(0)).unwrap();
            assert!(calls > 2);
            for _ in 0..if early { 1 } else { calls - 1 } {
                assert_eq!(plane.advance(asked, spent()), Ok(0));
            }
            assert!(plane.cells() == fleet);
            if edited {
                let corner = fleet.cells().next().unwrap();
                plane.set(corner, false).unwrap();
                steady.set(corner, false).unwrap();
            }
            while plane.generation() < then {
                plane.advance(then - plane.generation(), spent()).unwrap();
            }
            run(&mut steady, then);
            assert!(plane.cells() == steady.cells());
        }
    }
}

#[test]
fn an_edit_in_the_middle_of_a_later_pass_stops_nothing_else() {
    for stride in [1, 4] {
        let mut plane = plane_of(TORUS, &large_fleet());
        run(&mut plane, 4 * stride);
        let mut steady = plane.clone();
        assert_eq!(plane.advance(stride, spent()), Ok(0));
        for plane in [&mut plane, &mut steady] {
            plane.set(Cell::new(30, 30), true).unwrap();
            run(plane, 3 * stride);
        }
        assert!(plane.cells() == steady.cells());
    }
}

#[test]
fn the_mean_is_the_centre_of_mass() {
    let cells = [(-1000, 7), (-998, 7), (300, -500), (2, 2)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(plane_of(TORUS, &Pattern::from_iter(cells)).mean(), Some(Cell::new(-424, -121)));
    assert_eq!(plane_of(TORUS, &Pattern::default()).mean(), None);
}

#[test]
fn random_fills_have_their_density_and_depend_on_the_seed_alone() {
    for percent in [0, 1, 35, 50, 99, 100] {
        let population = soup(square(1000), percent, 7).population();
        assert!(population.abs_diff(u64::from(percent) * 10_000) < 2000);
    }
    assert_ne!(soup(square(20), 50, 1), soup(square(20), 50, 2));
    assert_eq!(soup(Area::new(0, 0, 8, 2), 50, 1), picture("O..OO.OO .O..OO.O"));
}

#[test]
fn a_random_fill_replaces_or_merges() {
    for (merge, expected) in [(true, 100), (false, 36 + soup(square(8), 50, 3).population())] {
        let mut plane = plane_of(Grid::FULL, &square(10).points().collect());
        plane.apply(Edit::Random { area: square(8), percent: 50, seed: 3, merge }).unwrap();
        assert_eq!(plane.population(), expected);
    }
}

#[test]
fn a_plane_takes_under_three_and_a_half_bits_a_cell_and_gives_them_back() {
    let mut plane = plane_of(Grid::FULL, &soup(square(2048), 50, 1));
    run(&mut plane, 16);
    assert!(plane.memory() * 8 < 2048 * 2048 * 7 / 2);
    plane.apply(Edit::Clear(Grid::FULL.area())).unwrap();
    assert_eq!(plane.memory(), 0);
}

#[test]
fn edits_past_the_memory_limit_change_nothing() {
    let (small, large) = (soup(square(1500), 50, 1), soup(square(2000), 50, 2));
    let mut world = world_of(&Pattern::default(), MIB);
    world.apply(Edit::Add(small.clone())).unwrap();
    let (revision, memory) = (world.revision(), world.memory());
    for edit in [
        Edit::Fill(Grid::FULL.area()),
        Edit::Fill(square(1500).offset(5000, 0)),
        Edit::Add(large.clone()),
    ] {
        assert_eq!(world.apply(edit), Err(OutOfMemory));
    }
    assert_eq!(world.load(&large, 0), Err(OutOfMemory));
    assert!(world.plane().cells() == small);
    assert_eq!((world.revision(), world.memory()), (revision, memory));
}

#[test]
fn a_load_needs_room_for_the_pattern_beside_the_plane() {
    let cells = soup(square(1500), 50, 1);
    let both = plane_of(Grid::FULL, &cells).memory() + cells.memory();
    let load = |limit| Plane::new(Grid::FULL, Rule::CONWAY, limit).load(&cells, 0);
    assert_eq!((load(both - both / 20), load(both + both / 20)), (Err(OutOfMemory), Ok(())));
}

#[test]
fn a_run_past_the_memory_limit_keeps_its_last_whole_generation() {
    let (cells, limit) = (soup(square(200), 50, 1), MIB / 4);
    let mut world = world_of(&cells, limit);
    world.set_rule(Rule::FREDKIN);
    assert_eq!(world.advance(100_000, Budget::UNLIMITED), Err(OutOfMemory));
    assert!(world.memory() <= limit && world.plane().generation() > 100);

    let mut roomy = plane_of(Grid::FULL, &cells);
    roomy.set_rule(Rule::FREDKIN);
    run(&mut roomy, world.plane().generation());
    assert!(world.plane().cells() == roomy.cells());
    world.reset().unwrap();
    assert!(world.plane().cells() == cells);
}

#[test]
fn a_long_edit_shows_only_when_finished_and_can_be_cancelled() {
    let mut world = world_of(&soup(square(1500), 50, 1), usize::MAX);
    world.advance(16, Budget::UNLIMITED).unwrap();
    let mut untouched = world.plane().clone();
    let block = Block { area: square(1400), cells: untouched.copy(square(1400)) };
    let edit =
        Edit::Move { from: block.area, block: block.moved_to(Cell::new(3, 5)), merge: false };

    world.begin(edit.clone()).unwrap();
    assert_eq!(world.resume(spent()), Ok(false));
    assert!(world.is_editing() && world.plane().cells() == untouched.cells());
    world.cancel();
    world.advance(16, Budget::UNLIMITED).unwrap();
    run(&mut untouched, 16);
    assert!(world.plane().cells() == untouched.cells());

    let revision = world.revision();
    world.begin(edit.clone()).unwrap();
    while !world.resume(spent()).unwrap() {}
    untouched.apply(edit).unwrap();
    assert!(!world.is_editing() && world.plane().cells() == untouched.cells());
    assert_ne!(world.revision(), revision);
}

#[test]
fn a_large_start_point_is_taken_in_slices_and_sees_edits_between_them() {
    let mut world = world_of(&soup(square(2000), 50, 1), usize::MAX);
    assert_eq!((world.advance(1, spent()), world.start()), (Ok(0), None));
    world.apply(Edit::Clear(square(1990))).unwrap();
    let cells = world.plane().cells();
    while world.advance(1, spent()) == Ok(0) {}
    assert!(world.start() == Some(&cells));
}

#[test]
fn stepping_back_retraces_runs_edits_and_changes_of_rule() {
    let mut world = world_of(&soup(square(120), 35, 1), 256 * MIB);
    world.advance(5000, Budget::UNLIMITED).unwrap();
    let mut past = Vec::new();
    for step in 0..150 {
        match step {
            20..125 => world.apply(Edit::Fill(Area::new(step, 0, 3, 2))).unwrap(),
            130 => world.set_rule(Rule::HIGHLIFE),
            _ => {}
        }
        past.push(world.plane().cells());
        world.advance(1, Budget::UNLIMITED).unwrap();
    }
    while let Some(cells) = past.pop() {
        assert!(world.step_back());
        assert_eq!(world.plane().generation(), 5000 + past.len() as u64);
        assert!(world.plane().cells() == cells);
    }
    assert_eq!(world.plane().rule(), Rule::HIGHLIFE);
}

#[test]
fn history_ends_at_a_load_and_gives_way_to_cells() {
    let mut world = world_of(&soup(square(200), 35, 1), MIB);
    assert!(!world.step_back());
    for step in 0..100 {
        world.set(Cell::new(step, 150), true).unwrap();
        world.advance(1, Budget::UNLIMITED).unwrap();
    }
    assert!(world.can_step_back());
    world.apply(Edit::Fill(square(1600))).unwrap();
    assert!(world.memory() <= MIB);
    world.load(&picture(GLIDER), 9).unwrap();
    assert!(!world.step_back());
}

#[test]
fn reset_goes_back_to_the_cells_that_left_generation_zero() {
    let mut world = world_of(&picture(BLOCK), MIB);
    world.advance(1, Budget::UNLIMITED).unwrap();
    assert!(world.step_back());
    world.apply(Edit::Place(Block::trimmed(picture(R_PENTOMINO)).unwrap())).unwrap();
    world.advance(500, Budget::UNLIMITED).unwrap();
    world.set(Cell::new(900, 900), true).unwrap();
    world.reset().unwrap();
    assert_eq!((world.plane().cells(), world.plane().generation()), (picture(R_PENTOMINO), 0));

    world.advance(50, Budget::UNLIMITED).unwrap();
    let later = world.plane().cells();
    world.new_start();
    world.advance(50, Budget::UNLIMITED).unwrap();
    assert_eq!((world.start(), world.plane().generation()), (Some(&later), 50));

    world.keep_start(false);
    assert_eq!(world.start(), None);
    world.clear();
    assert_eq!((world.plane().population(), world.plane().generation()), (0, 0));
}

#[test]
fn a_world_leaps_to_the_cells_that_it_would_step_to() {
    let grid = Grid { width: 3000, height: 2000, edges: Edges::Dead };
    // With less memory the leap is given up, or never begun.
    for memory_limit in [256 * MIB, MIB, MIB / 4] {
        let cells = soup(square(150), 35, 4);
        let mut plane = plane_of(grid, &cells);
        let mut world = World::new(grid, Rule::CONWAY, memory_limit);
        world.load(&cells, 0).unwrap();
        for last in [3001, 20_000] {
            while let left @ 1.. = last - world.plane().generation() {
                world.leap(left, spent()).unwrap();
                assert!(world.memory() <= memory_limit);
            }
            let left = last - plane.generation();
            run(&mut plane, left);
            assert!(world.plane().cells() == plane.cells());
            assert_eq!(world.plane().touched_edge(), last > 3001);
        }
        assert!(world.start() == Some(&cells));
    }
}

#[test]
fn a_leap_sees_edits_and_can_be_stepped_back_from() {
    let mut world = world_of(&soup(square(300), 35, 1), 256 * MIB);
    world.leap(1 << 40, spent()).unwrap();
    world.apply(Edit::Place(Block { area: square(2000), cells: picture(BLINKER) })).unwrap();
    let left = (1 << 40) + 1;
    assert_eq!(world.leap(left, Budget::UNLIMITED), Ok(left));
    assert!(world.step_back());
    assert_eq!(world.plane().cells(), picture(BLINKER));
}
