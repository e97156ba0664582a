//! What a check found.

use std::fmt;

use anyhow::Result;

/// The findings, in the order in which they were made.
pub struct Report {
    findings: Vec<Finding>,
    warnings: Vec<Warning>,
    show: fn(&Finding),
}

/// Something to put right in a stack that works all the same.
#[derive(Debug)]
pub struct Warning {
    pub problem: &'static str,
    pub fix: &'static str,
}

/// One thing that was to be tried.
#[derive(Debug)]
pub struct Finding {
    /// Such as `CORS` or `notify starts`.
    pub subject: String,
    pub verdict: Verdict,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed {
        problem: String,
        fix: &'static str,
    },
    /// It needs something that failed.
    NotTried,
}

impl Report {
    /// A report that hands each finding to `show` as it is made.
    pub fn new(show: fn(&Finding)) -> Self {
        Self { findings: Vec::new(), warnings: Vec::new(), show }
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The subjects that failed.
    pub fn failures(&self) -> Vec<&str> {
        let failed = self.findings.iter().filter(|it| matches!(it.verdict, Verdict::Failed { .. }));
        failed.map(|finding| finding.subject.as_str()).collect()
    }

    /// What does not fail the check, and is not among its findings.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    pub(super) fn pass(&mut self, subject: &str) {
        self.add(subject, Verdict::Passed);
    }

    pub(super) fn note<T>(
        &mut self,
        subject: &str,
        outcome: Result<T>,
        fix: &'static str,
    ) -> Option<T> {
        let failed = |error| Verdict::Failed { problem: format!("{error:#}"), fix };
        self.add(subject, outcome.as_ref().map_or_else(failed, |_| Verdict::Passed));
        outcome.ok()
    }

    pub(super) fn skip(&mut self, subject: &str) {
        self.add(subject, Verdict::NotTried);
    }

    fn add(&mut self, subject: &str, verdict: Verdict) {
        let finding = Finding { subject: subject.to_owned(), verdict };
        (self.show)(&finding);
        self.findings.push(finding);
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = &self.subject;
        match &self.verdict {
            Verdict::Passed => write!(f, "ok       {subject}"),
            Verdict::NotTried => write!(f, "untried  {subject}"),
            Verdict::Failed { problem, fix } => {
                // Part of it is the server's, and may be a whole page.
                let problem: String =
                    problem.chars().filter(|c| !c.is_control()).take(300).collect();
                write!(f, "FAILED   {subject}: {problem}\n         {fix}")
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WARNING  {}\n         {}", self.problem, self.fix)
    }
}
