//! The precompiled `bits/stdc++.h`. A small header of that name stands in for the slow one.

use crate::building::executable;
use crate::*;

const HEADER: &str = "#pragma once
    #include <stdio.h>
    #ifdef WIDE
    struct Cell { char c; long long n; };
    #else
    struct Cell { char c; int n; };
    #endif
    const int EXTRA = 0;";

/// Its compiler notes each call in `calls`, and each header that it reads in `read`.
fn project() -> Project {
    let config = "[cpp]\ntool = './compiler'";
    let project = Project::new(&[("system/bits/stdc++.h", HEADER), ("counterplay.toml", config)]);
    let compiler = "#!/bin/sh\necho \"$*\" >> calls\nexec g++ \"$@\" -isystem system -H 2> read";
    executable(&project, "compiler", compiler);
    project
}

fn source(before: &str) -> String {
    let include = "#include <bits/stdc++.h>";
    format!(
        "{before}\n{include}\n{include}\nint main() {{ printf(\"%zu\", sizeof(Cell) + EXTRA); }}"
    )
}

/// Builds as a new run would, and says whether the precompiled header was read.
#[track_caller]
fn edit(project: &Project, before: &str, expected: &str) -> bool {
    project.write("a.cpp", &source(before));
    prints(&project.build("a.cpp").unwrap(), "", expected);
    fs::read_to_string(project.path("read")).unwrap().starts_with("! ")
}

fn times_made(project: &Project) -> usize {
    fs::read_to_string(project.path("calls")).unwrap().matches("c++-header").count()
}

#[test]
fn the_first_run_never_makes_the_header_and_the_second_makes_it_for_good() {
    let project = project();
    let first = toolbox(project.0.path(), &project.path("cache")).unwrap();
    for name in ["one.cpp", "two.cpp"] {
        project.write(name, &source(""));
        first.build(name.as_ref(), project.0.path(), false).unwrap();
    }
    assert_eq!(times_made(&project), 0);
    assert!(edit(&project, "// second", "8"));
    assert!(edit(&project, "#define UNRELATED", "8"));
    assert_eq!(times_made(&project), 1);
}

#[test]
fn what_comes_before_the_include_keeps_its_meaning() {
    let project = project();
    edit(&project, "", "8");
    assert!(edit(&project, "// ready", "8"));
    assert!(!edit(&project, "#define WIDE", "16"));
    assert!(!edit(&project, "#pragma pack(1)", "5"));
}

#[test]
fn a_change_to_a_header_in_it_rebuilds_both_it_and_the_program() {
    let project = project();
    edit(&project, "", "8");
    assert!(edit(&project, "// ready", "8"));
    project.write("system/bits/stdc++.h", &HEADER.replace("EXTRA = 0", "EXTRA = 1"));
    assert!(edit(&project, "// ready", "9"));
}

#[test]
fn a_damaged_header_fails_no_build_and_is_made_again() {
    let project = project();
    edit(&project, "", "8");
    edit(&project, "// ready", "8");
    let entries = fs::read_dir(project.path("cache/builds")).unwrap();
    let mut places = entries.map(|entry| entry.unwrap().path().join("include/bits/stdc++.h.gch"));
    let header =
        fs::File::options().write(true).open(places.find(|it| it.exists()).unwrap()).unwrap();
    header.set_len(header.metadata().unwrap().len() / 2).unwrap();
    assert!(!edit(&project, "// damaged", "8"));
    assert!(edit(&project, "// mended", "8"));
}
