//! A line for each kind of phrase: what is said, inputs that obey it, and inputs that do not.

use super::{assert_none, faults, first, with_block};

fn check(layout: &str, given: &str, table: &[(&str, &str, &str)]) {
    assert_none(table.iter().map(|(said, valid, invalid)| {
        let reading = with_block(layout, &format!("{given};{said}"), first(valid));
        faults(&reading, valid, invalid).map(|fault| format!("{said}: {fault}"))
    }));
}

#[test]
fn numbers() {
    #[rustfmt::skip]
    check("$A$ $B$", r"$0 \leq A, B \leq 2 \times 10^5$", &[
        ("All values are integers.", "0 200000", "0 200001|-1 0"),
        (r"$A \neq B$", "1 2", "2 2"),
        (r"$A \lt B$", "1 2", "2 2|3 2"),
        (r"$A \times B \le 10^{6}$", "1000 1000", "1000 1001"),
        (r"$A + B \geq 1$", "0 1", "0 0"),
        (r"$(A, B) \neq (0, 0)$", "0 1|1 0", "0 0"),
        (r"$B \in \{1, 2\}$", "5 1|5 2", "5 0|5 3"),
        (r"$B \le \min(A, 7)$", "9 7|3 3", "9 8|3 4"),
        (r"$B \le \frac{A(A-1)}{2}$", "4 6", "4 7"),
        ("$A$ is between $3$ and $9$ (inclusive).", "3 0|9 0", "2 0|10 0"),
        ("$A$ does not exceed $B$.", "4 4", "5 4"),
        ("$A$ and $B$ are positive.", "1 1", "0 1|1 0"),
        ("$A$ and $B$ are different.", "1 2", "2 2"),
        ("$A$ is even.", "4 1", "3 1"),
        ("$B$ is an odd number.", "4 1", "4 2"),
        ("$A$ is a prime number.", "7 1", "9 1|1 1"),
        ("$A$ is a multiple of $10$.", "30 1", "35 1"),
        ("$A$ and $B$ are coprime.", "4 9", "4 6"),
        ("$A$ is $1$ or $4$.", "1 0|4 0", "2 0"),
        ("$A = 0$ or $B = 0$", "0 3|3 0", "1 1"),
        ("$A$ divides $B$.", "3 9", "9 3"),
        (r"$A + 1 \equiv B \pmod 3$", "2 6|4 2", "2 7"),
        (r"$A = 0 \to B = 0$", "1 3|0 0", "0 3"),
        ("$A$ is between $5$ and $9$ (inclusive) or $0$.", "5 0|0 0", "4 0|10 0"),
        ("If $A = 0$, then $B = 0$.", "1 3|0 0", "0 3"),
    ]);
}

#[test]
fn lists() {
    #[rustfmt::skip]
    check(r"$N$/$A_1$ $A_2$ $\ldots$ $A_N$", r"$1 \le N \le 50$;$0 \le A_i \le 99$", &[
        ("$A_i$ are pairwise distinct.", "3/5 1 2", "3/5 1 5"),
        (r"$A_i \neq A_j$ if $i \neq j$.", "3/5 1 2", "3/5 1 5"),
        (r"$A_i \neq A_{i+1}$", "3/5 1 5", "3/5 5 1"),
        (r"$A_1 \lt A_2 \lt \dots \lt A_N$", "3/1 2 7", "3/1 2 2"),
        (r"$A_1 \lt A_2 \dots \lt A_N$", "3/1 2 7", "3/1 2 2"),
        (r"There is no pair $i, j$ $(i \ne j)$ such that $A_i = A_j$.", "3/5 1 2", "3/5 1 5"),
        (r"$A_i \ge 50$ for some $1 \le i \le N$.", "2/1 50", "2/1 49"),
        ("$A$ is a permutation of ($1$, $2$, $...$, $N$).", "3/2 3 1", "3/2 3 4|3/1 1 2"),
        ("$A$ is sorted in non-decreasing order.", "3/1 2 2", "3/2 1 2"),
        (r"$A$ is a permutation of $(1, 2, \ldots, N)$.", "3/2 3 1", "3/2 3 4|3/1 1 2|3/0 1 2"),
        (r"$A_i$ is $1$, $2$, $\ldots$, or $N$.", "3/1 3 3", "3/1 4 1|3/0 1 1"),
        (r"$A_i \le i$", "3/1 2 3", "3/2 1 1"),
        ("$A_1 = 0$", "2/0 4", "2/4 0"),
        ("The sum of $A_i$ is at most $20$.", "2/10 10", "2/10 11"),
        (r"$\sum_{i=1}^N A_i = 9$", "2/4 5", "2/4 4"),
        ("There is exactly one $i$ such that $A_i = 0$.", "2/0 4", "2/0 0|2/1 1"),
    ]);
}

#[test]
fn matrices() {
    let layout = r"$N$/$A_{1,1}$ $\ldots$ $A_{1,N}$/$\vdots$/$A_{N,1}$ $\ldots$ $A_{N,N}$";
    #[rustfmt::skip]
    check(layout, r"$1 \le N \le 3$;$0 \le A_{i,j} \le 9$", &[
        (r"$A_{i,j} \neq A_{i,k}$ $(j \neq k)$", "2/1 2/2 1", "2/1 1/2 3"),
        (r"If $(i,j) \neq (i',j')$, then $A_{i,j} \neq A_{i',j'}$.", "2/1 2/3 4", "2/1 2/2 3"),
        (r"$\sum_{j=1}^N A_{i,j} \geq 3$", "2/1 2/3 0", "2/1 1/9 9"),
        (r"$A_{i,1} + \dots + A_{i,N} \leq 3$", "2/1 2/3 0", "2/1 3/0 0"),
        (r"$\sum_{i=1}^N \sum_{j=1}^N A_{i,j} \leq 5$", "2/1 2/2 0", "2/1 2/3 0"),
    ]);
}

#[test]
fn strings() {
    #[rustfmt::skip]
    check("$S$", r"$1 \le |S| \le 6$", &[
        ("$S$ consists of lowercase English letters.", "abc|zzzzzz", "aB|a1|abcdefg"),
        ("$S$ consists of uppercase and lowercase English letters.", "aB|Z", "a1"),
        ("$S$ consists of digits.", "007", "0a"),
        ("$S$ consists of <code>L</code>, <code>R</code>, and <code>?</code>.", "LR|?", "LU"),
        ("Each character of $S$ is <code>o</code> or <code>x</code>.", "oo|x", "oy"),
        ("$S$ is a binary string of even length.", "0110", "011|02"),
        ("$S$ consists of digits and starts with <code>1</code>.", "10", "01"),
        ("$S$ consists of digits.;$S$ contains an even number of <code>7</code>.", "717|1", "71"),
        ("$S$ consists of digits.;No two adjacent characters in $S$ are equal.", "121", "112"),
        ("$S$ consists of digits.;The first and last characters of $S$ are <code>1</code> and <code>2</code>, respectively.", "152", "251|11"),
        ("$S$ is a permutation of <code>level</code>.", "vllee|level", "levvl|leve"),
        (r"$S$ consists of digits.;$N = |S|$;$2 \le N \le 3$", "12|123", "1|1234"),
        ("$S$ consists of digits.;The number of <code>0</code>s in $S$ is at most $1$.", "10", "100"),
        ("$S$ is a palindrome of lowercase letters.", "aba", "abb"),
        ("$S$ consists of <code>.</code> and <code>#</code>.;$S$ contains at least one <code>#</code>.", ".#", ".."),
    ]);
    #[rustfmt::skip]
    check("$S$", "", &[
        ("$S$ is <code>Left</code> or <code>Right</code>.", "Left|Right", "Up|Lift"),
        ("$S$ is a string of length between $2$ and $4$ consisting of lowercase English letters.", "ab|abcd", "a|abcde"),
    ]);
    #[rustfmt::skip]
    check("$P$ $Q$ $R$", "", &[
        ("$P, Q, R$ are a permutation of <code>x</code>, <code>y</code> and <code>z</code>.", "x y z|z x y", "x x z|x y w"),
    ]);
}

#[test]
fn graphs() {
    let given = r"$2 \le N \le 9$;$1 \le M \le 9$;$1 \le U_i, V_i \le N$";
    #[rustfmt::skip]
    check(r"$N$ $M$/$U_1$ $V_1$/$\vdots$/$U_M$ $V_M$", given, &[
        ("The given undirected graph is simple.", "4 2/1 2/4 3", "3 1/2 2|3 2/1 2/2 1"),
        ("The graph is simple and connected.", "3 2/1 2/3 2", "4 2/1 2/4 3"),
        ("The graph has no self-loops.", "3 2/1 2/1 2", "3 1/2 2"),
        (r"$(U_i, V_i) \neq (U_j, V_j)$ if $i \neq j$.", "3 2/1 2/2 1", "3 2/1 2/1 2"),
    ]);
    #[rustfmt::skip]
    check(r"$N$/$U_1$ $V_1$/$\vdots$/$U_{N-1}$ $V_{N-1}$", r"$2 \le N \le 9$", &[
        (r"$1 \le U_i, V_i \le N$;The given graph is a tree.", "4/1 2/3 2/2 4", "4/1 2/2 3/3 1"),
        (r"$1 \le U_i \lt V_i \le N$;The given graph is a tree.", "3/1 2/2 3", "3/1 2/3 2"),
    ]);
}
