//! A rule set in words.

use super::Rules;
use super::choices::{
    CalzaBarred, Fei, NextOpener, Ones, OnesReturn, PalificoChange, Penalty, Raise, Straight, Wild,
    WildsEnd, Zhai,
};

impl Rules {
    /// These rules in English, a sentence or two for each.
    pub fn explain(&self) -> Vec<&'static str> {
        let mut words = vec![
            "A bid claims at least so many dice of a face under all the cups. The next player \
             raises or challenges, and the bidder wins a challenge if the bid is true.",
        ];
        if self.palifico {
            words.push(
                "This is a palifico round: nothing is wild, a raise is a higher count of the \
                 opening's face, and any face that can be bid may open.",
            );
            words.extend(self.face_change());
        } else {
            words.extend(self.raising().into_iter().chain(self.wilds()).flatten());
        }
        words.extend(self.bar_rules().into_iter().flatten());
        words.extend(self.calling().into_iter().chain(self.matches()).flatten());
        if self.has_palifico() && !self.palifico {
            words.extend(self.face_change());
        }
        words
    }

    fn raising(&self) -> [Option<&'static str>; 3] {
        let raise = match self.raise {
            Raise::CountOrFace => "A raise is a higher count, or the same count of a higher face.",
            Raise::Strict => "In a raise neither count nor face may fall, and one must rise.",
            Raise::FaceOrCount => {
                "A raise is a higher face at any count, or the same face at a higher count."
            }
        };
        let ones = match self.ones {
            Ones::Lowest => "One is the lowest face.",
            Ones::Highest => "One is the highest face.",
            Ones::Halved if self.ones_return == OnesReturn::Double => {
                "From a count q, going to ones needs more than q/2, and coming back 2q."
            }
            Ones::Halved => "From a count q, going to ones needs ⌈q/2⌉, and coming back 2q + 1.",
            Ones::Barred => "Ones cannot be bid.",
        };
        let no_opening = !self.open_on_ones && self.ones != Ones::Barred;
        [Some(raise), Some(ones), no_opening.then_some("A round cannot open on ones.")]
    }

    fn wilds(&self) -> [Option<&'static str>; 2] {
        let wild = match self.wild {
            Wild::Ones if self.ones == Ones::Barred => "Ones are wild.",
            Wild::Ones => "Ones are wild, and a bid on ones counts ones only.",
            Wild::Highest => "The highest face is wild, and a bid on it counts only itself.",
            Wild::None => return [Some("Nothing is wild."), None],
        };
        let end = match self.wilds_end {
            WildsEnd::Never => None,
            WildsEnd::Opening => Some("Opening on the wild face ends the wilds for the round."),
            WildsEnd::AnyBid => Some("Any bid on the wild face ends the wilds for the round."),
        };
        [Some(wild), end]
    }

    fn face_change(&self) -> Option<&'static str> {
        (self.palifico_change == PalificoChange::OneDie).then_some(
            "In palifico, a player with one die may change the face, by an ordinary raise.",
        )
    }

    fn calling(&self) -> [Option<&'static str>; 5] {
        let calza = "Calza: anyone but the bidder may claim that the last bid is exactly right. If so they \
                     regain a die, up to what they began with, and if not they lose one. They open next.";
        let barred = match self.calza_barred {
            CalzaBarred::Palifico => "Calza is barred in a palifico round.",
            CalzaBarred::TwoPlayers => "Calza is barred with two players left.",
            CalzaBarred::Both => "Calza is barred in a palifico round, and with two players left.",
        };
        let not_in_turn = "The player whose turn it is may not call calza.";
        let pi = "劈 (pi) is a challenge for twice the stake. The bidder opens the cups, gives in for the \
                  stake as it was, or doubles again with 反劈 (fanpi). So may the other in turn, up to `pi_cap`.";
        [
            self.calza.then_some(calza),
            self.calza.then_some(barred),
            (self.calza && !self.calza_in_turn).then_some(not_in_turn),
            self.pi.then_some(pi),
            self.out_of_turn.then_some("Anyone but the bidder may challenge, in turn or not."),
        ]
    }

    fn matches(&self) -> [Option<&'static str>; 4] {
        let penalty = match self.penalty {
            Penalty::LoseDie => {
                "In a match, a round's loser gives up a die, and the last player with dice wins."
            }
            Penalty::ShedDie => {
                "In a match, a round's winner sheds a die, and the first player with none wins."
            }
            Penalty::Drink => {
                "In a match, a round's loser drinks, and is out at `drink_limit`. The cups stay full."
            }
        };
        let opener = match self.next_opener {
            NextOpener::Loser => {
                "The loser opens the next round, or if they are out, the next player."
            }
            NextOpener::Winner => "The winner opens the next round.",
        };
        [
Some(penalty),
Some(opener),
(self.has_palifico() && self.penalty != Penalty::Drink).then_some(
                "The first time that a player drops to one die, they open a palifico round, unless \
                 two players are left. Nothing is wild in it, and the face is locked.",
),
(self.ones == Ones::Halved).then_some(
                "The `perudo` preset follows Asmodée's edition of Perudo, without calza. Switches cover other editions.",
),
]
    }

    fn bar_rules(&self) -> [Option<&'static str>; 6] {
        let entering = match self.zhai {
            Zhai::Off => None,
            Zhai::Same => Some("Entering 斋 takes an ordinary raise, or the same bid made 斋."),
            Zhai::OneLess => Some("Entering 斋 from a count q takes q − 1."),
            Zhai::HalfPlusOne => Some("Entering 斋 from a count q takes ⌈q/2⌉ + 1."),
        };
        let leaving = match self.fei {
            Fei::Double => "飞: leaving 斋 from a count q takes 2q.",
            Fei::PlusTwo => "飞: leaving 斋 from a count q takes q + 2.",
            Fei::DoublePlusOne => "飞: leaving 斋 from a count q takes 2q + 1.",
        };
        let straight = match self.straight {
            Straight::Ordinary => None,
            Straight::Nothing => Some("顺子: a cup of five dice that all differ counts nothing."),
            Straight::Reroll => Some("顺子: a cup of five dice that all differ is rolled again."),
        };
        let opening = if self.has_zhai() {
            "P players open with a count of at least ⌈1.5P⌉, or P for 斋."
        } else {
            "P players open with a count of at least ⌈1.5P⌉."
        };
        [
            self.has_zhai().then_some(
                "斋 (3x5z): ones are not wild for that bid. A bid on ones is always 斋. After 斋, \
                 a marked bid stays there and an unmarked one is 飞.",
            ),
            entering.filter(|_| self.has_zhai()),
            self.has_zhai().then_some(leaving),
            self.baozi.then_some(
                "豹子: a cup that matches throughout with the help of wilds counts one extra, and \
                 a matching cup of identical dice two extra.",
            ),
            straight,
            self.minimum_opening.then_some(opening),
        ]
    }
}
