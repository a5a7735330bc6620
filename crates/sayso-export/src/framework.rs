//! What sayso exports to, and the files that each project starts from.

use crate::syntax::{Java, Python, Robot, Syntax, TypeScript};
use std::fmt::{Display, Formatter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framework {
    Robot,
    Playwright,
    Pytest,
    Junit,
    GeniaJson,
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../templates/", $folder, "/", $name)))),+]
    };
}

impl Framework {
    pub const ALL: [Self; 5] = [Self::Robot, Self::Playwright, Self::Pytest, Self::Junit, Self::GeniaJson];

    pub fn name(self) -> &'static str {
        match self {
            Self::Robot => "robot",
            Self::Playwright => "playwright",
            Self::Pytest => "pytest",
            Self::Junit => "junit",
            Self::GeniaJson => "genia-json",
        }
    }

    /// What runs the export, in its folder.
    pub fn command(self) -> &'static str {
        match self {
            Self::Robot => "pip install -r requirements.txt && robot tests",
            Self::Playwright => "npm install && npx playwright test",
            Self::Pytest => "pip install -r requirements.txt && pytest",
            Self::Junit => "mvn test",
            Self::GeniaJson => "sayso run .",
        }
    }

    pub(crate) fn syntax(self) -> Option<&'static dyn Syntax> {
        match self {
            Self::Robot => Some(&Robot),
            Self::Playwright => Some(&TypeScript),
            Self::Pytest => Some(&Python),
            Self::Junit => Some(&Java),
            Self::GeniaJson => None,
        }
    }

    /// It is Playwright, in one language or another. The others drive Selenium.
    pub(crate) fn has_locators(self) -> bool {
        matches!(self, Self::Playwright | Self::Pytest)
    }

    pub(crate) fn templates(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Robot => {
                files!("robot": "suite.jinja", "common.resource.jinja", "Patience.py.jinja", "requirements.txt", "pyproject.toml", "README.md")
            }
            Self::Playwright => {
                files!("playwright": "suite.jinja", "helpers.ts.jinja", "steps.ts.jinja", "package.json", "playwright.config.ts.jinja", "eslint.config.js", "tsconfig.json", "README.md")
            }
            Self::Pytest => {
                files!("pytest": "suite.jinja", "helpers.py.jinja", "steps.py.jinja", "conftest.py.jinja", "requirements.txt", "pyproject.toml.jinja", "README.md")
            }
            Self::Junit => {
                files!("junit": "suite.jinja", "src/test/java/e2e/BrowserTest.java.jinja", "src/test/java/e2e/Steps.java.jinja", "pom.xml", "README.md")
            }
            Self::GeniaJson => &[],
        }
    }
}

impl Display for Framework {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
