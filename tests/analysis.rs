//! What `identify` finds, against the library's claims, published censuses and the plain engine.

use rand::{RngExt, SeedableRng};
use retrolife::format::library::{self, Claim};
use retrolife::format::{self, Document, Identity};
use retrolife::life::analysis::{self, Fate, Study, Subject};
use retrolife::life::{Area, Budget, Cell, Grid, Pattern, Plane, Rule};
use retrolife::program::Random;

fn studied(Document { cells, rule, grid, .. }: Document) -> (Subject, Study) {
    let subject = Subject { cells, rule, grid, memory: usize::MAX };
    let mut study = Study::new(subject.clone(), 20_000_000);
    while !study.is_over() {
        study.resume();
    }
    (subject, study)
}

fn identity(document: Document) -> Identity {
    let (subject, study) = studied(document);
    Identity::new(String::new(), &subject, &study)
}

fn read(text: &str) -> Document {
    format::read(text.as_bytes(), "the test", usize::MAX).unwrap()
}

fn line(rule: &str, runs: &str) -> String {
    identity(read(&format!("x = 0, y = 0, rule = {rule}\n{runs}"))).to_string()[2..].to_owned()
}

fn cells(name: &str) -> Pattern {
    library::find(name).unwrap().document().cells
}

#[test]
fn every_claim_in_the_library_is_found() {
    for lifeform in library::all() {
        let (it, name) = (identity(lifeform.document()), lifeform.name);
        let (kind, shift, settles_at) = match lifeform.claim {
            Claim::StillLife => ("still life", Some([0, 0]), Some(0)),
            Claim::Oscillator { .. } => ("oscillator", Some([0, 0]), Some(0)),
            Claim::Spaceship { shift, .. } => ("spaceship", Some(shift.into()), Some(0)),
            Claim::Methuselah { lifespan } => ("settles", None, Some(lifespan)),
            Claim::Vanishes { lifespan } => ("dies", None, Some(lifespan)),
            Claim::Mirror { .. } => ("settles", None, it.settles_at),
            _ => ("grows", None, None),
        };
        let expected = (kind, shift, settles_at, Some(lifeform.title));
        assert_eq!((it.kind, it.displacement, it.settles_at, it.name), expected, "{name}");
        let may_lack_period =
            matches!(lifeform.claim, Claim::Puffer { .. } | Claim::Replicator { .. });
        if lifeform.claim.period().is_some() && (it.period.is_some() || !may_lack_period) {
            assert_eq!(it.period, lifeform.claim.period(), "{name}");
        }
        if let Some(code) = &it.apgcode {
            let again = identity(Document { rule: lifeform.rule, ..read(code) });
            assert_eq!((again.apgcode, again.name), (it.apgcode, it.name), "{name}");
        }
    }
}

#[test]
fn the_acorn_leaves_what_is_on_record() {
    let census = identity(Document::of(cells("acorn"))).census.unwrap();
    assert_eq!(
        serde_json::to_string(&census).unwrap(),
        r#"{"xp2_7":41,"xs4_33":34,"xs6_696":30,"xq4_153":13,"xs5_253":8,"xs7_2596":5,"xs6_356":3,"xs6_25a4":2,"xs8_6996":2,"xs8_69ic":1}"#
    );
}

#[test]
fn neighbours_are_counted_apart_unless_they_need_each_other() {
    let bi_block = "still life, population 8, xs8_rr: 2 × Block";
    assert_eq!(line("B3/S23", "2ob2o$2ob2o!"), bi_block);
    assert_eq!(line("B3/S23", "2o$2o2$4o$o2bo!"), "still life, population 10, xs10_32qr");
    assert_eq!(line("B3/S23", "!"), "dies at generation 0");
}

#[test]
fn a_glider_has_not_escaped_while_something_lies_in_its_way() {
    let mut both = cells("glider");
    both.merge(&cells("block").shifted(Cell::new(500, 500)));
    let it = identity(Document::of(both));
    assert!(it.settles_at > Some(1980), "{it}");
}

#[test]
fn a_gun_whose_stream_is_eaten_far_away_does_not_grow() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
    let eater = "600$622b2o$622bobo$624bo$624b2o!";
    let said = line("B3/S23", &format!("{gun}{eater}"));
    assert!(said.starts_with("settles at generation 2") && said.contains("period 30"), "{said}");
}

#[test]
fn edges_and_seams_count() {
    assert!(line("B3/S23:P20,20", "bo$2bo$3o!").ends_with("population 4: 1 × Block"));
    assert!(line("B3/S23:T20,20", "bo$2bo$3o!").contains("spaceship, period 4"));
    assert_eq!(line("B3/S23:T8,8", "8o2$8o2$8o2$8o!"), "still life, population 32");
}

#[test]
fn chaos_is_unknown() {
    let subject =
        Subject { cells: soup(1), rule: Rule::THREE_FOUR, grid: Grid::FULL, memory: 1 << 30 };
    let mut study = Study::new(subject, 100_000);
    while !study.is_over() {
        study.resume();
    }
    assert!(study.fate().is_none() && study.population_at(1 << 40).is_none());
}

fn soup(seed: u64) -> Pattern {
    let mut random = Random::seed_from_u64(seed);
    Area::new(-8, -8, 16, 16).points().filter(|_| random.random()).collect()
}

#[test]
fn the_objects_of_a_soup_are_its_cells_from_the_generation_that_it_settles_and_no_sooner() {
    let rules = ["B3/S23", "B36/S23", "B3/S23:P40,30", "B3/S23:T32,32", "B2-a/S12", "B2/S34H"];
    for (seed, text) in (0..72).zip(rules.iter().cycle()) {
        let format::RuleOnGrid { rule, grid } = text.parse().unwrap();
        let (_, study) = studied(Document { rule, grid, ..Document::of(soup(seed)) });
        let mut plane = Plane::new(grid, rule, usize::MAX);
        plane.load(&soup(seed), 0).unwrap();
        let mut at = |generation: u64| {
            plane.advance(generation - plane.generation(), Budget::UNLIMITED).unwrap();
            assert_eq!(study.population_at(generation), Some(plane.population()), "{seed}");
            plane.cells()
        };
        match &*study.fate().unwrap_or_else(|| panic!("{seed} in {text} is unknown")) {
            &Fate::Dies(last) => assert!(!at(last - 1).is_empty() && at(last).is_empty()),
            Fate::Settles { at: first, objects: Some(objects), .. } => {
                for generation in [first - 1, *first, first + 1, first + 20_001] {
                    let theirs = objects.iter().flat_map(|object| object.cells_at(generation));
                    let is_same = Pattern::from_iter(theirs) == at(generation);
                    assert_eq!(is_same, generation >= *first, "{seed} at {generation}");
                }
            }
            &Fate::Settles { at: first, period, .. } => {
                let [before, now] = [first - 1, first].map(&mut at);
                assert!(before != at(first + period - 1) && now == at(first + period), "{seed}");
            }
            fate => panic!("{seed}: {fate:?}"),
        }
    }
}

#[test]
fn small_patterns_are_told_by_their_motion() {
    let motion = |name| analysis::motion(&cells(name), Rule::CONWAY, 30);
    assert!(motion("block").unwrap().is_still() && motion("glider").unwrap().is_moving());
    assert_eq!(motion("pentadecathlon").unwrap().period, 15);
    assert_eq!([motion("r-pentomino"), motion("centinal")], [None; 2]);
    assert_eq!(analysis::motion(&Pattern::default(), Rule::CONWAY, 30), None);
}

#[test]
fn a_survey_names_what_it_can_among_what_it_cannot() {
    let mut all = cells("r-pentomino");
    for (name, x) in [("lightweight-spaceship", -80), ("queen-bee-shuttle", 60), ("beacon", 120)] {
        all.merge(&cells(name).shifted(Cell::new(x, 0)));
    }
    let objects = analysis::survey(&all, Rule::CONWAY).finish();
    let name = |object: &analysis::Object| library::recognise(&object.cycle.phases, Rule::CONWAY);
    let mut names = Vec::from_iter(objects.iter().map(|object| name(object).unwrap().name));
    names.sort_unstable();
    assert_eq!(names, ["beacon", "lightweight-spaceship", "queen-bee-shuttle"]);
}
