//! A first suite: a scenario for each kind of page, and for each form what it creates, edits and deletes.

mod author;
mod checks;
mod drafts;
mod records;

pub use drafts::Drafts;

use crate::ExploreError;
use crate::expedition::Expedition;
use crate::script::{self, Replay};
use crate::stride::Line;
use futures_util::{StreamExt, stream};
use sayso_browser::Browser;
use sayso_lock::Lock;

const MOST_PAGES: usize = 30;
const MOST_FORMS: usize = 20;

/// A scenario that has passed twice in a row, the second time from its lock alone.
#[derive(Debug, Clone)]
pub struct Test {
    pub name: String,
    pub scenario: String,
    pub steps: Vec<String>,
    pub lock: Lock,
    /// The index of the state that it is about.
    pub state: usize,
}

/// A scenario that has not been played yet.
#[derive(Clone)]
struct Draft {
    name: String,
    lines: Vec<Line>,
    state: usize,
}

impl Expedition<'_> {
    /// The forms come first, so that the pages' checks have to hold on data that has grown.
    pub(crate) async fn write_suite(&self, browser: &dyn Browser) -> Result<(), ExploreError> {
        let (pages, forms) = self.drafts.take().in_order();
        for form in forms.iter().take(MOST_FORMS) {
            for draft in self.compose(form, browser).await? {
                let test = self.prove(draft, browser).await;
                self.suite.borrow_mut().extend(test);
            }
        }
        let proofs = stream::iter(pages).map(|draft| self.prove(draft, browser)).buffered(self.options.run.jobs.max(1));
        let keep = async |test| self.suite.borrow_mut().push(test);
        proofs.filter_map(async |test| test).take(MOST_PAGES).for_each(keep).await;
        Ok(())
    }

    /// A check that does not hold is dropped, for as long as another is left.
    async fn prove(&self, Draft { name, mut lines, state }: Draft, browser: &dyn Browser) -> Option<Test> {
        let is_plain = |line: &Line| !line.text().contains("the element with ");
        let last_act = lines.iter().rposition(|line| !line.is_check() && *line != Line::reload())?;
        let (mut lock, timeout) = (None, self.patience());
        lines.push(Line::no_errors());
        while lines.iter().all(is_plain)
            && lines[last_act..].iter().any(|own| own.is_check() && *own != Line::no_errors())
        {
            let scenario = script::feature(&self.options, &name, &lines);
            let replay = Replay { scenario: &scenario, lock: lock.as_ref(), timeout, last: None };
            let witness = self.replay(browser, replay).await?;
            match (witness.stop, lock.take()) {
                (None, None) => lock = Some(witness.lock),
                (None, Some(lock)) => {
                    return Some(Test { name, scenario, steps: script::steps(&self.options, &lines), lock, state });
                }
                // That a record is gone says nothing unless it was there.
                (Some(stop), _) if stop > last_act && lines.get(stop)?.is_check() => drop(lines.remove(stop)),
                (Some(_), _) => return None,
            }
        }
        None
    }
}
