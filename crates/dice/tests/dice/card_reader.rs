//! A reader of a card's printed lines. It knows the rules of the game, and nothing of how a card is stored.

use std::collections::BTreeMap;

use dice::{Bid, Game, Hand, Round};
use serde_json::{Value, json};

pub type Chances = BTreeMap<String, f64>;

pub struct Reader<'a> {
    game: &'a Game,
    rules: Value,
    lines: &'a [String],
}

fn between<'a>(text: &'a str, start: &str, ends: &[char]) -> Option<&'a str> {
    text.split_once(start)?.1.split(ends).next()
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game, lines: &'a [String]) -> Self {
        Self { game, rules: json!(game.rules()), lines }
    }

    fn says(&self, words: &str) -> bool {
        self.lines.iter().any(|line| line.contains(words))
    }

    /// The word that follows these words.
    fn after(&self, words: &str) -> Option<&str> {
        self.lines.iter().find_map(|line| between(line, words, &[' ', ',', '.']))
    }

    fn then(&self, round: &Round, bid: Bid) -> Round {
        let mut round = round.clone();
        self.game.bid(&mut round, bid).unwrap();
        round
    }

    fn wild_face(&self) -> Option<usize> {
        let face = [("ones", 1), ("highest", self.game.sides())]
            .into_iter()
            .find(|wild| self.rules["wild"] == wild.0);
        face.map(|wild| wild.1).filter(|_| self.rules["palifico"] == false)
    }

    /// Whether the last bid is in zhai, or nothing is wild any more.
    fn is_plain(&self, bids: &[Bid]) -> bool {
        let ending = match self.rules["wilds_end"].as_str().unwrap() {
            "never" => 0,
            "opening" => 1,
            _ => bids.len(),
        };
        bids.last().is_some_and(|bid| bid.is_zhai())
            || bids.iter().take(ending).any(|bid| Some(bid.face()) == self.wild_face())
    }

    /// The need of the round's last bid.
    fn need(&self, round: &Round, hand: &Hand) -> i64 {
        let bid = round.last().unwrap();
        let ended =
            self.is_plain(&Vec::from_iter(round.bids().iter().map(|bid| bid.with_zhai(false))));
        let is_added = bid.is_zhai() && self.says("for a zhai bid")
            || Some(bid.face()) == self.wild_face() && self.says("for a bid on ")
            || ended && self.says("for every bid once nothing is wild");
        let added = if is_added { self.after("Add ").unwrap().parse().unwrap() } else { 0 };
        bid.count() as i64 - self.game.matching(round, hand).unwrap() as i64 + added
    }

    /// The bid that is made here with any hand.
    fn fixed_bid(&self, round: &Round) -> Option<Bid> {
        let written = match self.is_plain(round.bids()) {
            false => self.after("hand, open with "),
            true => self.after(", bid "),
        };
        let bid =
            self.game.raises(round).into_iter().find(|bid| Some(&*bid.to_string()) == written)?;
        let falls = round.last().is_some_and(|last| last.count() > bid.count());
        (!(falls && self.says("whose count is no higher"))).then_some(bid)
    }

    fn has_raised(&self, round: &Round) -> bool {
        let mut before = Round::default();
        round.bids().iter().any(|&bid| {
            let is_raise = self.game.turn(&before) == self.game.turn(round)
                && self.fixed_bid(&before) != Some(bid);
            before = self.then(&before, bid);
            is_raise
        })
    }

    /// The moves for this turn, as they are written.
    fn cell(&self, round: &Round, hand: &Hand, best: Bid) -> &str {
        if round.last().is_none() {
            return between(&self.lines[0], "Open with the move: ", &['.']).unwrap();
        }
        let (start, need) = (
            if self.has_raised(round) { "At a later" } else { "At my first" },
            self.need(round, hand),
        );
        let is_row = |line: &&String| {
            let written = between(line, "needs ", &[':']).unwrap();
            written
                .strip_suffix(" or less")
                .map_or(written == need.to_string(), |most| need <= most.parse().unwrap())
        };
        let Some(row) = self.lines.iter().filter(|line| line.starts_with(start)).find(is_row)
        else {
            return "challenge";
        };
        let is_good = self.need(&self.then(round, best), hand)
            <= self.after("needs at most ").unwrap().parse().unwrap();
        let label = if is_good { "with a good raise, " } else { "with a poor one, " };
        between(row, label, &[';', '.']).or(between(row, ": ", &['.'])).unwrap()
    }

    /// The actions among which a move draws evenly.
    fn actions(&self, made: &str, round: &Round, best: Bid) -> Vec<String> {
        let (mut bids, last) = (self.game.raises(round), round.last());
        match made {
            "challenge" => return vec![made.into()],
            "best" => bids.clear(),
            "theirs" => bids.retain(|&bid| {
                last.map(|last| (last.count() + 1, last.face(), last.is_zhai()))
                    == Some((bid.count(), bid.face(), bid.is_zhai()))
            }),
            "any" => {
                let aside = if self.says("ones aside") {
                    Some(1)
                } else {
                    self.wild_face().filter(|_| self.says("the wild face aside"))
                };
                let is_zhai = self.says("zhai if the last bid is, and only then")
                    && last.is_some_and(|last| last.is_zhai());
                bids.retain(|bid| Some(bid.face()) != aside && bid.is_zhai() == is_zhai);
                let lowest = bids.iter().map(|bid| bid.count()).min();
                bids.retain(|bid| Some(bid.count()) == lowest);
            }
            _ => panic!("the card does not say what `{made}` means"),
        }
        bids.extend(bids.is_empty().then_some(best));
        bids.iter().map(Bid::to_string).collect()
    }

    /// What the words say to do.
    pub fn chances(&self, round: &Round, hand: &Hand) -> Chances {
        let rank =
            |&bid: &Bid| (-self.need(&self.then(round, bid), hand), bid.face(), bid.is_zhai());
        let (None, Some(best)) =
            (self.fixed_bid(round), self.game.raises(round).into_iter().max_by_key(rank))
        else {
            return [(
                self.fixed_bid(round).map_or("challenge".into(), |bid| bid.to_string()),
                1.0,
            )]
            .into();
        };
        let (mut chances, mut left) = (Chances::new(), 6.0);
        for part in
            self.cell(round, hand, best).split(", ").map(|part| part.trim_start_matches("else "))
        {
            let (sixths, made) = (
                part.split(' ').next().unwrap().parse().unwrap_or(left),
                part.rsplit(' ').next().unwrap(),
            );
            let actions = self.actions(made, round, best);
            for action in &actions {
                *chances.entry(action.clone()).or_default() += sixths / 6.0 / actions.len() as f64;
            }
            left -= sixths;
        }
        chances
    }
}
