//! The dialogue of an interactive game.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};

use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::text::sanitise_lines;

/// Talks to a player: on stdout, or under `--json` on stderr, which leaves stdout to the result.
pub struct Prompt {
    input: Box<dyn BufRead>,
    output: Box<dyn Write>,
    /// A terminal shows what is typed; otherwise the transcript needs it written out.
    echo: bool,
}

impl Prompt {
    pub fn new(context: &Context) -> Self {
        let output: Box<dyn Write> =
            if context.json() { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        Self { input: Box::new(io::stdin().lock()), output, echo: !io::stdin().is_terminal() }
    }

    /// Says a line.
    pub fn say(&mut self, line: impl Display) -> Result<(), Failure> {
        Ok(writeln!(self.output, "{}", sanitise_lines(&line.to_string()))?)
    }

    /// Asks until `parse` accepts the trimmed answer, and shows each of its errors.
    ///
    /// Gives `None` at the end of the input, or when the player types `quit` or `exit`.
    pub fn ask<T, E: Display>(
        &mut self,
        question: impl Display,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        loop {
            write!(self.output, "{question} ")?;
            self.output.flush()?;
            let Some(answer) = input::line(&mut self.input)? else {
                writeln!(self.output)?;
                return Ok(None);
            };
            if self.echo {
                self.say(&answer)?;
            }
            if ["quit", "exit"].iter().any(|word| answer.eq_ignore_ascii_case(word)) {
                return Ok(None);
            }
            match parse(&answer) {
                Ok(value) => return Ok(Some(value)),
                Err(mistake) => self.say(mistake)?,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_asked_again_and_the_end_is_clean() {
        let input = Box::new(&b"\xff\nseven\r\n 7 \r\nQuit\n"[..]);
        let mut prompt = Prompt { input, output: Box::new(io::sink()), echo: true };
        let mut number = || prompt.ask("Number?", str::parse::<u8>).unwrap();
        assert_eq!([number(), number(), number()], [Some(7), None, None]);
    }
}
