//! Parsing of the command line, with errors that say what a number should have been.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseIntError};

use app::defaults::MAX_THREADS;
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, Parser};

use crate::plot::PlotFile;
use crate::text::sanitise;

/// Parses the process's arguments, or exits with help or an error. Also gives the value of `--plot`.
pub fn parse<P: Parser>() -> (P, Option<PlotFile>) {
    take_negative_numbers(P::command())
        .try_get_matches()
        .and_then(|matches| Ok((P::from_arg_matches(&matches)?, plot_file(&matches))))
        .unwrap_or_else(|error| explain_number(&error).unwrap_or(error).exit())
}

fn plot_file(matches: &ArgMatches) -> Option<PlotFile> {
    match matches.subcommand() {
        Some((_, matches)) => plot_file(matches),
        None => matches.try_get_one("plot").ok()?.cloned(),
    }
}

/// Parses the value of `--threads`.
pub fn threads(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads))
        .ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

/// Lets `-3` reach the parser of its value, which can say what is wrong with it.
fn take_negative_numbers(command: Command) -> Command {
    command
        .mut_args(|argument| {
            let takes_values = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_values)
        })
        .mut_subcommands(take_negative_numbers)
}

/// Rewords "invalid digit found in string" and its like.
fn explain_number(error: &clap::Error) -> Option<clap::Error> {
    let value = error.get(ContextKind::InvalidValue)?.to_string();
    let argument = error.get(ContextKind::InvalidArg)?;
    let source = error.source()?;
    let negative = value.parse::<f64>().is_ok_and(|number| number < 0.0);
    let fix = match source.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow) => "it is too large; give a smaller whole number",
        Some(_) if negative => "it cannot be negative; give a whole number",
        None if negative && source.to_string().contains(" is not in 0..") => {
            "it cannot be negative; give a whole number"
        }
        Some(IntErrorKind::Zero) => "give a whole number, 1 or more",
        Some(_) => "give a whole number, in plain digits",
        None => return None,
    };
    let message = format!("invalid value '{}' for '{argument}': {fix}\n", sanitise(&value));
    Some(clap::Error::raw(ErrorKind::ValueValidation, message))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[derive(Parser)]
    struct Sizes {
        narrow: u32,
        wide: usize,
    }

    fn complaint(narrow: &str, wide: &str) -> String {
        let command = take_negative_numbers(Sizes::command());
        let error = command.try_get_matches_from(["sizes", narrow, wide]).unwrap_err();
        explain_number(&error).unwrap().to_string()
    }

    #[test]
    fn a_wrong_number_is_explained() {
        assert!(complaint("-3", "1").contains("cannot be negative"));
        assert!(complaint("1", "-3").contains("cannot be negative"));
        assert!(complaint("2.5", "1").contains("whole number"));
        assert!(complaint("1", "99999999999999999999999").contains("too large"));
    }

    #[test]
    fn the_commands_are_consistent() {
        take_negative_numbers(crate::Cli::command()).debug_assert();
    }
}
