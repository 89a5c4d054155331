//! Rules, logs and profiles: their names and their text.

use base::{Budget, Monitor};

use crate::rules::Explanation;
use crate::{Doubtful, Error, Game, Habits, Learnt, Log, Profiles, Rules, store};

impl Rules {
    /// The rules of a named table.
    pub fn preset(name: &str) -> Result<Self, Error> {
        Ok(Self::named(name)?)
    }

    /// Reads a rules file. Switches that it leaves out come from its `preset`, or from `dahua`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(store::parse_rules(text)?)
    }

    /// A file with every switch, and its choices in a comment.
    pub fn to_toml(&self) -> String {
        store::rules_text(self)
    }

    /// Says what these rules are.
    pub fn explain(&self) -> Explanation {
        self.explained(self.to_toml())
    }
}

impl Log {
    /// Reads a log. `table` gives the rules, the sides, the fewest players at a round, and the
    /// dice of each player in the order that the log first names them.
    pub fn parse(text: &str, table: &Game) -> Result<Self, Error> {
        Ok(Self::read(text, table, false)?)
    }

    /// The same for a log of matches. [`Log::parse`] follows a match too, but only where its cups or
    /// its remarks show that dice are lost.
    pub fn parse_match(text: &str, table: &Game) -> Result<Self, Error> {
        Ok(Self::read(text, table, true)?)
    }
}

impl Profiles {
    /// Reads a list of opponents, with commas between. Each is `rational`, `irrational`, a
    /// simulated person such as `bluffer`, or the name of a profile.
    pub fn opponents(&self, names: &str) -> Result<Vec<Habits>, Error> {
        Ok(self.habits_of(names)?)
    }

    /// Adds the rounds of `logs` that are new, and estimates their players afresh. An error
    /// changes nothing.
    pub fn learn(
        &mut self,
        logs: &[Log],
        doubtful: Doubtful,
        monitor: &dyn Monitor,
    ) -> Result<Learnt, Error> {
        Ok(self.absorb(logs, doubtful, &Budget::new(monitor))?)
    }

    /// Reads a profiles file of any version. An empty one knows nobody.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Ok(store::parse_profiles(text)?)
    }

    /// The content of its file.
    pub fn to_json(&self) -> String {
        store::profiles_text(self)
    }
}
