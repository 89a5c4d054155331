//! Solving a pasted matrix.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zerosum::{Note, Options, ReadOptions};

use super::{Call, Page, Reply, limits, reply};
use crate::matrix::{Payoffs, Solve, Solved, echo};
use crate::{App, Result, Source};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    text: String,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    analyse: bool,
    #[serde(default)]
    layout: ReadOptions,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    solved: Solved,
    /// Its `payoffs` as fractions, if the answer is exact.
    exact_payoffs: Option<Vec<Vec<String>>>,
    /// The notes again, for a client to translate.
    remarks: Vec<Value>,
}

pub fn solve(page: &Page, call: Call) -> Result<Reply> {
    let (body, _slot) = (call.read()?, page.matrix_solves.take()?);
    let monitor = call.monitor;
    page.wait_for(move |host| answer(body, &App { monitor: &*monitor, ..App::quiet(host) }))
}

fn answer(body: Body, app: &App) -> Result<Reply> {
    let (game, labels) =
        Payoffs::Text(Source::Given(body.text.into(), None), body.layout).read(app)?;
    let (rows, columns) = game.shape();
    limits::PAYOFFS.check(rows * columns)?;
    let payoffs = echo(&game);
    let exact_payoffs = (body.exact && payoffs.is_some()).then(|| game.fractions()).flatten();
    let options = Options::default()
        .exact(body.exact)
        .analyse(body.analyse)
        .time_limit(limits::MATRIX_SECONDS);
    let solved = app.ask(Solve { payoffs: Payoffs::Numbers(game), options })?;
    let remark = |note: &Note| {
        let parts = json!(note);
        json!({ "kind": parts["kind"], "text": parts["text"], "message": note.to_string() })
    };
    let remarks = labels.noted().iter().map(remark).collect();
    reply(&Answer { solved: Solved { labels, payoffs, ..solved }, exact_payoffs, remarks })
}
