//! Rounds and matches that are played out: in the arena, or against a person.

use std::path::PathBuf;

use dice::{Advice, AdviceOptions, ArenaOptions, Game, Model, Review, Session, Showdown};
use dice::{Card, CardHint, CardPolicy, Scoreboard, Tournament, View};
use serde::Serialize;

use super::lineup::Lineup;
use super::stored::Strategies;
use super::{AtTable, PlayerSpec, Stored, TableSpec, cards};
use crate::files::Existing;
use crate::{App, Error, Request, Result, defaults};

pub struct Arena {
    pub table: TableSpec,
    /// A name may be a list, with commas between. With a strategy, one name alone is the equilibrium's opponent.
    pub players: Vec<PlayerSpec>,
    pub strategy: Option<Stored>,
    pub profiles: Option<PathBuf>,
    /// Whether to play whole matches. The strategy of a match does so too.
    pub is_match: bool,
    /// How many rounds, or matches.
    pub rounds: Option<u64>,
    pub seed: u64,
    pub learn: Option<u64>,
    pub log: Option<PathBuf>,
    /// Whether `log` may be replaced.
    pub force: bool,
}

impl Request for Arena {
    type Answer = AtTable<Tournament>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let (mut players, profiles) = (Vec::new(), self.profiles.as_deref());
        for list in self.players {
            players.extend(list.listed(profiles, app)?);
        }
        match (players.len(), &self.strategy) {
            (0, None) => players = vec![Model::Bayes.into(), Model::Threshold.into()],
            (0, Some(_)) => players = vec![Model::Equilibrium.into(), Model::Bayes.into()],
            (1, Some(_)) => players.insert(0, Model::Equilibrium.into()),
            (_, Some(_)) if !players.iter().any(PlayerSpec::is_equilibrium) => {
                return Err(Error::bad_input(
                    "nobody plays the strategy; name one player `equilibrium`",
                ));
            }
            _ => {}
        }
        let given = players.len();
        let table = if given > 2 { self.table.with_default_players(given) } else { self.table };
        let mut lineup =
            Lineup::new(&table, players, self.strategy, Some(self.is_match), profiles, app)?;
        let mut options = ArenaOptions::default().matches(lineup.is_match);
        options.rounds =
            self.rounds.unwrap_or(if lineup.is_match { defaults::MATCHES } else { options.rounds });
        (options.seed, options.learn, options.log) = (self.seed, self.learn, self.log.is_some());
        // Seating the equilibrium may take a solve.
        lineup.game.check_arena(given, &options)?;
        let claim = |log| app.host.files.claim(log, Existing::Keep.unless(self.force));
        let _lock = self.log.as_deref().map(claim).transpose()?;
        let game = lineup.game.clone();
        let answer = game.arena(&lineup.seat(app)?, &options, app.monitor)?;
        if let (Some(log), Some(path)) = (&answer.log, &self.log) {
            base::files::write(path, &log.to_csv())?;
        }
        Ok(AtTable { game, seat: 0, answer })
    }
}

/// Starts a person's rounds against one player in every other seat.
#[derive(Default)]
pub struct Play {
    pub table: TableSpec,
    /// Unless given, it is the model that advises at this table by default.
    pub opponent: Option<String>,
    pub strategy: Option<Stored>,
    pub profiles: Option<PathBuf>,
    pub seed: Option<u64>,
    /// The person's seat in the first of some single rounds, from 0.
    pub seat: usize,
    /// Whether to play a whole match. The strategy of a match does so too.
    pub is_match: bool,
    /// Whether the hints follow the card, and each move is checked against it.
    pub drill: bool,
}

/// Those rounds, in progress.
pub struct Sitting {
    pub opponent: String,
    /// It holds the seed, and whoever knows that knows the dice.
    pub score: Score,
    session: Session,
    /// What the hints and the reviews follow, if the equilibrium is at the table.
    strategies: Option<Strategies>,
    /// The cards of a drill.
    cards: Option<Vec<Card>>,
}

/// How well the person has kept to the card.
#[derive(Default, Serialize)]
pub struct Drill {
    pub moves: u64,
    /// Those that the card might have made too.
    pub on_card: u64,
}

/// The rounds that have ended.
#[derive(Default, Serialize)]
pub struct Score {
    pub seed: u64,
    pub rounds: usize,
    pub wins: u64,
    pub losses: u64,
    pub showdowns: Vec<Showdown>,
    pub reviews: Vec<Review>,
    /// What all the decisions cost.
    pub total_cost: f64,
    /// Where a match stands.
    pub scoreboard: Option<Scoreboard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<Drill>,
}

impl Request for Play {
    type Answer = Sitting;

    fn answer(self, app: &App) -> Result<Sitting> {
        let who = match (self.opponent, &self.strategy) {
            (Some(name), _) => PlayerSpec::Named(name),
            (None, Some(_)) => Model::Equilibrium.into(),
            (None, None) => defaults::model(&self.table.game(None, app)?).into(),
        };
        let profiles = self.profiles.as_deref();
        let mut lineup =
            Lineup::new(&self.table, vec![who], self.strategy, Some(self.is_match), profiles, app)?;
        let (game, seed) = (lineup.game.clone(), app.seed_or_fresh(self.seed)?);
        let player = lineup.seat(app)?.remove(0);
        let cards = self.drill.then(|| cards::for_play(&game, lineup.is_match, app)).transpose()?;
        let opponent = player.name().to_owned();
        let session = match lineup.is_match {
            true => Session::new_match(&game, player, seed)?,
            false => Session::new(&game, player, self.seat, seed)?,
        };
        let (scoreboard, drill) =
            (session.view().scoreboard.clone(), self.drill.then(Drill::default));
        let score = Score { seed, scoreboard, drill, ..Score::default() };
        let mut sitting =
            Sitting { opponent, score, session, strategies: lineup.strategies, cards };
        sitting.keep_score()?;
        Ok(sitting)
    }
}

impl Sitting {
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn view(&self) -> &View {
        self.session.view()
    }

    /// The review of this round, once it has ended.
    pub fn review(&self) -> Option<&Review> {
        self.score.reviews.last().filter(|review| review.round == self.view().round)
    }

    pub fn hint(&self) -> Result<Advice> {
        Ok(self.session.hint(&self.game().adviser(&self.coach())?)?)
    }

    /// In a drill, what the card would have the person do now.
    pub fn card_hint(&self) -> Result<Option<CardHint>> {
        let hint =
            |cards: &Vec<Card>| CardPolicy::new(self.game(), cards)?.hint(self.session.info_set());
        Ok(self.cards.as_ref().map(hint).transpose()?)
    }

    /// Whether this is a match, and has ended for the person.
    pub fn is_over(&self) -> bool {
        self.session.is_over()
    }

    fn coach(&self) -> AdviceOptions {
        self.strategies
            .as_ref()
            .map(|strategies| AdviceOptions::equilibrium(strategies.round(self.game())))
            .unwrap_or_default()
    }

    /// Makes the person's move, as they typed it. A mistake changes nothing.
    /// In a drill, a move that the card never makes there gives the hint that it missed.
    pub fn say(&mut self, text: &str) -> Result<Option<CardHint>> {
        let hint = self.card_hint()?;
        self.session.say(text)?;
        self.keep_score()?;
        let missed = hint
            .filter(|hint| hint.mix.iter().all(|part| Some(part.0) != self.session.last_action()));
        if let Some(drill) = &mut self.score.drill {
            drill.moves += 1;
            drill.on_card += u64::from(missed.is_none());
        }
        Ok(missed)
    }

    pub fn next_round(&mut self) -> Result<()> {
        self.session.next_round()?;
        self.keep_score()
    }

    fn keep_score(&mut self) -> Result<()> {
        let (coach, view, score) = (self.coach(), self.session.view(), &mut self.score);
        if let Some(showdown) = &view.showdown {
            let review = self.session.review(&coach)?;
            score.total_cost += review.total_cost;
            score.reviews.push(review);
            score.scoreboard.clone_from(&view.scoreboard);
            score.showdowns.push(showdown.clone());
            (score.rounds, score.wins, score.losses) = (score.rounds + 1, view.wins, view.losses);
        }
        Ok(())
    }
}
