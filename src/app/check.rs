//! Trying everything in a data folder, as a visitor would meet it.

use std::collections::{BTreeMap, BTreeSet};

use super::playing::Audience;
use super::{App, Effect, Options};
use crate::content::{BUILT_IN, LANGUAGES};
use crate::disc::Drive;
use crate::frame::{self, Command, Conditions, Context, Page, Playback, Shelf, Window};
use crate::life::Budget;
use crate::program::Machine;

const WINDOWS: [Window; 4] = [
    Window::new(1920, 1080),
    Window::new(1024, 768),
    Window::new(1080, 1920),
    Window::new(390, 844),
];

/// Every fault in the machine's data folder, each with its file and, where it has one, its line.
pub fn check(machine: Machine) -> anyhow::Result<Vec<String>> {
    let (files, memory) = (text_files(&machine.drive), machine.memory);
    let mut app = App::new(Options { is_attended: false, ..Options::new(machine, WINDOWS[0]) })?;
    let catalogue = app.controller.frame.catalogue.clone();
    let own_patterns = catalogue
        .shelf(Shelf::Files)
        .into_iter()
        .filter_map(|index| catalogue.entries[index].open(memory).err());
    let mut faults: Vec<_> = own_patterns.map(|error| format!("{error:#}")).collect();
    for (path, text) in &files {
        faults.extend(missing_letters(path, text, &app));
        if path.ends_with(".ftl") {
            faults.extend(unusable_messages(path, text));
        } else if path.ends_with("captions.txt") {
            faults.extend(unused_captions(path, text, &app));
        }
    }
    for (text, fault) in layout_faults(&mut app) {
        let lines = files
            .iter()
            .flat_map(|(path, file)| (1..).zip(file.lines()).map(move |line| (path, line)));
        let mut lines =
            lines.filter(|(_, (_, line))| line.trim_end_matches('"').trim_end().ends_with(&text));
        faults.extend(
            lines
                .next()
                .map(|(path, (number, _))| format!("{path}, line {number}: {text:?} {fault}")),
        );
    }
    for tour in app.tours.all.clone() {
        app.play(tour, Audience::Absent);
        while app.is_touring() {
            app.pass(app.idle_for().unwrap_or_default());
            app.work(Budget::UNLIMITED, true);
        }
    }
    let logged = std::iter::from_fn(|| app.next_effect()).filter_map(|effect| match effect {
        Effect::Log(fault) => Some(fault),
        Effect::Report(error) => Some(format!("{error:#}")),
        _ => None,
    });
    Ok(logged.chain(faults).collect())
}

/// The path and text of each of the curator's files that has words for a visitor.
fn text_files(data: &Drive) -> Vec<(String, String)> {
    let languages =
        data.list(LANGUAGES).into_iter().map(|entry| format!("{LANGUAGES}/{}", entry.name));
    let folders = languages
        .flat_map(|folder| [format!("{folder}/placards"), folder])
        .chain(["", "placards", "tours", "attract"].map(String::from));
    let paths = folders
        .flat_map(|folder| {
            [".txt", ".ftl", ".script", ".toml"].map(|end| data.files_in(&folder, end))
        })
        .flatten();
    paths.filter_map(|(_, path)| Some((path.clone(), data.read_text(&path).ok()?))).collect()
}

fn missing_letters(path: &str, text: &str, app: &App) -> Vec<String> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_ascii());
    let missing = lines.filter_map(|(number, line)| {
        Some((number, app.controller.setup.fonts.missing_from(line)?))
    });
    missing
        .map(|(number, letter)| {
            format!("{path}, line {number}: no font has {letter:?}; put one that does in fonts/")
        })
        .collect()
}

/// Each message in a Fluent file, with its line and the names of the values that it uses.
fn messages(text: &str) -> BTreeMap<&str, (usize, BTreeSet<&str>)> {
    let (mut all, mut current) = (BTreeMap::<_, (_, BTreeSet<_>)>::new(), None);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#')) {
        if let Some((id, _)) =
            line.split_once('=').filter(|_| line.starts_with(char::is_alphabetic))
        {
            current = Some(id.trim());
        }
        if let Some(id) = current {
            let values = line
                .split('$')
                .skip(1)
                .filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric()).next());
            all.entry(id)
                .or_insert((number, BTreeSet::new()))
                .1
                .extend(values.filter(|name| name.starts_with(char::is_alphabetic)));
        }
    }
    all
}

/// The messages that would be passed over in favour of the English.
fn unusable_messages(path: &str, text: &str) -> Vec<String> {
    let english = messages(
        BUILT_IN.get_file("en/frame.ftl").and_then(|file| file.contents_utf8()).unwrap_or_default(),
    );
    let fault = |(id, (line, values)): (&str, (usize, BTreeSet<&str>))| {
        let is_optional = ["key-", "pattern-", "about-"].iter().any(|start| id.starts_with(start));
        let cause = match english.get(id) {
            Some((_, known)) => format!("{id} has no ${}", values.difference(known).next()?),
            None if is_optional => return None,
            None => format!("the frame has no message {id:?}"),
        };
        Some(format!("{path}, line {line}: {cause}"))
    };
    messages(text).into_iter().filter_map(fault).collect()
}

/// The translations whose English is not, or is no longer, in any tour.
fn unused_captions(path: &str, text: &str, app: &App) -> Vec<String> {
    let said = app.tours.all.iter().flat_map(|tour| {
        tour.script.captions().map(|(_, words)| words).chain([tour.title.as_str()])
    });
    let (said, lines): (BTreeSet<_>, Vec<_>) =
        (said.collect(), (1..).zip(text.lines().map(str::trim)).collect());
    let english = lines
        .split(|(_, line)| line.is_empty() || line.starts_with("# "))
        .filter_map(|pair| pair.first());
    english
        .filter(|(_, line)| !said.contains(line))
        .map(|(number, _)| format!("{path}, line {number}: no tour says this"))
        .collect()
}

/// Each text that does not fit on some screen in some language, and how.
fn layout_faults(app: &mut App) -> BTreeMap<String, String> {
    let pages = [
        Page::More,
        Page::Keys,
        Page::Guide,
        Page::History,
        Page::Graph,
        Page::Tours,
        Page::Challenges,
        Page::Patterns,
        Page::Languages,
    ]
    .map(Some);
    let mut faults = BTreeMap::new();
    let mut look = |app: &mut App, tour: Option<Playback>| {
        for language in 0..app.controller.setup.content.languages.len() {
            app.frame().preferences.language = language;
            for window in WINDOWS {
                let conditions = Conditions { tour: tour.clone(), ..Conditions::default() };
                for (text, fault) in
                    frame::faults(&frame::view(&Context { window, conditions, ..app.context() }))
                {
                    faults
                        .entry(text)
                        .or_insert(format!("{fault} at {}x{}", window.width, window.height));
                }
            }
        }
        app.frame().preferences.language = 0;
    };
    for place in [Command::Home]
        .into_iter()
        .chain((0..app.workspace().profiles().len()).map(Command::Switch))
    {
        app.carry_out(place);
        for page in pages.into_iter().chain([None]) {
            app.frame().open(page);
            look(app, None);
        }
    }
    for (tours, playback) in [
        (app.tours.offered.clone(), Playback::Playing),
        (app.tours.attract.clone(), Playback::Attracting),
    ] {
        for (_, caption) in tours.iter().flat_map(|tour| tour.script.captions()) {
            app.frame().say(caption);
            look(app, Some(playback.clone()));
        }
    }
    faults
}
