//! Decides what a step means on a page.
