//! The reader of statements, on one text as HTML, as Markdown, as plain text and as samples.

#![no_main]

use counterplay::internal::case_files::Sample;
use counterplay::internal::problem::format_of;
use counterplay::internal::statement::{Markup, read_samples, read_statement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let markups = [Markup::Html, Markup::Markdown, Markup::Plain];
    let statements = markups.into_iter().filter_map(|markup| read_statement(text, markup).ok());
    let samples = text.split("\n\n").map(|input| Sample::new(input, None));
    let samples = samples.filter(|sample| !sample.input.trim().is_empty()).collect();
    for reading in statements.chain([read_samples(samples)]).filter(|it| it.has_format()) {
        let file = reading.problem_file(None);
        assert!(!file.contains(|own: char| own.is_control() && own != '\n'), "{file:?}");
        let format = format_of(&file).unwrap_or_else(|error| panic!("{error}\n{file}"));
        for sample in &reading.samples {
            assert!(format.read(sample.input.as_bytes()).is_ok(), "{file}\n{sample:?}");
        }
    }
});
