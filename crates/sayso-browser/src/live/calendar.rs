//! Picking days from the calendar that a field opens.

use super::documents::unless_gone;
use super::reach::Tries;
use super::refused;
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{BrowserError, Obstacle, Result};
use jiff::civil::Date;
use sayso_page::Button;
use serde::Deserialize;
use serde_json::json;

/// A hundred and twenty years, month by month.
const MOST_TURNS: usize = 1440;
const FRAMES_TO_CLOSE: u32 = 30;

#[derive(Deserialize)]
struct Turn {
    node: u32,
    /// The first that is on show.
    month: i32,
    is_day: bool,
}

/// The day of `2031-04-05`, or the two of `2031-04-05/2031-04-09`.
pub fn days(value: &str) -> Option<Vec<Date>> {
    value.splitn(2, '/').map(|day| day.parse().ok().filter(|_| day.len() == 10)).collect()
}

impl LiveSession {
    pub(super) async fn pick_days(&self, field: &Node, days: &[Date], tries: &mut Tries) -> Result<()> {
        for day in days {
            if self.next_turn(field, *day).await?.is_none() {
                self.ask_about::<()>(field, "noteCalendars").await?;
                self.click(field, Button::Left, tries).await?;
                self.wait_for_effects(tries.timeout).await?;
            }
            self.pick_day(field, *day, tries).await?;
        }
        self.close_calendar(field, tries).await?;
        let Some(held) = unless_gone(self.ask_about::<String>(field, "datesShown").await)? else { return Ok(()) };
        let mut numbers = held.split(|c: char| !c.is_ascii_digit()).filter_map(|own| own.parse::<i8>().ok());
        let is_shown = days.iter().all(|day| numbers.any(|own| own == day.day()));
        let wanted = days.iter().map(Date::to_string).collect::<Vec<_>>().join(" to ");
        if is_shown {
            Ok(())
        } else {
            Err(BrowserError::Obstacle(Obstacle::NotKept { wanted, held: held.trim().into() }))
        }
    }

    async fn next_turn(&self, field: &Node, day: Date) -> Result<Option<Turn>> {
        self.ask(field.document(), "calendarStep", json!([field.number, [day.year(), day.month(), day.day()]])).await
    }

    async fn pick_day(&self, field: &Node, day: Date, tries: &Tries) -> Result<()> {
        let (mut shown, mut waiting) = (None, Tries::new(tries.timeout));
        for _ in 0..MOST_TURNS {
            let Some(turn) = self.next_turn(field, day).await?.filter(|turn| Some(turn.month) != shown) else {
                self.try_again(&mut waiting, Obstacle::Refused(format!("opens no calendar that goes to {day}")))
                    .await?;
                continue;
            };
            waiting = Tries::new(tries.timeout);
            match self.click(&field.beside(turn.node), Button::Left, &mut waiting).await {
                Err(BrowserError::Stale) => {}
                Err(BrowserError::Obstacle(_)) => return Err(refused(format!("does not offer {day}"))),
                Ok(()) if turn.is_day => return self.wait_for_effects(tries.timeout).await,
                clicked => shown = clicked.map(|()| Some(turn.month))?,
            }
        }
        Err(refused(format!("opens no calendar that goes to {day}")))
    }

    /// An open one would cover the fields below.
    pub(super) async fn close_calendar(&self, field: &Node, tries: &Tries) -> Result<()> {
        let is_open = async || unless_gone(self.ask_about(field, "openedCalendar").await).map(|own| own == Some(true));
        if is_open().await? {
            unless_gone(self.ask_about::<()>(field, "leaveField").await)?;
            self.wait_for_effects(tries.timeout).await?;
        }
        // Some take a few idle frames before they start to close.
        for _ in 0..FRAMES_TO_CLOSE {
            if !is_open().await? {
                break;
            }
            unless_gone(self.next_frame().await)?;
        }
        Ok(())
    }
}
