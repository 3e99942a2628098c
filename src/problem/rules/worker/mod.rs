//! The process that runs the rules.

mod answer;
mod fault;
mod game;
mod guard;
mod interpreter;
mod judging;
mod library;
mod link;
mod maths;
mod meter;
mod python;
mod range;
mod script;
mod session;
mod state;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::{env, process, thread};

use self::guard::Outbox;
use self::link::Link;
use self::script::Script;
use self::session::Service;
use super::wire::{NO_THREAD, Order, Program, Reply, Request, Summary, Turn, WORKER_FLAG};
use crate::game::Budget;
use crate::problem::{Inspection, Match};

/// What the top level of a rules file may cost.
const TOP_LEVEL: Budget = Budget { positions: 0, moves: 20_000_000, memory: 256 << 20 };
pub const TOP_LEVEL_ADDRESS_SPACE: u64 = guard::address_space(TOP_LEVEL.memory);

/// If this process was started as a worker, serves its parent and exits. Call it first in `main`.
pub fn serve_if_worker() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != WORKER_FLAG) {
        return;
    }
    let Some(parent) = arguments.next().and_then(|id| id.to_str()?.parse().ok()) else { return };
    let _ = work_for(parent);
    process::exit(1);
}

fn work_for(parent: u32) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let outbox = &Arc::new(Outbox::new(socket.try_clone()?));
    thread::scope(|scope| {
        // The watchdog comes first, so that no rules ever run without it. It never returns, so
        // the scope must not wait for it.
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || outbox.watch(parent));
        let interpreter = thread::Builder::new().stack_size(guard::STACK);
        let interpreter = watchdog
            .and_then(|_| interpreter.spawn_scoped(scope, || serve(&Link::new(socket, outbox))));
        let Ok(interpreter) = interpreter else { process::exit(NO_THREAD) };
        process::exit(if interpreter.join().is_ok() { 0 } else { 101 })
    })
}

/// Ends when the parent hangs up.
fn serve(link: &Link) -> io::Result<()> {
    let program: Program = link.receive()?;
    let mut most_memory = TOP_LEVEL.memory;
    guard::limit_memory(most_memory);
    meter::reset(TOP_LEVEL);
    link.outbox.expect();
    let script = Script::compile(&program).map_err(|fault| fault.render(&program));
    let summary: Result<Summary, &String> = script.as_ref().map(Script::summary);
    link.outbox.post(&summary, true);
    let Ok(script) = script else { return Ok(()) };

    session::with_session(&script, |service| {
        loop {
            let order: Order = link.receive()?;
            let (Order::Ask(Request { budget, .. })
            | Order::Check(Inspection { budget, .. })
            | Order::Interact(Match { budget, .. })) = order;
            // The memo of a larger budget may still be here, so the limit never comes down.
            if budget.memory > most_memory {
                most_memory = budget.memory;
                guard::limit_memory(most_memory);
            }
            let judgement = match order {
                Order::Ask(request) => {
                    answer_each(service, &request, &link.outbox);
                    continue;
                }
                Order::Check(inspection) => judging::check(service, &script, inspection, link),
                Order::Interact(game) => judging::interact(service, &script, &game, link),
            };
            link.outbox.post(&Turn::Over(judgement), true);
        }
    })
}

fn answer_each(service: &mut dyn Service, request: &Request, outbox: &Outbox) {
    for (index, case) in request.cases.iter().enumerate() {
        meter::reset(request.budget);
        outbox.expect();
        let reply = service.reply(request.question, case, request.budget);
        let failed = matches!(reply, Reply::Failed(_));
        let last = failed || index + 1 == request.cases.len();
        outbox.post(&reply, last || request.unbuffered);
        if failed {
            break;
        }
    }
}
