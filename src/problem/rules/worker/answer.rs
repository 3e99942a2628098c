//! What `answer` returns, as a right program would print it.

use starlark::values::float::UnpackFloat;
use starlark::values::list::ListRef;
use starlark::values::tuple::TupleRef;
use starlark::values::{UnpackValue, Value};

use super::fault::Fault;
use super::game::describe;
use super::meter;

/// A list is one item a line. A tuple, or a list inside a list, is one line of words.
pub fn render(answer: Value) -> Result<String, Fault> {
    let mut text = String::new();
    match ListRef::from_value(answer) {
        Some(lines) => join(lines.content(), '\n', push_line, &mut text)?,
        None => push_line(answer, &mut text)?,
    }
    text.truncate(text.trim_end_matches('\n').len());
    Ok(text)
}

type Push = fn(Value, &mut String) -> Result<(), Fault>;

fn join(items: &[Value], separator: char, push: Push, text: &mut String) -> Result<(), Fault> {
    for (index, item) in items.iter().enumerate() {
        text.extend((index > 0).then_some(separator));
        push(*item, text)?;
    }
    Ok(())
}

/// The values side by side, with the items of any list or tuple among them.
pub fn line(values: &[Value]) -> Result<String, Fault> {
    let mut text = String::new();
    join(values, ' ', push_line, &mut text)?;
    Ok(text)
}

fn push_line(line: Value, text: &mut String) -> Result<(), Fault> {
    let words = ListRef::from_value(line).map(ListRef::content);
    match words.or_else(|| TupleRef::from_value(line).map(TupleRef::content)) {
        Some(words) => join(words, ' ', push_word, text),
        None => push_word(line, text),
    }
}

fn push_word(word: Value, text: &mut String) -> Result<(), Fault> {
    let refuse = |fix| Err(Fault::mistake(format!("{} cannot be printed", describe(word)), fix));
    let word = match word.get_type() {
        "string" | "int" => word.to_str(),
        // Starlark would round it to 7 digits, or write an exponent.
        "float" => {
            let number = UnpackFloat::unpack_value(word).ok().flatten();
            number.map_or_else(|| word.to_str(), |number| number.0.to_string())
        }
        "bool" => return refuse("give the words to print, as in `\"YES\" if won else \"NO\"`"),
        "NoneType" => return refuse("`return` a string or a number on every path"),
        _ => return refuse("give a string, a number, or a list with one item a line"),
    };
    meter::charge(1 + word.len() as u64 / 256)?;
    text.push_str(&word);
    Ok(())
}
