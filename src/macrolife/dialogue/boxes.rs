//! The layout of each dialogue box.

use super::icons::{
    HIGH, ROW, Template, Widget, bumps, button, caption, clickable, default_button, field, readout,
    switch, text,
};
use super::{Change, Draft, Facts, Icon, Subject, rule_editor};
use crate::gfx::Rect;
use crate::macrolife::choices::{Choices, Ink, Options, Rate, RuleChoice};
use crate::macrolife::filer::{Naming, Task};
use crate::macrolife::files::{PATH_LENGTH, Saving, TITLE_LENGTH, UNTITLED, split};
use crate::macrolife::palette::{Level, PRIMARIES, Palette};
use crate::macrolife::skin::{CHARACTER, COLOUR_NAMES, DARK_BLUE, Face, GREEN, RED, WHITE};
use crate::program::Speed;

/// The width of a Save as box.
const NAME_BOX: i32 = 134;

/// The largest generation that Stop at has room for.
pub const LAST_STOP: u64 = 9_999_999_999;

type Switch = (&'static str, fn(&mut Options) -> &mut bool);

/// The option buttons of the Options box.
pub const SWITCHES: [Switch; 5] = [
    ("Wrap at border", |options| &mut options.wrap),
    ("Keep start point", |options| &mut options.keep_start),
    ("Auto scroll", |options| &mut options.auto_scroll),
    ("Toolbar help", |options| &mut options.toolbar_help),
    ("Narrow toolbar", |options| &mut options.narrow_toolbar),
];

/// A box as it should look now. A subject always has the same icons in the same order.
pub fn template(subject: &Subject, facts: &Facts, draft: &Draft) -> Template {
    match subject {
        Subject::About => about(),
        Subject::PlaneInfo => plane_info(facts),
        Subject::Magnifier => magnifier(&facts.choices),
        Subject::Speed => speed(&facts.choices),
        Subject::Rule => rule(&facts.choices),
        Subject::Define => rule_editor::template(draft.choices.user_rule),
        Subject::StopAt => stop_at(facts, draft),
        Subject::Random => random(facts),
        Subject::MoveView => move_view(facts),
        Subject::Options => options(draft.choices.options),
        Subject::Confirm(change) => confirm(*change),
        Subject::Save(saving) => save(saving, facts, draft),
        Subject::Palette => palette(facts.palette, draft.ink),
        Subject::Name(naming, picture) => name(naming, picture),
        Subject::Delete(path, is_directory) => {
            let contents = if *is_directory { " and all that is in it" } else { "" };
            let question = format!("Delete '{}'{contents}? This cannot be undone.", split(path).1);
            query("Filer", &question, &[(Icon::Discard, "Delete"), (Icon::Ok, "Cancel")])
        }
        Subject::Error(message) => error(message),
        Subject::Unsaved(_) => {
            let answers =
                [(Icon::Ok, "Save"), (Icon::Discard, "Discard"), (Icon::Cancel, "Cancel")];
            query("MacroLife", "This Life plane has changes that have not been saved.", &answers)
        }
        Subject::Replace(request) => {
            let question = format!(
                "There is already a file called '{}'. Do you want to replace it?",
                request.name
            );
            query("MacroLife", &question, &[(Icon::Ok, "Replace"), (Icon::Cancel, "Cancel")])
        }
    }
}

fn info(title: &'static str, width: i32, rows: &[(&str, String)]) -> Template {
    let icons = (2..).step_by(ROW as usize).zip(rows).flat_map(|(y, (name, value))| {
        [caption(77, y, name), readout(Rect::new(77, y, width - 80, HIGH), value)]
    });
    Template::new(title, width, 2 + rows.len() as i32 * ROW, icons)
}

fn about() -> Template {
    let rows = [
        ("Name:", "MacroLife"),
        ("Purpose:", "Conway's Game of Life"),
        ("Author:", "Chris Taylor, 1995"),
        ("Version:", "A recreation of 1.60"),
    ];
    info("About this program", 316, &rows.map(|(name, value)| (name, value.to_owned())))
}

fn plane_info(facts: &Facts) -> Template {
    let rows = [
        ("Name:", facts.name.as_deref().unwrap_or(UNTITLED).to_owned()),
        ("Changed:", if facts.modified { "YES" } else { "NO" }.to_owned()),
        ("Size:", format!("{} by {}", facts.area.width, facts.area.height)),
        ("Rule:", rule_editor::summary(facts.choices.rule())),
        ("Gen:", facts.generation.to_string()),
        ("Pop:", facts.population.to_string()),
        ("X:", facts.centre.x.to_string()),
        ("Y:", facts.centre.y.to_string()),
    ];
    info("About this plane", 260, &rows)
}

fn magnifier(choices: &Choices) -> Template {
    let scale = choices.zoom.scale();
    let ratio = [
        field(0, Rect::new(30, 20, 34, HIGH), "Multiplier", scale.pixels, 3),
        text(64, 20, ":"),
        field(1, Rect::new(72, 20, 34, HIGH), "Divisor", scale.cells, 3),
    ];
    let arrows = [
        bumps(10, 16, 1, ["Larger", "Smaller"]),
        bumps(110, 16, -1, ["Divisor up", "Divisor down"]),
    ];
    Template::new("Magnifier", 136, 64, ratio.into_iter().chain(arrows.into_iter().flatten()))
}

fn speed(choices: &Choices) -> Template {
    let rates = Rate::all().map(|rate| {
        let label = match rate.speed() {
            Speed::PerSecond(generations) => generations.to_string(),
            _ => "Fastest".to_owned(),
        };
        let (column, row) = (rate.index() as i32 / 4, rate.index() as i32 % 4);
        switch(
            Icon::Rate(rate),
            20 + 88 * column,
            22 + HIGH * row,
            &label,
            Face::Radio(rate == choices.rate),
        )
    });
    let others = [
        Widget::shown(Rect::new(6, 4, 216, 122), "Generations a second", Face::Group),
        switch(Icon::FullSpeed, 20, 132, "Full speed", Face::Option(choices.full_speed)),
    ];
    Template::new("Speed", 228, 162, others.into_iter().chain(rates)).with_ok()
}

fn rule(choices: &Choices) -> Template {
    let rules = (6..).step_by(ROW as usize).zip(RuleChoice::ALL).flat_map(|(y, rule)| {
        [
            Widget::shown(Rect::new(6, y, HIGH, HIGH), "", Face::Picture(rule.symbol())),
            switch(Icon::Rule(rule), 34, y, rule.name(), Face::Radio(rule == choices.rule)),
        ]
    });
    let user = [
        button(Icon::Define, Rect::new(134, 84, 84, HIGH), "Define..."),
        Widget::shown(Rect::new(6, 112, 212, 48), "User rule", Face::Group),
        Widget::shown(
            Rect::new(12, 130, 200, HIGH),
            rule_editor::summary(choices.user_rule),
            Face::Centred,
        ),
    ];
    Template::new("Life rule", 224, 196, rules.chain(user)).with_ok()
}

fn stop_at(facts: &Facts, draft: &Draft) -> Template {
    let generation = facts.stop_at.map(|generation| generation.to_string()).unwrap_or_default();
    let icons = [
        caption(96, 6, "Generation"),
        field(0, Rect::new(96, 6, 118, HIGH), "Generation", generation, 10),
        text(10, 32, "Leave blank to run on."),
        switch(Icon::Beep, 7, 60, "Beep", Face::Option(draft.choices.beep)),
    ];
    Template::new("Stop at", 220, 90, icons).with_cancel_and_ok()
}

fn random(facts: &Facts) -> Template {
    let icons = [
        caption(70, 10, "Density"),
        field(0, Rect::new(70, 10, 40, HIGH), "Density", facts.choices.density, 3),
        text(114, 10, "%"),
    ];
    Template::new(
        "Random field",
        152,
        74,
        icons.into_iter().chain(bumps(130, 6, 1, ["Denser", "Sparser"])),
    )
    .with_cancel_and_ok()
}

fn move_view(facts: &Facts) -> Template {
    let icons = [
        caption(22, 6, "X"),
        field(0, Rect::new(22, 6, 64, HIGH), "X", facts.centre.x, 6),
        caption(110, 6, "Y"),
        field(1, Rect::new(110, 6, 64, HIGH), "Y", facts.centre.y, 6),
    ];
    Template::new("Move view", 180, 66, icons).with_cancel_and_ok()
}

fn options(mut options: Options) -> Template {
    let mut icons = vec![Widget::shown(Rect::new(6, 4, 408, 104), "Colours", Face::Group)];
    for (index, name) in ["Cells", "Background", "Grid"].into_iter().enumerate() {
        let y = 24 + index as i32 * ROW;
        icons.push(caption(100, y, name));
        icons.extend(Ink::all().map(|ink| {
            let rect = Rect::new(100 + 19 * ink.index() as i32, y + 2, 20, 20);
            let face = Face::Swatch(ink.colour(), ink == options.colours[index]);
            clickable(
                Icon::Colour(index, ink),
                rect,
                format!("{name} {}", COLOUR_NAMES[ink.index()]),
                face,
            )
        }));
    }
    icons.extend(SWITCHES.iter().enumerate().map(|(index, (label, setting))| {
        let (x, y) = (14 + 208 * (index as i32 / 3), 114 + ROW * (index as i32 % 3));
        switch(Icon::Switch(index), x, y, label, Face::Option(*setting(&mut options)))
    }));
    Template::new("Options", 420, 204, icons).with_cancel_and_ok()
}

fn confirm(change: Change) -> Template {
    let question = match change {
        Change::Clear => "Remove every cell from the plane?",
        Change::Reset => "Go back to the start point?",
        Change::NewStart => "Make this the new generation zero?",
    };
    let message = Widget::shown(Rect::new(6, 6, 176, 52), question, Face::Message);
    Template::new(change.name(), 188, 94, [message]).with_cancel_and_ok()
}

fn save(saving: &Saving, facts: &Facts, draft: &Draft) -> Template {
    let (title, name) = match saving {
        Saving::Plane(_) => ("Save as:", facts.name.as_deref().unwrap_or("Plane")),
        Saving::Lifeform(_) => ("Save area as:", "Lifeform"),
        Saving::Text => ("Export as:", "LifeText"),
    };
    // The toggle size tool makes room for a whole title.
    let width = if draft.expanded { 62 + TITLE_LENGTH as i32 * CHARACTER } else { NAME_BOX };
    let icon = file_icon(width);
    let mut icons =
        vec![clickable(Icon::File, icon, "File icon", Face::Picture(saving.file_type().picture()))];
    icons.extend(name_row(name, width));
    let y = 56 + ROW;
    let has_row = match saving {
        Saving::Plane(_) => {
            icons.push(switch(
                Icon::WithSettings,
                2,
                y,
                "With settings",
                Face::Option(draft.with_settings),
            ));
            true
        }
        Saving::Lifeform(_) => {
            let title = field(1, Rect::new(50, y, width - 54, HIGH), "Title", "", TITLE_LENGTH);
            icons.extend([caption(50, y, "Title"), Widget { enabled: draft.expanded, ..title }]);
            draft.expanded
        }
        Saving::Text => false,
    };
    Template::new(title, width, if has_row { y + ROW } else { y }, icons)
}

/// Where the file icon is in a box of that width.
pub fn file_icon(width: i32) -> Rect {
    Rect::new(width / 2 - 15, 12, 34, 34)
}

fn name_row(name: &str, width: i32) -> [Widget; 2] {
    [
        field(0, Rect::new(4, 56, width - 32, HIGH), "Name", name, PATH_LENGTH),
        default_button(Rect::new(width - 27, 56, 23, HIGH), "OK"),
    ]
}

fn name(naming: &Naming, picture: &'static str) -> Template {
    let title = match naming.task {
        Task::Copy(_) => "Copy as:",
        Task::Rename(_) => "Rename as:",
        Task::NewDirectory => "Create as:",
    };
    let icon = Widget::shown(file_icon(NAME_BOX), "", Face::Picture(picture));
    Template::new(
        title,
        NAME_BOX,
        56 + ROW,
        name_row(&naming.name, NAME_BOX).into_iter().chain([icon]),
    )
}

fn palette(palette: Palette, chosen: Ink) -> Template {
    let mut icons = Vec::from_iter(Ink::all().map(|ink| {
        let (column, row) = (ink.index() as i32 % 8, ink.index() as i32 / 8);
        let rect = Rect::new(8 + 30 * column, 6 + 28 * row, 28, 26);
        clickable(
            Icon::Ink(ink),
            rect,
            format!("Colour {}", ink.index()),
            Face::Swatch(ink.colour(), ink == chosen),
        )
    }));
    for (primary, (name, colour)) in PRIMARIES.into_iter().zip([RED, GREEN, DARK_BLUE]).enumerate()
    {
        let (y, present) = (66 + ROW * primary as i32, palette.level(chosen, primary));
        icons.push(caption(53, y, name));
        icons.extend(Level::all().map(|level| {
            let rect = Rect::new(53 + 12 * level.index() as i32, y + 3, 13, 18);
            let face = Face::Swatch(if level.index() <= present { colour } else { WHITE }, false);
            clickable(Icon::Level(primary, level), rect, format!("{name} {}", level.index()), face)
        }));
    }
    icons.push(button(Icon::Default, Rect::new(8, 150, 72, HIGH), "Default"));
    Template::new("Palette", 254, 180, icons).with_ok()
}

fn error(message: &str) -> Template {
    let warning = |x| Widget::shown(Rect::new(x, 72, 34, 34), "", Face::Picture("warning"));
    let icons = [
        warning(12),
        Widget::shown(Rect::new(57, 10, 253, 158), message, Face::Message),
        warning(322),
        default_button(Rect::new(145, 178, 77, 28), "OK"),
    ];
    Template::new("Error from MacroLife", 368, 216, icons)
}

/// A question whose default answer is the one given as OK.
fn query(title: &'static str, question: &str, answers: &[(Icon, &str)]) -> Template {
    const PITCH: i32 = 110;
    let first = (369 - (answers.len() as i32 - 1) * PITCH - 72) / 2;
    let buttons = (first..).step_by(PITCH as usize).zip(answers).map(|(x, &(icon, label))| {
        let rect = Rect::new(x, 108, 72, HIGH);
        match icon {
            Icon::Ok => default_button(rect, label),
            _ => clickable(icon, rect, label, Face::Answer),
        }
    });
    let message = Widget::shown(Rect::new(10, 10, 349, 88), question, Face::Message);
    Template::new(title, 369, 138, buttons.chain([message]))
}
