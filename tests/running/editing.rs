//! A program's files change while it is being tested.

use crate::building::executable;
use crate::*;

fn run(runner: &mut Runner, program: &Program, start: Start) -> Result<String, String> {
    match runner.run(program, &request("", ROOMY, start)) {
        Ok(run) => Ok(text(&run).to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn a_script_that_is_edited_or_deleted_is_an_error_and_no_verdict() {
    let project = Project::new(&[]);
    for (spec, name, source) in [
        ("a.js", "a.js", "console.log(1)"),
        ("node a.js", "a.js", "console.log(1)"),
        ("a.py", "a.py", "print(1)"),
        ("./a", "a", "#!/bin/sh\necho 1"),
    ] {
        executable(&project, name, source);
        // An edit of the same length within one tick of the clock would leave the times as they are.
        fs::File::open(project.path(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let program = project.build(spec).unwrap();
        executable(&project, name, source);
        assert_eq!(run(&mut runner(), &program, Start::Cold).unwrap(), "1\n");
        project.write(name, &source.replace('1', "2"));
        for start in STARTS {
            let error = run(&mut runner(), &program, start).unwrap_err();
            assert!(error.contains(&format!("/{name} was changed")), "{error}");
        }
        fs::remove_file(project.path(name)).unwrap();
        assert!(run(&mut runner(), &program, Start::Cold).unwrap_err().contains("was deleted"));
    }
}

#[test]
fn a_program_that_is_compiled_or_loaded_goes_on_without_its_source() {
    let c = "int puts(const char *); int main(void) { puts(\"1\"); }";
    let project = Project::new(&[("a.c", c), ("a.py", "print(1)")]);
    for (name, start) in [("a.c", Start::Cold), ("a.py", Start::Fork)] {
        let program = project.build(name).unwrap();
        let mut runner = runner();
        assert_eq!(run(&mut runner, &program, start).unwrap(), "1\n");
        fs::remove_file(project.path(name)).unwrap();
        assert_eq!(run(&mut runner, &program, start).unwrap(), "1\n");
    }
}

#[test]
fn an_edit_to_an_imported_module_is_noticed_and_one_to_any_other_file_is_not() {
    let project = Project::new(&[
        ("a.py", "from lib import first\nprint(first.N)"),
        ("lib/first.py", "from .second import N"),
        ("lib/second.py", "N = 1"),
        ("a.js", "console.log(require('./lib/first').n)"),
        ("lib/first.js", "module.exports = require('./second.js')"),
        ("lib/second.js", "exports.n = 1"),
    ]);
    for extension in ["py", "js"] {
        project.write(&format!("other.{extension}"), "1");
        let program = project.build(&format!("a.{extension}")).unwrap();
        let mut runner = runner();
        project.write(&format!("other.{extension}"), "2");
        assert_eq!(run(&mut runner, &program, Start::Fork).unwrap(), "1\n");
        project.write(&format!("lib/second.{extension}"), "");
        let error = run(&mut runner, &program, Start::Fork).unwrap_err();
        assert!(error.contains(&format!("second.{extension} was changed")), "{error}");
    }
}

#[test]
fn a_save_in_the_middle_of_a_run_is_noticed() {
    let project = Project::new(&[("a.py", "open(__file__, 'a').write('#')")]);
    let error = run(&mut runner(), &project.build("a.py").unwrap(), Start::Cold).unwrap_err();
    assert!(error.contains("was changed"), "{error}");
}
