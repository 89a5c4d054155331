//! Parsing of the command line, with errors that say what a number should have been.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseIntError};

use app::defaults::MAX_THREADS;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgMatches, Command, Parser};

use crate::plot::PlotFile;
use crate::text::sanitise;

/// Parses the process's arguments, or exits with help or an error. Also gives the values of `--plot` and `--title`.
pub fn parse<P: Parser>() -> (P, Option<PlotFile>, Option<String>) {
    take_negative_numbers(take_titles(P::command()))
        .try_get_matches()
        .and_then(|matches| {
            Ok((P::from_arg_matches(&matches)?, value(&matches, "plot"), value(&matches, "title")))
        })
        .unwrap_or_else(|error| explain_number(&error).unwrap_or(error).exit())
}

/// The value of an argument of the innermost command, if it has one.
fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    match matches.subcommand() {
        Some((_, matches)) => value(matches, name),
        None => matches.try_get_one(name).ok()?.cloned(),
    }
}

/// Gives `--title` to every command that has `--plot`.
fn take_titles(command: Command) -> Command {
    let plot = command.get_arguments().find(|argument| argument.get_id() == "plot");
    let title = plot.map(|plot| {
        let title = Arg::new("title")
            .long("title")
            .value_name("TEXT")
            .requires("plot")
            .help("The title of the plot");
        title.help_heading(None).display_order(plot.get_display_order())
    });
    command.args(title).mut_subcommands(take_titles)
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
        take_negative_numbers(take_titles(crate::Cli::command())).debug_assert();
    }
}
