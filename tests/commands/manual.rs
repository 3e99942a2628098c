//! The commands of the README and of the tutorial, as they stand there.
//!
//! A block under `<!-- save: FILE -->` is written to that file, and one under `<!-- top: FILE -->` to
//! its top. What a `console` block shows has to be printed, but for counts, times and `…`.

use std::fs;

use super::{Folder, project};

/// A search that finds nothing is given this many cases in place of its ten seconds.
const BRIEFLY: &str = "--cases 300";
/// These lines depend on the machine and on how long the search went on.
const VARYING: [&str; 4] = ["failed: ", "passed: ", "shrunk: ", "repeat: "];

struct Reader {
    folder: Folder,
    /// Where the last `cd` went.
    place: String,
    commands: usize,
}

impl Reader {
    fn run(&mut self, line: &str, shown: &[&str]) {
        let command = line.split(" # ").next().unwrap().trim();
        if let Some(place) = command.strip_prefix("cd ") {
            return self.place += &format!("{place}/");
        }
        let Some(arguments) = command.strip_prefix("counterplay ") else { return };
        let is_search = arguments.starts_with("stress ") || arguments.starts_with("export ");
        let briefly = if is_search { BRIEFLY } else { "" };
        let ran = self.folder.shell(&format!("cd ./{} && {command} {briefly} 2>&1", self.place));
        assert!(ran.status <= 1, "{command}: {}", ran.out);
        let mut printed = ran.out.lines();
        for line in shown {
            let start = VARYING.into_iter().find(|start| line.starts_with(start));
            let start = start.unwrap_or(line.split('…').next().unwrap());
            assert!(
                printed.any(|it| it.starts_with(start)),
                "{command}: no `{line}` in\n{}",
                ran.out
            );
        }
        self.commands += 1;
    }

    fn read_block(&mut self, before: &str, block: &str) {
        let (language, text) = block.split_once('\n').unwrap();
        let note = before.trim_end().strip_suffix(" -->").and_then(|it| it.rsplit_once("<!-- "));
        if let Some((how, name)) = note.and_then(|(_, note)| note.split_once(": ")) {
            let name = format!("{}{name}", self.place);
            let rest = if how == "top" { self.folder.read(&name) } else { String::new() };
            self.folder.write(&name, format!("{text}{rest}"));
        } else if language == "sh" {
            text.lines().for_each(|line| self.run(line, &[]));
        } else if language == "console" {
            for session in format!("\n{text}").split("\n$ ").skip(1) {
                let lines: Vec<&str> = session.lines().filter(|it| !it.is_empty()).collect();
                self.run(lines[0], &lines[1..]);
            }
        }
    }
}

/// Gives the number of commands that were run.
fn follow(page: &str) -> usize {
    let mut reader = Reader { folder: Folder::new(), place: String::new(), commands: 0 };
    let copy = format!("cp -r '{}' .", project("examples").display());
    assert_eq!(reader.folder.shell(&copy).status, 0);
    let text = fs::read_to_string(project(page)).unwrap();
    for [before, block] in Vec::from_iter(text.split("```")).as_chunks().0 {
        reader.read_block(before, block);
    }
    reader.commands
}

#[test]
fn the_readmes_commands_do_what_it_says() {
    assert!(follow("README.md") >= 8);
}

#[test]
fn the_tutorials_commands_do_what_it_says() {
    assert!(follow("docs/tutorial.md") >= 6);
}
