//! What interactive help says of each icon in a dialogue box.

use super::icons::Widget;
use super::rule_editor::Edit;
use super::{Icon, Subject};
use crate::gfx::Point;
use crate::macrolife::choices::RuleChoice;
use crate::macrolife::skin::Face;
use crate::program::Speed;
use crate::ui::Kind;

/// In the order of [`super::boxes::SWITCHES`].
const SWITCHES: [&str; 5] = [
    "cells that cross one edge of the plane come in at the other",
    "generation zero is kept, so that the plane can be reset",
    "the view scrolls when you draw or drag near its edge",
    "the toolbar names the button under the pointer",
    "the toolbar has one row instead of two",
];

pub fn at(subject: &Subject, widgets: &[Widget], at: Point) -> Option<String> {
    let is_control = |widget: &Widget| {
        widget.id.is_some() || matches!(widget.kind, Kind::Face(Face::Readout | Face::Centred))
    };
    let index =
        widgets.iter().rposition(|widget| is_control(widget) && widget.rect.contains(at))?;
    let widget = &widgets[index];
    Some(match widget.id {
        _ if !widget.enabled => "This is shaded because it cannot be used just now.".into(),
        // Its caption comes just before it.
        None => format!("This is {}.", readout(subject, &widgets[index.checked_sub(1)?].label)),
        Some(Icon::Field(number)) => {
            format!("Type {}.\nCtrl-U empties it.", field(subject, number))
        }
        Some(Icon::File) => "Drag this icon to a directory to save the file there.".into(),
        Some(Icon::Switch(index)) => format!("While this is on, {}.", SWITCHES[index]),
        Some(Icon::Beep) => "While this is on, the computer beeps when the run stops.".into(),
        Some(Icon::FullSpeed) => {
            "While this is on, a run has the whole computer until ADJUST or Escape.".into()
        }
        Some(Icon::WithSettings) => {
            "While this is on, the file also keeps the options, speed, scale and windows.".into()
        }
        Some(icon) => format!("Click SELECT to {}.", click(subject, icon, &widget.label)),
    })
}

fn readout(subject: &Subject, caption: &str) -> &'static str {
    match (subject, caption) {
        (Subject::About, "Name:") => "the name of the program",
        (_, "Purpose:") => "what the program is for",
        (_, "Author:") => "who wrote the original, and when",
        (_, "Version:") => "the version that this one follows",
        (_, "Name:") => "the name of the plane",
        (_, "Changed:") => "whether the plane has changed since it was saved",
        (_, "Size:") => "the width and height of the plane, in cells",
        (_, "Rule:") => "the rule: the counts that bring Birth and Survival",
        (_, "Gen:") => "the generation",
        (_, "Pop:") => "the number of live cells",
        (_, "X:") => "how far right of 0,0 the centre of the view is",
        (_, "Y:") => "how far below 0,0 the centre of the view is",
        _ => "the rule that User stands for. It is in force only while User is chosen",
    }
}

fn field(subject: &Subject, number: u8) -> &'static str {
    match (subject, number) {
        (Subject::Magnifier, 0) => "the pixels across a cell, and press Return",
        (Subject::Magnifier, _) => "the cells across a pixel, and press Return",
        (Subject::StopAt, _) => "the generation at which a run should stop",
        (Subject::Random, _) => "how many cells in a hundred should be alive",
        (Subject::MoveView, 0) => "how far right of 0,0 to go",
        (Subject::MoveView, _) => "how far below 0,0 to go",
        (_, 0) => "a name, or a path such as Lifeforms.Guns.Mine",
        _ => "the title that the Lifeforms menu will show",
    }
}

fn click(subject: &Subject, icon: Icon, label: &str) -> String {
    let count = |count: u32| format!("{count} live neighbour{}", if count == 1 { "" } else { "s" });
    match (icon, subject) {
        (Icon::Ok, _) => confirmation(subject),
        (Icon::Discard, Subject::Delete(..)) => "delete it for good",
        (Icon::Discard, _) => "lose the changes",
        (Icon::Bump(1), Subject::Magnifier) => "make the cells larger",
        (Icon::Bump(_), Subject::Magnifier) => "make the cells smaller",
        (Icon::Bump(1), _) => "raise the density",
        (Icon::Bump(_), _) => "lower the density",
        (Icon::Rate(rate), _) => match rate.speed() {
            Speed::PerSecond(_) => return format!("make generations at {label} a second"),
            _ => "run as fast as the desktop allows",
        },
        (Icon::Rule(RuleChoice::Conway), _) => "use Conway's rule: birth on 3, survival on 2 or 3",
        (Icon::Rule(RuleChoice::ThreeFour), _) => "make cells live that have 3 or 4 neighbours",
        (Icon::Rule(RuleChoice::Fredkin), _) => {
            "use the rule under which every shape copies itself"
        }
        (Icon::Rule(RuleChoice::User), _) => "use the rule that you have defined",
        (Icon::Define, _) => "change the User rule",
        (Icon::Edit(Edit::Birth(n)), _) => return format!("say whether {} bring birth", count(n)),
        (Icon::Edit(Edit::Survival(n)), _) => {
            return format!("say whether a cell survives with {}", count(n));
        }
        (Icon::Edit(Edit::Example(_)), _) => return format!("start from the {label} rule"),
        (Icon::Edit(_), _) => {
            return format!("say whether neighbour {} counts", label.trim_start_matches("Cell "));
        }
        (Icon::Colour(..), _) => return format!("make the {}", label.to_lowercase()),
        (Icon::Ink(_), _) => {
            return format!("choose {} as the one to change", label.to_lowercase());
        }
        (Icon::Level(..), _) => {
            return format!("give the chosen colour {} of 15", label.to_lowercase());
        }
        (Icon::Default, _) => "put back the usual colours",
        _ => "close this box and change nothing",
    }
    .into()
}

/// What the default button does.
fn confirmation(subject: &Subject) -> &'static str {
    match subject {
        Subject::Define => "keep this as the User rule",
        Subject::StopAt => "set the generation to stop at",
        Subject::Random => "go on to drag the box that will be filled",
        Subject::MoveView => "go to this cell",
        Subject::Options => "give the plane these options",
        Subject::Confirm(_) => "go ahead",
        Subject::Save(_) | Subject::Name(..) => "use this name",
        Subject::Unsaved(_) => "save the plane first",
        Subject::Replace(_) => "replace the old file",
        Subject::Delete(..) => "keep it",
        _ => "close this box",
    }
}
