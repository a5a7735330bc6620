//! An X server of its own, with a real pointer and keyboard.

use crate::site::Site;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Screen {
    pub display: String,
    server: Child,
}

impl Screen {
    pub fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1500x1000x24", "-nolisten", "tcp"];
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), server }
    }

    /// The words are xdotool's.
    pub fn input(&self, words: &str) {
        assert!(
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).status().unwrap().success()
        );
    }

    pub fn move_to(&self, site: &Site, id: &str) {
        std::thread::sleep(Duration::from_millis(300));
        site.places.lock().unwrap().take();
        let ask = |turn: i32| {
            self.input(&format!("mousemove {} 600", 900 + turn % 2));
            std::thread::sleep(Duration::from_millis(100));
            site.places.lock().unwrap().take()
        };
        let places: serde_json::Value = serde_json::from_str(&(0..300).find_map(ask).unwrap()).unwrap();
        let [x, y] = [0, 1].map(|at| places[id][at].as_f64().unwrap() as i32);
        self.input(&format!("mousemove {} {}", 900 + x, 600 + y));
    }

    pub fn click(&self, site: &Site, id: &str) {
        self.move_to(site, id);
        self.input("click 1");
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Unlike a kill, this lets it remove its lock file.
        Command::new("kill").arg(self.server.id().to_string()).status().unwrap();
        self.server.wait().unwrap();
    }
}
