//! What `--analyse` adds to a solution's text.

use std::io::{self, Write};

use app::matrix::Solved;

use super::side::{LIST_ALL_UP_TO, Side, rounded};
use crate::text::{TextTable, sanitise};

pub fn describe(out: &mut dyn Write, answer: &Solved) -> io::Result<()> {
    let (Some(analysis), sides) = (&answer.solution.analysis, Side::both(answer)) else {
        return Ok(());
    };
    for (side, own) in sides.iter().filter_map(|side| Some((side, side.analysis.as_ref()?))) {
        let verdict = if own.is_unique {
            "the optimal strategy is unique"
        } else {
            "there are other optimal strategies"
        };
        let mut table =
            TextTable::new(["", "", "over all optima", "payoff", "dominated"]).left(0..5);
        for (k, range) in own.ranges.iter().enumerate() {
            let [least, most] = own
                .exact_ranges
                .map_or_else(|| range.map(|end| rounded(end, 6)), |exact| exact[k].clone());
            let range = if least == most { least } else { format!("{least} to {most}") };
            table.row([
                String::new(),
                side.label(k),
                range,
                rounded(own.payoffs[k], 9),
                side.dominance(&own.dominated[k]),
            ]);
        }
        write!(out, "\n{}: {verdict}\n{table}", sanitise(&side.name))?;
    }
    writeln!(
        out,
        "\nA payoff is the row player's, against the other player's mix above. A strategy is weakly dominated\n\
         by what is never worse, and strictly by what is always better."
    )?;
    let [rows, columns] = &sides;
    if answer.shape.0.max(answer.shape.1) > LIST_ALL_UP_TO {
        return writeln!(
            out,
            "With --json, the answer also says how the value moves with each payoff."
        );
    }
    let margin = || [String::new(), String::new()].into_iter();
    let mut table =
        TextTable::new(margin().chain((0..answer.shape.1).map(|j| columns.label(j)))).left(0..2);
    for (i, (rises, falls)) in analysis.value_rises.iter().zip(&analysis.value_falls).enumerate() {
        let rate = |(&rise, &fall): (&f64, &f64)| match rise == fall {
            true => rounded(rise, 4),
            false => format!("{} up, {} down", rounded(rise, 4), rounded(fall, 4)),
        };
        table.row(
            [String::new(), rows.label(i)].into_iter().chain(rises.iter().zip(falls).map(rate)),
        );
    }
    write!(out, "\nHow fast the value moves with a small change in one payoff\n{table}")
}
