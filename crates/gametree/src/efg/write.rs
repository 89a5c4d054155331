//! Writes a tree as an `.efg` text.

use std::io::{self, Write};

use base::words::joined;
use cells::gambit::quoted;

use crate::Tree;
use crate::tree::Node;

impl Tree {
    /// Writes the game in Gambit's `.efg` format, with every number as a fraction.
    pub fn write_efg(&self, out: &mut dyn Write) -> io::Result<()> {
        let labels = |labels: &[String]| joined(labels.iter().map(|label| quoted(label)), " ");
        writeln!(out, "EFG 2 R {} {{ {} }}", quoted(&self.title), labels(&self.players))?;
        // Each distinct line is spelt once.
        let terminals =
            Vec::from_iter(self.payoffs.iter().zip(1..).map(|(payoff, number): (_, u32)| {
                format!("t \"\" {number} \"\" {{ {payoff} {} }}\n", &self.total - payoff)
            }));
        let chances =
            Vec::from_iter(self.lotteries.iter().zip(1..).map(|(lottery, number): (_, u32)| {
                let branches = lottery.actions.iter().zip(&lottery.probabilities);
                let branches = branches
                    .map(|(action, probability)| format!("{} {probability}", quoted(action)));
                format!("c \"\" {number} \"\" {{ {} }} 0\n", joined(branches, " "))
            }));
        let decisions = [0, 1].map(|player| {
            Vec::from_iter(self.infosets[player].iter().map(|set| {
                let (name, actions) = (quoted(&set.name), labels(&set.actions));
                format!("p \"\" {} {} {name} {{ {actions} }} 0\n", player + 1, set.number)
            }))
        });
        self.nodes.iter().try_for_each(|&node| {
            let line = match node {
                Node::Terminal(payoff) => &terminals[payoff as usize],
                Node::Chance(lottery) => &chances[lottery as usize],
                Node::Decision { player, set } => &decisions[player as usize][set as usize],
            };
            out.write_all(line.as_bytes())
        })
    }
}
