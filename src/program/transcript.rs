//! What a judge and a subject said to each other, as Kattis writes it: a line for each message,
//! after `<` for the judge's and `>` for the subject's.

/// Past this many bytes the older half is dropped, so that a flood takes no memory.
const MOST_BYTES: usize = 4 << 20;
const CUT: &[u8] = "…\n".as_bytes();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Judge,
    Subject,
}

impl Speaker {
    fn mark(self) -> u8 {
        match self {
            Speaker::Judge => b'<',
            Speaker::Subject => b'>',
        }
    }

    /// Its own lines of a transcript, as it wrote them.
    pub fn part_in(self, transcript: &[u8]) -> Vec<u8> {
        let lines = transcript.split_inclusive(|byte| *byte == b'\n');
        lines.filter_map(|line| line.strip_prefix(&[self.mark()])).flatten().copied().collect()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    text: Vec<u8>,
    last: Option<Speaker>,
}

impl Transcript {
    /// `bytes` may end anywhere in a line.
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.last.replace(speaker) != Some(speaker) {
                self.end_line();
            }
            if self.text.last().is_none_or(|last| *last == b'\n') {
                self.text.push(speaker.mark());
            }
            self.text.extend_from_slice(line);
        }
        if self.text.len() > MOST_BYTES {
            self.drop_older_half(speaker);
        }
    }

    pub fn last_speaker(&self) -> Option<Speaker> {
        self.last
    }

    pub fn into_text(mut self) -> Vec<u8> {
        self.end_line();
        self.text
    }

    fn end_line(&mut self) {
        if self.text.last().is_some_and(|last| *last != b'\n') {
            self.text.push(b'\n');
        }
    }

    fn drop_older_half(&mut self, speaker: Speaker) {
        let middle = self.text.len() - MOST_BYTES / 2;
        let rest = &self.text[middle..self.text.len() - 1];
        match rest.iter().position(|byte| *byte == b'\n') {
            Some(end) => self.text.splice(..=middle + end, CUT.to_vec()),
            // The last line alone is that long.
            None => self.text.splice(..middle, [CUT, &[speaker.mark()]].concat()),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Judge, Subject};
    use super::*;

    #[test]
    fn a_message_is_one_line_however_its_bytes_arrive() {
        let mut transcript = Transcript::default();
        for (speaker, bytes) in [(Judge, "3\n1 "), (Judge, "2\n"), (Subject, "? 1"), (Judge, "no")]
        {
            transcript.add(speaker, bytes.as_bytes());
        }
        let text = transcript.into_text();
        assert_eq!(text, b"<3\n<1 2\n>? 1\n<no\n");
        assert_eq!(Judge.part_in(&text), b"3\n1 2\nno\n");
    }

    #[test]
    fn of_a_flood_only_the_end_is_kept() {
        for piece in ["1 2 3\n", "1 2 3 "] {
            let mut transcript = Transcript::default();
            (0..100).for_each(|_| transcript.add(Subject, piece.repeat(20_000).as_bytes()));
            transcript.add(Judge, b"stop\n");
            let text = transcript.into_text();
            assert!(text.len() < MOST_BYTES + 10 && text.starts_with("…\n>".as_bytes()));
            assert!(text.ends_with(b"\n<stop\n"));
        }
    }
}
