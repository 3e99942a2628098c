//! `interact` in the rules, and its choices.

use super::*;

/// A turn takes 1, 2 or 3 stones. The subject says who starts, and has to take the last stone.
const GAME: &str = "
def start(case):
    return case.n

def moves(stones):
    return [stones - taken for taken in (1, 2, 3) if taken <= stones]
";
/// The judge's options are positions, and it keeps the subject's move in a second variable.
const BY_POSITION: &str = "
def interact(case, player):
    stones = start(case)
    player.tell(stones)
    if player.word() == 'second':
        after = choose(moves(stones))
        player.tell(stones - after)
        stones = after
    for _ in range(case.n + 1):
        if stones == 0:
            reject('no stone is left')
        after = stones - player.int(1, min(3, stones))
        if after == 0:
            return
        stones = choose(moves(after))
        player.tell(after - stones)
";
/// Its options are numbers of stones.
const BY_MOVE: &str = "
def interact(case, player):
    left = case.n
    player.tell(left)
    is_players = player.word() == 'first'
    for _ in range(case.n + 1):
        if left == 0:
            return reject('no stone is left') if is_players else None
        taken = player.int(1, min(3, left)) if is_players else choose(range(1, min(3, left) + 1))
        left -= taken
        if not is_players:
            player.tell(taken)
        is_players = not is_players
";

/// Plays perfectly, but takes one stone where `slip` holds.
fn player(slip: &str) -> String {
    format!(
        "def play():\n    n, last = int(input()), 0\n    mine = n % 4 > 0\n    \
         print('first' if mine else 'second', flush=True)\n    while n:\n        \
         if mine:\n            k = 1 if {slip} else n % 4 or 1\n            print(k, flush=True)\n        \
         else:\n            k = last = int(input())\n        n, mine = n - k, not mine\n"
    )
}

fn stones(interact: &str, slip: &str) -> Folder {
    let folder = Folder::new();
    let problem = "rules = 'rules.star'\ninput = 'n'\nconstraints = ['1 <= n <= 500']";
    folder.write("problem.toml", problem).write("rules.star", format!("{GAME}{interact}"));
    folder.write("mine.py", player(slip) + "play()");
    folder
}

#[test]
fn a_slip_after_one_reply_is_caught_on_the_least_position_and_explained() {
    for interact in [BY_POSITION, BY_MOVE] {
        let folder = stones(interact, "last == 2 and n > 4");
        let finding = folder.finding("stress . mine.py --seed 1");
        assert_eq!(finding["input"], "8\n");
        assert!(text(&finding["transcript"]).starts_with("<8\n>second\n<2\n>1\n<1\n"), "{finding}");
        let why = "the move `1`, from 6 to 5, threw the win away; a move to 4 would have kept it.";
        assert!(text(&finding["why"]).starts_with(why), "{finding}");
    }
}

#[test]
fn a_slip_in_a_game_too_long_to_try_every_reply_is_punished_in_the_first_game() {
    // With random replies the subject would be winning again a move or two later.
    for interact in [BY_POSITION, BY_MOVE] {
        let folder = stones(interact, "n == 203");
        folder.write("corpus/1.in", "203\n");
        let report = folder.json(1, "replay . mine.py");
        assert_eq!(report["games"], 1);
        assert!(text(&report["finding"]["why"]).contains("from 203 to 202"), "{report}");
    }
}

#[test]
fn the_wrong_choice_of_who_starts_is_named() {
    let folder = stones(BY_MOVE, "False");
    folder.write("mine.py", player("False").replace("n % 4 > 0", "True") + "play()");
    let finding = folder.finding("stress . mine.py --seed 1");
    assert!(text(&finding["why"]).starts_with("whoever starts from 4 loses"), "{finding}");
}

#[test]
fn a_pass_says_whether_every_sequence_of_choices_was_tried() {
    let folder = stones(BY_MOVE, "False");
    let report = folder.json(0, "stress . mine.py --where 'n <= 12' --cases 1000");
    // One perfect game for each n, and then 3^(n / 4) for those that give the judge a choice.
    assert_eq!(
        (&report["exhausted"], &report["games"]),
        (&true.into(), &(12 + 4 * 3 + 4 * 9 + 27).into())
    );
    let report = folder.json(0, "stress . mine.py --where 'n == 100' --cases 6");
    assert_eq!(
        (&report["exhausted"], &phase(&report, "rematch")["cases"]),
        (&false.into(), &5.into())
    );
}

/// The judge keeps to no number, and the subject may ask ten times.
const ADAPTIVE: &str = "
def interact(case, player):
    low, high = 1, case.n
    player.tell(high)
    for _ in range(10):
        guess = player.int()
        replies = [('less', low, min(high, guess - 1)), ('more', max(low, guess + 1), high)]
        word, low, high = choose([it for it in replies if it[1] <= it[2]] or [('yes', 0, 0)])
        player.tell(word)
        if word == 'yes':
            return
    reject('out of guesses')
";
/// It stops halving after `more`, `less`, `more`.
const GUESSER: &str = "
low, high, heard = 1, int(input()), ''
while not heard.endswith('yes'):
    guess = (low + high) // 2
    print(guess, flush=True)
    heard += input()
    if heard.endswith('morelessmore'): 1 / 0
    low, high = (guess + 1, high) if heard.endswith('more') else (low, guess - 1)
";

#[test]
fn choices_are_shrunk_stored_and_replayed() {
    let folder = stones("", "");
    folder.write("rules.star", ADAPTIVE).write("mine.py", GUESSER);
    let finding = folder.finding("stress . mine.py --where 'n == 500' --seed 1");
    assert_eq!(
        (text(&finding["verdict"]), &finding["choices"]),
        ("RE", &serde_json::json!([[1, 0, 1]]))
    );
    let choices = text(&finding["path"]).replace(".in", ".choices");
    assert_eq!(folder.read(&choices), "1 0 1\n");
    let replayed = folder.json(1, "replay . mine.py");
    assert_eq!(
        (&replayed["games"], &replayed["finding"]["transcript"]),
        (&1.into(), &finding["transcript"])
    );

    folder.write(&choices, "\u{FEFF}0 1 0  1\r\n");
    assert_eq!(folder.finding("replay . mine.py")["choices"], serde_json::json!([[0, 1, 0, 1]]));
    folder.write(&choices, "one\n").refuses(2, "replay . mine.py", &[".choices", "from 0"]);
}

#[test]
fn with_many_tests_the_count_is_told_first_and_the_finding_is_one_of_them() {
    let folder = stones(BY_MOVE, "");
    folder.write("problem.toml", "rules = 'rules.star'\ninput = \"tests t\\nn\"\nconstraints = ['1 <= t <= 50', '1 <= n <= 500']");
    folder.write("mine.py", player("last == 2 and n > 4") + "for _ in range(int(input())): play()");
    let run = |jobs| {
        folder.json(1, &format!("stress . mine.py --seed 1 --cases 500 --no-corpus -j {jobs}"))
    };
    let (one, three) = (run(1), run(3));
    assert!(text(&one["finding"]["transcript"]).starts_with("<1\n<8\n>second\n<2\n"), "{one}");
    assert_eq!((&one["finding"], &one["games"]), (&three["finding"], &three["games"]));
}

#[test]
fn each_way_of_going_wrong_has_its_verdict() {
    let folder = stones(BY_MOVE, "");
    folder.write("corpus/1.in", "1\n");
    let wins = "input()\nprint('first 1', flush=True)";
    for (subject, verdict, words) in [
        ("", "WA", "token 1: expected a word, got the end"),
        ("print('first x')", "WA", "token 2: expected an integer from 1 to 1, got x"),
        ("print('first 1 1')", "WA", "token 3: expected the end of the output, got 1"),
        ("print('first 2', flush=True)\nwhile True: pass", "WA", "got 2"),
        ("print('first', flush=True)\n1 / 0", "RE", "exit status 1"),
        (&format!("{wins}\n1 / 0"), "RE", "exit status 1"),
        ("input()\ninput()", "TLE", "flush"),
        ("while True: print(' ' * 100000)", "OLE", "stdout"),
    ] {
        let finding = folder.write("mine.py", subject).finding("replay . mine.py --time-limit 1h");
        assert!(
            finding["verdict"] == verdict && text(&finding["reason"]).contains(words),
            "{finding}"
        );
    }
    folder
        .write("mine.py", format!("{wins}\nimport sys\nsys.stdin.read()"))
        .json(0, "replay . mine.py");
}

#[test]
fn a_broken_hook_is_no_finding() {
    let folder = stones("", "False");
    for (body, words) in [
        ("player.tell(case.n)\n    1 // (len(player.word()) - 5)", ">first"),
        ("choose([])", "nothing to choose"),
        ("player.tell(True)", "cannot be printed"),
        ("return False", "reject("),
    ] {
        folder.write("rules.star", format!("def interact(case, player):\n    {body}"));
        folder.refuses(3, "stress . mine.py", &["rules.star", words]);
    }
}

#[test]
fn a_game_that_the_hook_cannot_afford_is_not_judged_and_its_time_is_doubted() {
    let folder = stones("", "");
    let rules = "def start(case):\n    return case.n\ndef moves(n):\n    return [it for it in range(n)]\n\
                 def interact(case, player):\n    player.tell(choose(moves(case.n)))\n    player.word()";
    folder.write(
        "problem.toml",
        "rules = 'rules.star'\ninput = 'n'\nconstraints = ['1 <= n <= 10^9']",
    );
    folder.write("rules.star", rules).write("mine.py", "print(input())");
    folder.write("corpus/1.in", "3\n").write("corpus/2.in", "1000000000\n");
    let report = folder.json(0, "replay . mine.py");
    assert_eq!((&report["cases"], &report["skipped"]), (&1.into(), &1.into()));
    assert!(has_warning(&folder.json(0, "bench . mine.py"), "not those of a whole game"));
}

#[test]
fn an_illegal_move_in_a_won_position_is_shown_a_winning_one() {
    let folder = stones(BY_MOVE, "");
    folder.write("corpus/1.in", "8\n").write("corpus/1.choices", "1\n");
    let finding = folder.write("mine.py", "print('second 4')").finding("replay . mine.py");
    assert!(
        text(&finding["why"]).starts_with("the subject could still win from 6, by a move to 4.")
    );
}
