//! One thread's jury, with a contestant for each subject.

use super::contestant::Contestant;
use super::{Judge, Jury, RunTimes, Setup, Subject};

pub struct Panel<'a> {
    judge: Judge<'a>,
    /// The one at `seated` is a stand-in for that of the judge.
    contestants: Vec<Contestant<'a>>,
    seated: usize,
}

impl<'a> Panel<'a> {
    /// There has to be a subject.
    pub fn new(setup: &'a Setup<'a>, subjects: &'a [Subject]) -> Self {
        let contestants = subjects.iter().map(Contestant::new).collect();
        Panel { judge: Judge::new(setup, &subjects[0]), contestants, seated: 0 }
    }

    /// Each subject keeps its warm processes while the others are judged.
    pub fn judge(&mut self, subject: usize) -> &mut Judge<'a> {
        if subject != self.seated {
            std::mem::swap(&mut self.judge.contestant, &mut self.contestants[self.seated]);
            std::mem::swap(&mut self.judge.contestant, &mut self.contestants[subject]);
            self.seated = subject;
        }
        &mut self.judge
    }

    pub fn jury(&mut self) -> &mut Jury<'a> {
        &mut self.judge.jury
    }

    pub fn subjects(&self) -> usize {
        self.contestants.len()
    }

    /// That of the jury and of one subject.
    pub fn usage(&mut self, subject: usize) -> RunTimes {
        let judge = self.judge(subject);
        let mut usage = judge.jury.usage.clone();
        usage.add(&judge.contestant.usage);
        usage
    }
}
