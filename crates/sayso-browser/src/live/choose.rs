//! Choosing options, ticking boxes and attaching files.

use super::documents::unless_gone;
use super::reach::{Purpose, Tries};
use super::refused;
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{BrowserError, Obstacle, Result};
use sayso_page::Button;
use serde_json::json;
use std::path::Path;

impl LiveSession {
    pub(super) async fn choose(&self, target: &Node, options: &[String], tries: &mut Tries) -> Result<()> {
        let node = self.control_for(target, "select").await?.ok_or_else(|| refused("is not a native select"))?;
        self.reach(&node, Purpose::Use, tries).await?;
        // The options may still be on their way.
        while let Some(why) = self.ask(node.document(), "whyNotChoose", json!([node.number, options])).await? {
            self.try_again(tries, Obstacle::Refused(why)).await?;
        }
        self.begin().await?;
        self.note_input();
        unless_gone(self.tell(node.document(), "choose", json!([node.number, options])).await)?;
        self.wait_for_effects(tries.timeout).await?;
        match unless_gone(self.ask_about::<Vec<String>>(&node, "chosenLabels").await)? {
            Some(held)
                if !(held.iter().all(|label| options.contains(label))
                    && options.iter().all(|label| held.contains(label))) =>
            {
                Err(BrowserError::Obstacle(Obstacle::NotKept { wanted: options.join(", "), held: held.join(", ") }))
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn tick(&self, target: &Node, checked: bool, tries: &mut Tries) -> Result<()> {
        let node = self.control_for(target, "tick").await?.ok_or_else(|| refused("cannot be ticked"))?;
        let field = self.read_field(&node).await?;
        if field.checked == Some(checked) {
            return self.begin().await;
        }
        if field.radio && !checked {
            return Err(refused("is a radio button, which is cleared only by choosing another"));
        }
        self.click(&node, Button::Left, tries).await?;
        self.wait_for_effects(tries.timeout).await?;
        let word = |checked| if checked { "ticked" } else { "not ticked" }.to_owned();
        let mut tries = Tries::new(tries.timeout);
        // A box that the click removed has had its click. One that stays may change only once a server agrees.
        while unless_gone(self.read_field(&node).await)?.is_some_and(|field| field.checked != Some(checked)) {
            let not_kept = Obstacle::NotKept { wanted: word(checked), held: word(!checked) };
            unless_gone(self.try_again(&mut tries, not_kept).await)?;
        }
        Ok(())
    }

    pub(super) async fn upload(&self, target: &Node, files: &[String], tries: &mut Tries) -> Result<()> {
        if let Some(missing) = files.iter().find(|file| !Path::new(file).exists()) {
            return Err(BrowserError::BadInput(format!("there is no file {missing}")));
        }
        let carried = self.lease.iter().flat_map(|lease| files.iter().map(|file| lease.carry(file)));
        let carried = futures_util::future::try_join_all(carried.collect::<Vec<_>>()).await?;
        let files = if self.lease.is_some() { &carried } else { files };
        let check_count =
            |multiple: bool| if multiple || files.len() <= 1 { Ok(()) } else { Err(refused("takes only one file")) };
        if let Some(input) = self.control_for(target, "file").await? {
            while self.read_field(&input).await?.disabled {
                self.try_again(tries, Obstacle::Disabled).await?;
            }
            self.begin().await?;
            check_count(self.read_field(&input).await?.multiple)?;
            return self.send_input(self.driver.set_files(input.document(), input.number, files)).await;
        }
        let preparing = self.preparing();
        self.click(target, Button::Left, tries).await?;
        self.journal.within(tries.timeout, |state| state.chooser.is_some()).await;
        check_count(self.journal.read(|state| state.chooser).ok_or_else(|| refused("does not open a file chooser"))?)?;
        drop(preparing);
        self.send_input(self.driver.choose_files(files)).await
    }
}
