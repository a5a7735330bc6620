//! Documents, and the nodes in them.

use crate::driver::Document;
use crate::lock;
use sayso_page::Handle;
use std::sync::{Arc, Mutex};

/// A document that has been given handles, and the frame element that it is in.
pub struct Scope {
    pub(crate) index: u32,
    pub document: Document,
    pub frame: Option<Node>,
}

#[derive(Clone)]
pub struct Node {
    pub scope: Arc<Scope>,
    /// The in-page script's number for it.
    pub number: u32,
}

impl Scope {
    pub fn handle(&self, number: u32) -> Handle {
        Handle(u64::from(self.index) << 32 | u64::from(number))
    }
}

impl Node {
    pub fn document(&self) -> &Document {
        &self.scope.document
    }

    /// Another node of the same document.
    pub fn beside(&self, number: u32) -> Self {
        Self { scope: self.scope.clone(), number }
    }

    /// The frame elements around it, innermost first.
    pub fn frames(&self) -> Vec<&Node> {
        std::iter::successors(self.scope.frame.as_ref(), |frame| frame.scope.frame.as_ref()).collect()
    }
}

#[derive(Default)]
pub struct Scopes(pub(crate) Mutex<Vec<Arc<Scope>>>);

impl Scopes {
    pub(crate) fn of(&self, document: Document, frame: Option<Node>) -> Arc<Scope> {
        let mut scopes = lock(&self.0);
        if let Some(known) = scopes.iter().rev().find(|scope| scope.document == document) {
            return known.clone();
        }
        let scope = Arc::new(Scope { index: scopes.len() as u32, document, frame });
        scopes.push(scope.clone());
        scope
    }
}
