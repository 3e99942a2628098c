//! `--junit` writes only what `junit-10.xsd` of Jenkins's xUnit plugin allows.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Folder;

/// Python's parser refuses what is not well formed.
const XML_TO_JSON: &str = "
import json, xml.etree.ElementTree as tree
def plain(element):
    children = [plain(child) for child in element]
    text = (element.text or '').strip()
    return dict(name=element.tag, attributes=element.attrib, children=children, text=text)
print(json.dumps(plain(tree.parse('report.xml').getroot())))
";

#[derive(Debug, Deserialize)]
struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    children: Vec<Element>,
    text: String,
}

/// The part of the schema that we use, in names with spaces between them.
struct Allowed {
    required: &'static str,
    optional: &'static str,
    children: &'static str,
    text: bool,
}

fn allowed(element: &str) -> Allowed {
    let empty = Allowed { required: "", optional: "", children: "", text: false };
    match element {
        "testsuites" => {
            Allowed { optional: "name time tests failures errors", children: "testsuite", ..empty }
        }
        "testsuite" => Allowed {
            required: "name tests failures errors",
            optional: "time skipped timestamp",
            children: "properties testcase system-out system-err",
            ..empty
        },
        "properties" => Allowed { children: "property", ..empty },
        "property" => Allowed { required: "name value", ..empty },
        "testcase" => Allowed {
            required: "name",
            optional: "time classname",
            children: "skipped error failure system-out system-err",
            ..empty
        },
        "skipped" | "error" | "failure" => {
            Allowed { optional: "type message", text: true, ..empty }
        }
        "system-out" | "system-err" => Allowed { text: true, ..empty },
        _ => panic!("the schema has no <{element}>"),
    }
}

impl Element {
    fn check(&self) {
        let allowed = allowed(&self.name);
        let has = |names: &str, name: &str| names.split_whitespace().any(|it| it == name);
        for name in allowed.required.split_whitespace() {
            assert!(self.attributes.contains_key(name), "<{}> lacks {name}", self.name);
        }
        for name in self.attributes.keys() {
            let known = has(allowed.required, name) || has(allowed.optional, name);
            assert!(known, "<{}> may not have {name}", self.name);
        }
        if let Some(time) = self.attributes.get("time") {
            let (whole, fraction) = time.split_once('.').unwrap();
            assert!(whole.parse::<u64>().is_ok() && fraction.len() <= 3, "the time {time}");
        }
        assert!(allowed.text || self.text.is_empty(), "<{}> may not hold text", self.name);
        for child in &self.children {
            assert!(has(allowed.children, &child.name), "<{}> in <{}>", child.name, self.name);
            child.check();
        }
    }

    /// Every element of that name, at any depth.
    fn all(&self, name: &str) -> Vec<&Element> {
        let mut found: Vec<_> = self.children.iter().flat_map(|child| child.all(name)).collect();
        if self.name == name {
            found.push(self);
        }
        found
    }
}

/// The checked report of a command that has to end with `status`.
fn report(folder: &Folder, status: i32, arguments: &str) -> Element {
    folder.json(status, &format!("{arguments} --junit report.xml"));
    let parsed = folder.write("to_json.py", XML_TO_JSON).shell("python3 to_json.py");
    assert_eq!(parsed.status, 0, "{}", parsed.err);
    let root: Element = serde_json::from_str(&parsed.out).unwrap();
    assert_eq!(root.name, "testsuites");
    root.check();
    root
}

#[test]
fn a_search_reports_its_seed_and_its_finding() {
    let root = report(&Folder::new(), 1, "stress board --solver parity --seed 7 --no-corpus");
    assert_eq!(root.all("property")[0].attributes["value"], "7");
    assert_eq!(root.all("failure")[0].attributes["type"], "WA");
    assert_eq!(root.attributes["failures"], "1");
}

#[test]
fn a_replay_counts_what_was_skipped_on_its_suite() {
    let folder = Folder::new();
    folder.write("echo.py", "print(input())");
    folder.write("data/1.in", "1\n").write("data/1.ans", "1\n").write("data/2.in", "2\n");
    let root = report(&folder, 0, "replay echo.py --corpus data");
    assert_eq!(root.attributes["tests"], "2");
    assert_eq!(root.all("testsuite")[0].attributes["skipped"], "1");
    assert_eq!(root.all("skipped").len(), 1);
}

#[test]
fn a_bench_reports_the_time_of_each_shape() {
    let root = report(&Folder::new(), 0, "bench balls");
    let shapes = root.all("testcase");
    assert!(shapes.len() > 1 && shapes.iter().all(|shape| shape.attributes.contains_key("time")));
}

#[test]
fn a_command_that_cannot_start_reports_its_error() {
    let folder = Folder::new();
    folder.write("mine.py", "print(");
    let root = report(&folder, 3, "stress balls mine.py");
    assert!(root.all("error")[0].text.contains("SyntaxError"));
    assert_eq!(root.attributes["errors"], "1");
}

#[test]
fn characters_that_xml_forbids_are_kept_out_of_the_report() {
    let folder = Folder::new();
    folder.write("odd.py", r"import sys; sys.stdout.buffer.write('a\ufffe\uffff\x01z'.encode())");
    folder.write("data/\u{FFFF}.in", "1\n").write("data/\u{FFFF}.ans", "1\n");
    let root = report(&folder, 1, "replay odd.py --corpus data");
    assert_eq!(root.all("failure")[0].attributes["type"], "WA");
}
