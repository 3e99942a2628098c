//! A program that plays the judge's side of an interactive problem, in two conventions.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::backend::Idleness;
use super::ending::{Ending, LIMITS, overwrite, take_feedback};
use super::points::Best;
use super::run::live::exchange;
use super::{Live, Program, ProgramError, Run, Runner, Speaker, Start, Style, Transcript};
use crate::text::excerpt;

/// A judge may say "wrong" and then take this long to exit, while the subject crashes on that.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);
/// What Python and Java say of input that has run out.
const OUT_OF_INPUT: [&str; 2] = ["EOFError", "java.util.NoSuchElementException"];

#[derive(Debug, Clone)]
pub struct Interactor {
    pub program: Program,
    pub style: Style,
    /// Arguments after the paths.
    pub flags: Vec<OsString>,
}

/// The files that an interactor is given.
#[derive(Debug, Clone, Copy)]
pub struct Secrets<'a> {
    pub input: &'a [u8],
    pub answer: &'a [u8],
}

#[derive(Debug)]
pub struct Played {
    /// The subject's. It has a fault only if that came first. Its `stdout` is the output file of a
    /// testlib interactor, which is what a checker reads.
    pub run: Run,
    /// The interactor's message, unless it accepted or the subject's run has a fault.
    pub rejection: Option<String>,
    pub transcript: Vec<u8>,
}

impl Interactor {
    /// The program will run with its assertions on.
    pub fn new(program: Program, style: Style) -> Interactor {
        Interactor { program: program.with_assertions(), style, flags: Vec::new() }
    }

    pub fn with_flags(self, flags: &[String]) -> Interactor {
        Interactor { flags: flags.iter().map(OsString::from).collect(), ..self }
    }

    /// Plays one game against `subject`. An error means that the interactor is broken.
    pub fn play(
        &self,
        runner: &mut Runner,
        secrets: Secrets,
        mut subject: Live,
        start: Start,
    ) -> Result<Played, ProgramError> {
        let folder = runner.folder()?.to_owned();
        let (output, feedback) = (folder.join("said"), folder.join("feedback/"));
        let paths = self.arguments(secrets, &folder, [&output, &feedback])?;
        let arguments = [&paths[..], &self.flags].concat();
        let mut judge = runner.start_live(&self.program, &arguments, LIMITS, start)?;
        let mut transcript = Transcript::default();
        let subject_failed_first = relay(&mut subject, &mut judge, &mut transcript)?;

        let ending = Ending::of(judge.finish()?, runner)?;
        let written = if self.style == Style::Kattis { take_feedback(&feedback)? } else { None };
        let has_run_dry = OUT_OF_INPUT.iter().any(|sign| ending.printed.contains(sign));
        let decision =
            ending.decision(self.style, "interactor", &self.program, written, Best::Unknown);
        let was_over = subject.has_ended();
        if decision == Ok(None) {
            subject.end_input()?;
            while !subject.has_ended() {
                transcript.add(Speaker::Subject, &subject.listen()?);
            }
        }
        let (mut run, transcript) = (subject.finish()?, transcript.into_text());
        let rejection = match decision {
            _ if subject_failed_first && run.fault.is_some() => None,
            Ok(None) => None,
            Ok(Some(message)) => {
                run.fault.take_if(|fault| !fault.was_imposed());
                Some(message).filter(|_| run.fault.is_none())
            }
            Err(_) if was_over && run.fault.is_some() => None,
            Err(_) if was_over && has_run_dry => {
                Some("the subject ended while the interactor was reading".to_owned())
            }
            Err(error) => {
                let said = excerpt(&transcript, transcript.len()).text;
                return Err(ProgramError::Failed(format!("{error}\ntranscript:\n{said}")));
            }
        };
        if self.style == Style::Testlib {
            run.stdout = fs::read(output)?;
        }
        Ok(Played { run, rejection, transcript })
    }

    fn arguments(
        &self,
        secrets: Secrets,
        folder: &Path,
        [output, feedback]: [&Path; 2],
    ) -> Result<[OsString; 3], ProgramError> {
        let input = overwrite(&folder.join("input"), secrets.input)?;
        let answer = overwrite(&folder.join("answer"), secrets.answer)?;
        Ok(match self.style {
            Style::Testlib | Style::Cms => [input, overwrite(output, b"")?, answer],
            Style::Kattis => {
                fs::create_dir_all(feedback)?;
                [input, answer, feedback.into()]
            }
        })
    }
}

/// Passes on what each says until the judge has ended. Says whether the subject failed before that.
fn relay(
    subject: &mut Live,
    judge: &mut Live,
    transcript: &mut Transcript,
) -> Result<bool, ProgramError> {
    let mut failed_at: Option<Instant> = None;
    let mut is_judge_busy = true;
    loop {
        exchange(subject, Some(judge))?;
        transcript.add(Speaker::Subject, &subject.output);
        judge.send(&subject.output)?;
        subject.output.clear();
        transcript.add(Speaker::Judge, &judge.output);
        subject.send(&judge.output)?;
        judge.output.clear();

        if subject.is_due() || judge.is_due() {
            let (own, judges) = (subject.idleness()?, judge.idleness()?);
            subject.measure(own, judges)?;
            // A judge that waits is never to blame while there is a subject to wait for.
            judge.measure(judges, own.map(|_| Idleness::Busy))?;
            is_judge_busy = judges == Some(Idleness::Busy);
        }
        if subject.has_failed() {
            let since = failed_at.get_or_insert_with(Instant::now).elapsed();
            let has_been_told = transcript.last_speaker() == Some(Speaker::Judge);
            // If the judge rejects without being told of the crash, it had decided already.
            if !has_been_told || !is_judge_busy || since > LAST_WORDS_TIME {
                return Ok(true);
            }
        } else if subject.has_ended() {
            judge.end_input()?;
        } else {
            is_judge_busy = true;
        }
        if judge.has_ended() {
            return Ok(false);
        }
    }
}
