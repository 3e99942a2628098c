//! Test suites as XML that is valid under `junit-10.xsd` of Jenkins's xUnit plugin.

use quick_junit::{Report, SerializeError, TestSuite};

pub fn to_xml(suites: impl IntoIterator<Item = TestSuite>) -> Result<String, SerializeError> {
    let mut report = Report::new("counterplay");
    report.add_test_suites(suites);
    let xml = report.to_string()?;
    // The schema counts skipped tests on each suite only. quick-junit also counts them on the
    // root, which comes before any text of the user's.
    Ok(xml.replacen(&format!(r#" skipped="{}""#, report.skipped), "", 1))
}
