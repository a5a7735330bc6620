//! Screenshots: of a stop, as a file, and of each step, for the HTML report.

use crate::Picture;
use crate::player::Player;
use sayso_page::Handle;
use std::io::Write;
use std::path::PathBuf;

impl Player<'_> {
    fn secrets(&self) -> Vec<String> {
        self.plan.options.secrets.values().cloned().collect()
    }

    pub async fn screenshot(&mut self, line: usize) -> Option<PathBuf> {
        let png = self.tab.session.screenshot(&self.secrets()).await.ok()?;
        let file: String =
            self.document().path.to_string_lossy().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let file: String = file.chars().skip(file.chars().count().saturating_sub(60)).collect();
        let folder = self.plan.options.artifacts.join("screenshots");
        let path = folder.join(format!("{}-{}-line-{line}.png", file.trim_start_matches('-'), self.id.scenario + 1));
        std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, png)).ok().map(|()| path)
    }

    /// It replaces the step's earlier one. Only what is about to be acted on `scrolls`: a picture must change no verdict.
    pub async fn take_picture(&mut self, element: Option<Handle>, scrolls: bool) {
        let Some(folder) = self.plan.options.pictures.as_ref().filter(|_| !self.tab.is_blank) else { return };
        let Ok(taken) = self.tab.session.picture(&self.secrets(), element, scrolls).await else { return };
        let keep = || {
            let (mut file, path) = tempfile::NamedTempFile::new_in(folder)?.keep()?;
            file.write_all(&taken.image).map(|()| path)
        };
        let (width, height) = self.plan.options.viewport;
        let share =
            |own: [f64; 4]| std::array::from_fn(|at| own[at] / f64::from(if at % 2 == 0 { width } else { height }));
        if let Ok(file) = keep() {
            let earlier = self.log.step.picture.replace(Picture { file, outline: taken.outline.map(share) });
            earlier.into_iter().for_each(|earlier| drop(std::fs::remove_file(earlier.file)));
        }
    }
}
