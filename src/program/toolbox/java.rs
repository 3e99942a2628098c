//! Java wants a file named for its public class, and is started by the name of a class.

/// What a file without a public class is called.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Classes {
    pub public: Option<String>,
    /// Those that are in no other.
    pub outermost: Vec<String>,
    /// The full name of the class that has `main`.
    pub main: Option<String>,
}

impl Classes {
    /// What the file has to be called, without `.java`.
    pub(super) fn file(&self) -> &str {
        self.public.as_deref().unwrap_or(USUAL_CLASS)
    }
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source);
    let mut package = String::new();
    let mut public = None;
    let (mut mains, mut outermost) = (Vec::new(), Vec::new());
    // For each open brace, the class whose body it begins.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] => {
                package = tokens[at + 1..].iter().copied().take_while(|&it| it != ";").collect();
                package.push('.');
            }
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if name.starts_with(is_word) =>
            {
                declared = Some(name);
                outermost.extend(scopes.is_empty().then(|| name.to_owned()));
                if scopes.is_empty() && has_modifier(&tokens[..at], "public") {
                    public.get_or_insert(name);
                }
            }
            ["void", "main", "(", ..] => {
                let path = scopes.iter().copied().collect::<Option<Vec<_>>>();
                mains.extend(signature(&tokens[..at], &tokens[at + 3..]).zip(path));
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => drop(scopes.pop()),
            [";", ..] => declared = None,
            _ => {}
        }
    }
    let file = public.unwrap_or(USUAL_CLASS);
    let main = mains.iter().min_by_key(|(signature, path)| {
        let is_elsewhere = path.first().is_some_and(|outermost| *outermost != file);
        (*signature, is_elsewhere, path.len())
    });
    // A `main` outside any class belongs to a class named for the file.
    let name = |path: &Vec<&str>| if path.is_empty() { file.to_owned() } else { path.join("$") };
    Classes {
        public: public.map(str::to_owned),
        outermost,
        main: main.map(|(_, path)| package + &name(path)),
    }
}

/// The kinds of `main` that a program can start at, the likeliest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Signature {
    /// `public static void main(String[] args)`
    Classic,
    /// The others need a recent Java.
    Static,
    Instance,
}

/// From the tokens `before` `void main(`, and those `after` it.
fn signature(before: &[&str], after: &[&str]) -> Option<Signature> {
    let parameters = after.split(|&token| token == ")").next()?;
    let has = |token| parameters.contains(&token);
    let takes_arguments = has("String") && (has("[") || has(".")) && !has(",");
    if !takes_arguments && !parameters.is_empty() {
        None
    } else if !has_modifier(before, "static") {
        Some(Signature::Instance)
    } else if takes_arguments && has_modifier(before, "public") {
        Some(Signature::Classic)
    } else {
        Some(Signature::Static)
    }
}

/// Whether the declaration that follows the tokens `before` has `modifier`.
fn has_modifier(before: &[&str], modifier: &str) -> bool {
    // An annotation's arguments may hold braces.
    let mut depth = 0;
    for &token in before.iter().rev() {
        match token {
            ")" => depth += 1,
            "(" => depth -= 1,
            ";" | "{" | "}" if depth == 0 => break,
            _ if token == modifier => return true,
            _ => {}
        }
    }
    false
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
                if inside.next() == Some('\\') && open == close {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        rest = after;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str) -> (String, String) {
        let classes = classes(source);
        (classes.file().to_owned(), classes.main.unwrap_or_default())
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let source = r#"// public class A {
            /* public class B { */ class C { char c = '{', d = '\''; String s = "\"} class D {"; }
            public final class E { Object o = E.class; public static void main(String[] a) {} }"#;
        assert_eq!(found(source), ("E".into(), "E".into()));
    }

    #[test]
    fn main_may_be_in_a_package_or_a_nested_class() {
        let source = "package a.b; class X { public static class Y { static void main() {} } }";
        assert_eq!(found(source), ("Main".into(), "a.b.X$Y".into()));
    }

    #[test]
    fn the_main_that_java_can_start_wins_over_a_method_of_that_name() {
        for other in ["void main()", "static void main()", "public static void main(int n)"] {
            let source = format!(
                "public class S {{ {other} {{}} }} class T {{ public static void main(String... a) {{}} }}"
            );
            assert_eq!(found(&source), ("S".into(), "T".into()), "{other}");
        }
    }

    #[test]
    fn the_class_called_main_wins_where_none_is_public() {
        let source = "class T { static void main() {} } class Main { static void main() {} }";
        assert_eq!(found(source), ("Main".into(), "Main".into()));
    }

    #[test]
    fn the_public_class_wins_where_two_have_main() {
        let source = "class T { static void main() {} } public class S { static void main() {} }";
        assert_eq!(found(source), ("S".into(), "S".into()));
    }
}
