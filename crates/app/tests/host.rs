//! The application takes its clock, its memory and its folders from its host alone.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base::Silent;
use bluff_app::dice::{Advise, Arena, Learn, Mine, Solve, TableSpec};
use bluff_app::page::{Page, Reply};
use bluff_app::{App, Clock, Code, Host, Notice, Source, matrix};
use dice::{Doubtful, Model};
use serde_json::{Value, json};

/// A clock that reads whatever it is set to.
#[derive(Clone, Default)]
struct Dial(Arc<AtomicU64>);

impl Clock for Dial {
    fn seconds(&self) -> f64 {
        self.0.load(SeqCst) as f64
    }
}

fn small() -> TableSpec {
    TableSpec { dice: Some("1".into()), sides: Some(3), ..TableSpec::default() }
}

fn host_in(folder: &Path) -> Host {
    Host { cache: Some(folder.join("cache")), data: Some(folder.join("data")), ..Host::system() }
}

#[test]
fn the_cache_and_the_profiles_are_in_the_hosts_folders() {
    let folder = tempfile::tempdir().unwrap();
    let logs = vec![Source::Given(b"Ann 3x4, Bob liar".into(), None)];
    let learn = Learn {
        table: TableSpec::default(),
        logs,
        is_match: false,
        doubtful: Doubtful::Ask,
        profiles: None,
    };
    App::quiet(&host_in(folder.path())).ask(learn).unwrap();
    let mine = Mine { hand: Some("2".into()), counts: None };
    let (model, opponents) = (Some(Model::Equilibrium), Some("Ann".into()));
    let advise = Advise { table: small(), mine, model, opponents, ..Advise::default() };
    App::quiet(&host_in(folder.path())).ask(advise).unwrap();

    let files = |name| fs::read_dir(folder.path().join(name)).unwrap().count();
    assert_eq!([files("data"), files("cache")], [1, 2]);
}

#[test]
fn a_bad_arena_is_refused_before_the_quick_solve() {
    let folder = tempfile::tempdir().unwrap();
    let ask = |players: usize, rounds, log: &str| {
        App::quiet(&host_in(folder.path())).ask(Arena {
            is_match: false,
            table: small(),
            players: (0..players).map(|_| Model::Equilibrium.into()).collect(),
            strategy: None,
            profiles: None,
            rounds: Some(rounds),
            seed: 0,
            learn: None,
            log: Some(folder.path().join(log)),
            force: false,
        })
    };
    assert!(
        ask(1, 10, "log").is_err() && ask(2, 0, "log").is_err() && ask(2, 10, "no/log").is_err()
    );
    assert!(!folder.path().join("cache").exists());
    assert!(ask(2, 10, "log").is_ok() && folder.path().join("cache").exists());
}

fn parsed(reply: Reply) -> Value {
    let Reply::Json(text) = reply else { panic!("it is a file") };
    serde_json::from_str(&text).unwrap()
}

#[test]
fn without_threads_a_solve_goes_on_as_it_is_asked_about_and_finds_the_same() {
    let page = Page::new(Host { threads: None, ..Host::system() });
    let call = |method, path: &str, body: Value| {
        parsed(page.call(method, path, body.to_string().as_bytes(), Arc::new(Silent)).unwrap())
    };
    let mut status =
        call("POST", "dice/solves", json!({"table": {"dice": [2, 2]}, "target": 1e-3}));
    assert_eq!((&status["running"], &status["trace"]), (&json!(true), &json!([])));
    while status["running"] == true {
        status = call("GET", &format!("dice/solves/{}", status["id"].as_str().unwrap()), json!({}));
    }
    let table = Some(TableSpec { dice: Some("2".into()), ..TableSpec::default() });
    let whole = App::quiet(&Host { cache: None, ..Host::system() })
        .ask(Solve { table, ..Solve::default() })
        .unwrap()
        .answer;
    assert_eq!(status["proof"]["lower"], whole.certificate.lower);
    assert_eq!(call("POST", "matrix/solve", json!({"text": "1 0\n0 1"}))["value"], 0.5);
}

#[test]
fn a_solve_that_nobody_asks_about_stops() {
    let clock = Dial::default();
    let page = Page::new(Host { clock: Box::new(clock.clone()), ..Host::system() });
    let call = |method, path: &str, body: Value| {
        let answer = page.call(method, path, body.to_string().as_bytes(), Arc::new(Silent));
        answer.map(parsed).map_err(|error| error.code)
    };
    let endless = json!({"table": {"dice": [3, 3]}, "target": 1e-6, "time_limit": 120});
    let solves = [(); 2].map(|()| call("POST", "dice/solves", endless.clone()).unwrap());
    clock.0.store(10, SeqCst);
    assert_eq!(call("POST", "dice/solves", endless), Err(Code::Busy));

    clock.0.store(11, SeqCst);
    for solve in solves {
        // Asking for its status would renew its lease, and exploring it does not.
        let path = format!("dice/solves/{}", solve["id"].as_str().unwrap());
        while call("POST", &format!("{path}/explore"), json!({})) == Err(Code::Unsolved) {
            std::thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(call("GET", &path, json!({})).unwrap()["result"]["stopped"], "interrupt");
    }
}

#[test]
fn exact_work_says_so_once_it_has_proved_long() {
    let notices = |exact: bool, pace: u64| {
        let clock = Dial::default();
        let host = Host { clock: Box::new(clock.clone()), ..Host::system() };
        let heard = Mutex::new(Vec::new());
        let listener = |notice: Notice| {
            if let Notice::Remark(message) = notice {
                heard.lock().unwrap().push(message.spelt(|(name, _)| name.to_owned()));
            }
        };
        let monitor = |_| clock.0.fetch_add(pace, SeqCst) < u64::MAX;
        let text = Source::Given(b"0 -1 2\n1 0 -3\n-2 3 1/3".into(), None);
        let payoffs = matrix::Payoffs::Text(text, Default::default());
        let solve = matrix::Solve { payoffs, options: zerosum::Options::default().exact(exact) };
        App { host: &host, monitor: &monitor, listener: &listener }.ask(solve).unwrap();
        heard.into_inner().unwrap()
    };
    let slow = notices(true, 1);
    assert!(slow.len() == 1 && slow[0].contains("exact") && slow[0].ends_with("(time_limit)"));
    assert!(notices(true, 0).is_empty() && notices(false, 1).is_empty());
}
