//! Plays `bayes` against `typical`, and compares the `win` of each action that it takes with how the
//! round ends.
//!
//! `cargo run --release -p bluff-benches --example calibration -- PLAYERS ROUNDS`

use dice::policy::{Error, InfoSet};
use dice::{AdviceOptions, Budget, Game, Profiles, Referee, Rules};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let players = arguments.next().ok_or("give the number of players")?.parse()?;
    let rounds: u64 = arguments.next().ok_or("give the number of rounds")?.parse()?;
    let game = Game::new(Rules::default(), &vec![5; players], 6)?;
    let adviser = game.adviser(&AdviceOptions::default())?;
    let typical = game.player("typical", &Profiles::default())?.policy(&game)?;

    let play = |number: u64| -> Result<Vec<(f64, bool)>, Error> {
        let (mut referee, me) = (Referee::deal(&game, number), number as usize % players);
        let (mut luck, mut wins) = (rand_pcg::Pcg64Mcg::seed_from_u64(number), Vec::new());
        while let Some(seat) = referee.turn() {
            let (round, hand) = (referee.round(), &referee.hands()[seat]);
            let action = if seat == me {
                let advice = adviser.advise(round, hand)?;
                let action = advice.draw(luck.random());
                let taken = advice.options.iter().find(|choice| choice.action == action);
                wins.push(taken.and_then(|choice| choice.win).ok_or("an action has no `win`")?);
                action
            } else {
                typical.act(
                    InfoSet { game: &game, round, seat, hand, full_cup: 5 },
                    luck.random(),
                    &Budget::unlimited(),
                )?
            };
            referee.act(action)?;
        }
        let survived = referee.showdown().is_some_and(|showdown| showdown.loser != me);
        Ok(wins.into_iter().map(|win| (win, survived)).collect())
    };
    let turns: Vec<_> = (0..rounds).into_par_iter().map(play).collect::<Result<_, _>>()?;

    let mut tenths = [(0.0, 0.0, 0.0); 10];
    for &(win, survived) in turns.iter().flatten() {
        let (count, predicted, happened) = &mut tenths[((10.0 * win) as usize).min(9)];
        *count += 1.0;
        *predicted += win;
        *happened += f64::from(survived);
    }
    println!("tenth  turns  predicted  happened  standard error");
    for (tenth, (count, predicted, happened)) in tenths.into_iter().enumerate() {
        if count > 0.0 {
            let (predicted, happened) = (100.0 * predicted / count, 100.0 * happened / count);
            let error = (happened * (100.0 - happened) / count).sqrt();
            println!("{tenth:>5}  {count:>5}  {predicted:>9.1}  {happened:>8.1}  {error:>14.1}");
        }
    }
    Ok(())
}
