//! The `Activity` of the last action.

use sayso_page::{Activity, PageError, Response};

/// A page in a loop must not fill our memory.
const MOST_ENTRIES: usize = 5000;

#[derive(Default)]
pub struct Record {
    pub activity: Activity,
    errors_read: usize,
    /// The document that the action was done in is still there, so what appears is the action's doing.
    in_acted_document: bool,
    /// How many entries of `appeared` outlast a navigation.
    lasting: usize,
}

impl Record {
    pub fn begin(&mut self, on_page: bool) {
        self.drop_read_errors();
        let Activity { errors, clipboard, .. } = std::mem::take(&mut self.activity);
        *self = Self {
            activity: Activity { errors, clipboard, ..Activity::default() },
            in_acted_document: on_page,
            ..Self::default()
        };
    }

    /// An error that nobody has read yet passes to the next action, so that none is lost or told twice.
    pub fn drop_read_errors(&mut self) {
        self.activity.errors.drain(..std::mem::take(&mut self.errors_read));
    }

    pub fn read(&mut self) -> Activity {
        self.errors_read = self.activity.errors.len();
        self.activity.clone()
    }

    pub fn navigated(&mut self) {
        if std::mem::take(&mut self.in_acted_document) {
            self.lasting = self.activity.appeared.len();
        }
        self.activity.appeared.truncate(self.lasting);
        self.activity.navigated = true;
    }

    pub fn appeared(&mut self, texts: Vec<String>) {
        for text in texts {
            if !self.activity.appeared.contains(&text) {
                push_bounded(&mut self.activity.appeared, text);
            }
        }
    }

    pub fn response(&mut self, response: Response) {
        push_bounded(&mut self.activity.responses, response);
    }

    pub fn error(&mut self, error: PageError) {
        push_bounded(&mut self.activity.errors, error);
    }
}

fn push_bounded<T>(list: &mut Vec<T>, entry: T) {
    if list.len() < MOST_ENTRIES {
        list.push(entry);
    }
}
