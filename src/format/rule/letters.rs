//! The counts of a rule, each with any of Hensel's letters for the shapes that it allows: `2-i34q`.

use super::RuleError;
use crate::life::{Neighbours, Rule};

/// A count and what follows it.
pub struct Term {
    count: u32,
    /// Whether the letters are the shapes that are left out.
    is_negated: bool,
    letters: String,
}

/// The terms of a rule's births or of its survivals, if none has a count above `most`.
pub fn terms(text: &str, most: u32) -> Option<Vec<Term>> {
    let mut terms: Vec<Term> = Vec::new();
    for symbol in text.to_ascii_lowercase().chars() {
        match (symbol.to_digit(10), terms.last_mut()) {
            (Some(count), _) if count <= most => {
                terms.push(Term { count, is_negated: false, letters: String::new() });
            }
            (_, Some(term)) if symbol == '-' && term.letters.is_empty() => term.is_negated = true,
            (_, Some(term)) if "aceijknqrtwyzomp".contains(symbol) => term.letters.push(symbol),
            _ => return None,
        }
    }
    terms.iter().all(|term| !term.is_negated || !term.letters.is_empty()).then_some(terms)
}

/// The rule with these terms for birth and for survival.
pub fn rule_of(
    halves: [&[Term]; 2],
    neighbours: Neighbours,
    name: String,
) -> Result<Rule, RuleError> {
    let [birth, survival] = halves.map(|terms| {
        let whole = terms.iter().filter(|term| term.letters.is_empty());
        whole.fold(0_u16, |counts, term| counts | 1 << term.count)
    });
    let Some(counting) = Rule::new(birth, survival, neighbours) else {
        return Err(RuleError::BirthOnZero(name));
    };
    if halves.into_iter().flatten().all(|term| term.letters.is_empty()) {
        return Ok(counting);
    }
    if neighbours != Neighbours::MOORE {
        return Err(RuleError::LettersOffMoore(name));
    }
    let mut by_shape = [[false; 256]; 2];
    for (terms, lives) in halves.into_iter().zip(&mut by_shape) {
        for Term { count, is_negated, letters } in terms {
            let shapes = Neighbours::shapes(*count);
            let is_unknown = |&letter: &char| shapes.clone().all(|(known, _)| known != letter);
            if let Some(letter) = letters.chars().find(is_unknown) {
                return Err(RuleError::Letter(name, *count, letter));
            }
            let allowed = shapes.filter(|&(letter, _)| letters.contains(letter) != *is_negated);
            for image in allowed.flat_map(|(_, shape)| shape.images()) {
                lives[usize::from(image.bits())] = true;
            }
        }
    }
    let next = |alive, live: Neighbours| {
        counting.next(alive, live) || by_shape[usize::from(alive)][usize::from(live.bits())]
    };
    Rule::from_fn(next).ok_or(RuleError::BirthOnZero(name))
}

/// The births, or the survivals, of an isotropic rule. As in Golly, a count lists the shapes that it
/// leaves out only if that is shorter.
pub fn write(rule: &Rule, alive: bool) -> String {
    let term = |count: u32| {
        let letters = |lives: bool| -> String {
            let shapes = Neighbours::shapes(count);
            shapes.filter(|&(_, shape)| rule.next(alive, shape) == lives).map(|it| it.0).collect()
        };
        let (with, without) = (letters(true), letters(false));
        let any_shape = Neighbours::MOORE.iter().take(count as usize).collect();
        match (with.len(), without.len()) {
            (_, 0) if rule.next(alive, any_shape) => count.to_string(),
            (0, _) => String::new(),
            (listed, left_out) if listed <= left_out + 1 => format!("{count}{with}"),
            _ => format!("{count}-{without}"),
        }
    };
    (0..=8).map(term).collect()
}
