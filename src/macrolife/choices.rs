//! The settings that Save choices keeps for new planes, and that a plane keeps With settings.

use serde::{Deserialize, Serialize};

use super::skin::{BLACK, LIGHT_GREY, WHITE};
use crate::gfx::Colour;
use crate::life::Rule;
use crate::program::Speed;
use crate::ui::Scale;

/// One of `COUNT` positions of a control. A stored one that is out of range is refused.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Notch<const COUNT: u8>(u8);

impl<const COUNT: u8> Notch<COUNT> {
    /// Every position, from the lowest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..COUNT).map(Self)
    }

    /// How many positions lie below this one.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// That many positions higher, as far as there are any.
    fn stepped(self, by: i8) -> Self {
        Self(self.0.saturating_add_signed(by).min(COUNT - 1))
    }
}

impl<const COUNT: u8> TryFrom<u8> for Notch<COUNT> {
    type Error = String;

    fn try_from(index: u8) -> Result<Self, String> {
        if index < COUNT { Ok(Self(index)) } else { Err(format!("{index} is out of range")) }
    }
}

/// A step of the magnifier, from 1:256 to 32:1.
pub type Zoom = Notch<15>;

impl Zoom {
    const ACTUAL_SIZE: usize = 8;

    /// The step that is most like `pixels` to every `cells`.
    pub fn nearest(pixels: i32, cells: i32) -> Self {
        let error = |zoom: &Self| {
            let scale = zoom.scale();
            (f64::from(pixels * scale.cells) / f64::from(cells * scale.pixels)).ln().abs()
        };
        Self::all().min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or_default()
    }

    /// Its pixels and cells.
    pub fn scale(self) -> Scale {
        match self.index().checked_sub(Self::ACTUAL_SIZE) {
            Some(steps) => Scale::magnified([1, 2, 3, 4, 8, 16, 32][steps]),
            None => Scale::reduced(1 << (Self::ACTUAL_SIZE - self.index())),
        }
    }
}

/// A mark on the speedometer.
pub type Rate = Notch<8>;

impl Rate {
    /// Its generations a second.
    pub fn speed(self) -> Speed {
        let per_second = [1, 2, 5, 10, 30, 60, 300].get(self.index());
        per_second.map_or(Speed::Unlimited, |&generations| Speed::PerSecond(generations))
    }
}

/// One of the Wimp's colours.
pub type Ink = Notch<16>;

impl Ink {
    /// Its number in the palette.
    pub fn colour(self) -> Colour {
        self.0
    }
}

/// The rules that the Life rule box offers.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleChoice {
    Conway,
    ThreeFour,
    Fredkin,
    User,
}

impl RuleChoice {
    pub const ALL: [Self; 4] = [Self::Conway, Self::ThreeFour, Self::Fredkin, Self::User];

    /// Its label in the Life rule box.
    pub fn name(self) -> &'static str {
        ["Conway's Life", "3-4 Life", "Fredkin's game", "User"][self as usize]
    }

    /// The sprite that stands for it.
    pub fn symbol(self) -> &'static str {
        ["rule-conway", "rule-three-four", "rule-fredkin", "rule-user"][self as usize]
    }

    /// That many further on, going round at the ends.
    fn cycled(self, by: i8) -> Self {
        Self::ALL[(self as i8 + by).rem_euclid(Self::ALL.len() as i8) as usize]
    }

    fn predefined(self) -> Option<Rule> {
        [Rule::CONWAY, Rule::THREE_FOUR, Rule::FREDKIN].get(self as usize).copied()
    }
}

/// What the Options dialogue box sets.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// Of the cells, the background and the grid.
    pub colours: [Ink; 3],
    pub wrap: bool,
    pub keep_start: bool,
    pub auto_scroll: bool,
    pub toolbar_help: bool,
    pub narrow_toolbar: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            colours: [BLACK, WHITE, LIGHT_GREY].map(Notch),
            wrap: false,
            keep_start: true,
            auto_scroll: true,
            toolbar_help: true,
            narrow_toolbar: false,
        }
    }
}

/// Everything about a plane that is a matter of taste.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choices {
    pub zoom: Zoom,
    pub rate: Rate,
    pub full_speed: bool,
    pub grid: bool,
    pub tools: bool,
    pub rule: RuleChoice,
    #[serde(with = "rule_text")]
    pub user_rule: Rule,
    /// Of a random field, in per cent.
    pub density: u8,
    /// Whether reaching the Stop at generation beeps.
    pub beep: bool,
    pub options: Options,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            zoom: Notch(11),
            rate: Notch(4),
            full_speed: false,
            grid: false,
            tools: true,
            rule: RuleChoice::Conway,
            user_rule: Rule::HIGHLIFE,
            density: 30,
            beep: true,
            options: Options::default(),
        }
    }
}

/// A change to the choices.
#[derive(Clone, Copy)]
pub enum Setting {
    /// That many steps larger.
    Zoom(i8),
    Rate(Rate),
    /// That many marks faster.
    Accelerate(i8),
    FullSpeed(bool),
    ToggleGrid,
    ToggleTools,
    Rule(RuleChoice),
    CycleRule(i8),
    UserRule(Rule),
    /// Any rule, as the User rule if it is not one of the predefined three.
    Adopt(Rule),
    Density(u8),
    Beep(bool),
    Options(Options),
}

impl Choices {
    /// Makes a change.
    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Zoom(by) => self.zoom = self.zoom.stepped(by),
            Setting::Rate(rate) => (self.rate, self.full_speed) = (rate, false),
            Setting::Accelerate(by) => self.rate = self.rate.stepped(by),
            Setting::FullSpeed(on) => self.full_speed = on,
            Setting::ToggleGrid => self.grid ^= true,
            Setting::ToggleTools => self.tools ^= true,
            Setting::Rule(rule) => self.rule = rule,
            Setting::CycleRule(by) => self.rule = self.rule.cycled(by),
            Setting::UserRule(rule) => self.user_rule = rule,
            Setting::Adopt(rule) => self.adopt(rule),
            Setting::Density(percent) => self.density = percent,
            Setting::Beep(on) => self.beep = on,
            Setting::Options(options) => self.options = options,
        }
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule.predefined().unwrap_or(self.user_rule)
    }

    fn adopt(&mut self, rule: Rule) {
        if self.rule() != rule {
            let predefined =
                RuleChoice::ALL.into_iter().find(|choice| choice.predefined() == Some(rule));
            self.rule = predefined.unwrap_or(RuleChoice::User);
            if predefined.is_none() {
                self.user_rule = rule;
            }
        }
    }

    /// How fast a run goes.
    pub fn speed(&self) -> Speed {
        if self.full_speed { Speed::Unlimited } else { self.rate.speed() }
    }
}

mod rule_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::life::Rule;

    pub fn serialize<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(rule)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
