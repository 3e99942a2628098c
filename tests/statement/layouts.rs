//! The rows of an input, from a block and from prose.

use counterplay::internal::statement::{Markup, read_statement};

use super::{assert_none, faults, first, with_block, with_prose};

#[test]
fn a_block_with_dots_is_lists_rows_and_grids() {
    let sizes = r"$1 \le N, M \le 9$";
    #[rustfmt::skip]
    let table = [
        (r"$N$ $M$/$A_1$ $\ldots$ $A_N$/$B_1$ $B_2$ $...$ $B_M$", r"$1 \le A_i, B_j \le 5$", "2 3/1 2/3 4 5", "2 3/1 2/3 4|1 1/1/6"),
        (r"$N$ $M$/$A_2$ $\ldots$ $A_N$", r"$1 \le A_i \lt i$", "4 1/1 1 3", "3 1/1 3|2 1/1 1"),
        (r"$N$ $M$/$X_1$ $Y_1$/$:$/$X_M$ $Y_M$", r"$1 \le X_i \le Y_i \le N$", "5 2/1 5/2 2", "5 2/1 5|5 1/3 2"),
        (r"$N$ $M$/$A_{1,1}$ $\ldots$ $A_{1,M}$/$\vdots$/$A_{N,1}$ $\ldots$ $A_{N,M}$", r"$0 \le A_{i,j} \le 7$", "2 3/1 2 3/4 5 6", "2 2/1 2/3 8"),
        (r"$N$ $M$/$C_{1,1}C_{1,2}\ldots C_{1,M}$/$\vdots$/$C_{N,1}C_{N,2}\ldots C_{N,M}$", "$C_{i,j}$ is <code>.</code> or <code>#</code>.", "2 3/.#./###", "2 3/.#./##|1 1/x"),
        (r"$N$ $M$/$K_1$ $A_{1,1}$ $\ldots$ $A_{1,K_1}$/$\vdots$/$K_N$ $A_{N,1}$ $\ldots$ $A_{N,K_N}$", r"$1 \le K_i \le 4$;$1 \le A_{i,j} \le M$", "2 5/1 5/3 1 2 3", "1 5/2 1|1 5/1 6"),
    ];
    assert_none(table.map(|(layout, said, valid, invalid)| {
        faults(&with_block(layout, &format!("{sizes};{said}"), first(valid)), valid, invalid)
    }));
}

#[test]
fn cases_and_queries_have_blocks_of_their_own() {
    let cases = r"<h3>Constraints</h3><li><var>1 \le T \le 9</var><li><var>1 \le N \le 6</var>
        <li><var>1 \le A_i \le N</var><li>The sum of <var>N</var> over all test cases is at most <var>6</var>.
        <h3>Input</h3><pre><var>T</var>
<var>\mathrm{case}_1</var>
<var>\vdots</var>
<var>\mathrm{case}_T</var></pre><p>Each case looks like this:</p><pre><var>N</var>
<var>A_1</var> <var>\ldots</var> <var>A_N</var></pre>";
    let queries = r"<h3>Constraints</h3><li><var>1 \le Q \le 9</var><li><var>1 \le x \le 5</var>
        <li><var>1 \le l \le r \le 7</var>
        <h3>Input</h3><pre><var>Q</var>
<var>\text{query}_1</var>
<var>\vdots</var>
<var>\text{query}_Q</var></pre><p>Each query is in one of these formats:</p>
        <pre><var>1</var> <var>x</var></pre><pre><var>2</var> <var>l</var> <var>r</var></pre>";
    let table = [
        (cases, "2/2/1 2/3/3 3 1", "2/4/1 1 1 1/3/1 1 1|1/2/1 3"),
        (queries, "3/1 5/2 1 7/1 1", "1/3 1|1/2 4 3|1/1 6"),
    ];
    assert_none(table.map(|(page, valid, invalid)| {
        let page = format!("{page}<h3>Sample Input 1</h3><pre>{}</pre>", super::lines(valid));
        faults(&read_statement(&page, Markup::Html).unwrap(), valid, invalid)
    }));
}

#[test]
fn prose_tells_of_lines() {
    #[rustfmt::skip]
    let table = [
        (r"The only line contains two integers $a$ and $b$ ($1 \le a \le b \le 10^{18}$).", "1 1000000000000000000", "2 1"),
        (r"The first line contains $t$ ($1 \le t \le 9$), the number of test cases. The first line of each test case contains an integer $n$ ($1 \le n \le 5$). The second line contains $n$ integers $a_1, a_2, \dots, a_n$ ($|a_i| \le 3$). The sum of $n$ over all test cases doesn't exceed $5$.",
            "2/2/-3 3/3/0 0 0", "1/1/4|2/3/0 0 0/3/0 0 0"),
        (r"The first line contains integers $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $m$ lines contains two integers $l$ and $r$ ($1 \le l \le r \le n$).",
            "5 2/1 5/2 2", "5 2/1 5|5 1/1 6"),
        (r"The first line contains an integer $n$ ($2 \le n \le 9$). The $i$-th of the following $n - 1$ lines contains two integers $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$). It is guaranteed that these edges form a tree.",
            "4/1 2/3 2/2 4", "4/1 2/2 3/3 1"),
        (r"The first line contains one integer $n$ ($1 \le n \le 9$). The second line contains a string $s$ of length $n$, consisting of lowercase Latin letters.",
            "3/abc", "3/ab|1/A"),
        (r"The first line contains two integers $n$ and $m$ ($1 \le n, m \le 9$). Then $n$ lines follow, each containing $m$ characters, `.` or `*`.",
            "2 3/.*./***", "2 3/.*./**|1 1/x"),
        (r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ distinct integers $p_1, \ldots, p_n$ ($1 \le p_i \le n$).",
            "3/2 3 1", "3/1 1 2"),
    ];
    assert_none(table.map(|(input, valid, invalid)| {
        faults(&with_prose("", input, "Print it.", first(valid)), valid, invalid)
    }));
}

#[test]
fn the_file_has_the_statements_own_names() {
    let layout = r"$H$ $K$/$P_1$ $\ldots$ $P_H$";
    let said = r"$1 \le K \le H \le 2 \times 10^5$;$0 \le P_i \le 10^9$";
    let reading = with_block(layout, said, "2 1/4 4");
    assert_eq!(reading.input, "H K\nP[H]\n");
    assert_eq!(reading.constraints, ["1 <= K <= H <= 2*10^5", "0 <= P <= 10^9"]);
}
