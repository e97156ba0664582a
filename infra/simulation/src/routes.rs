//! Which routes of the OpenAPI document have done their work.

use std::{cell::RefCell, collections::BTreeSet};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Report, report::broken};

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

pub(crate) struct Routes {
    /// From `/METHOD/path` to the route's name.
    router: matchit::Router<String>,
    served: RefCell<BTreeSet<String>>,
    missed: RefCell<BTreeSet<String>>,
}

impl Routes {
    pub(crate) fn new(document: &Value) -> Result<Self> {
        let paths = document["paths"].as_object().context("the OpenAPI document has no paths")?;
        let (mut router, mut missed) = (matchit::Router::new(), BTreeSet::new());
        for (path, operations) in paths {
            for method in METHODS.iter().filter(|it| operations.get(it.to_lowercase()).is_some()) {
                router.insert(format!("/{method}{path}"), format!("{method} {path}"))?;
                missed.insert(format!("{method} {path}"));
            }
        }
        Ok(Self { router, served: RefCell::default(), missed: RefCell::new(missed) })
    }

    /// Crosses off the route that serves a request.
    pub(crate) fn cross_off(&self, method: &str, path: &str) {
        let path = path.split('?').next().unwrap_or_default();
        if let Ok(route) = self.router.at(&format!("/{method}{path}")) {
            self.missed.borrow_mut().remove(route.value);
            self.served.borrow_mut().insert(route.value.clone());
        }
    }

    /// Stops waiting for the routes that have this segment in their path.
    pub(crate) fn excuse(&self, segment: &str) {
        self.missed.borrow_mut().retain(|route| route.split('/').all(|it| it != segment));
    }

    pub(crate) fn add_to(&self, report: &mut Report) {
        let missed = self.missed.borrow();
        report.checked.insert("routes", self.served.borrow().len() as u64);
        report
            .violations
            .extend(missed.iter().map(|route| broken!(Routes, "{route} never succeeded")));
    }
}
