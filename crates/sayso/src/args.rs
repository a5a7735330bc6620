//! The command line. Values stay text here, so that flags, variables and `sayso.toml` are all judged in one place.

use crate::examples;
use crate::shard::Shard;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use sayso_explore::PolicyKind;
use sayso_explore::clickability::Clickability;
use sayso_export::Framework;
use std::path::PathBuf;

/// Tests web apps from plain language
#[derive(Parser)]
#[command(name = "sayso", version, after_help = examples::ALL)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run scenarios in a browser, and remember how in lock files
    #[command(after_help = examples::RUN)]
    Run(Box<RunArgs>),
    /// Show how each step is understood, without a browser
    #[command(after_help = examples::CHECK)]
    Check(CheckArgs),
    /// Start a project: a sayso.toml and a first scenario
    #[command(after_help = examples::INIT)]
    Init(InitArgs),
    /// Try steps one at a time on a live page, and save those that work
    #[command(after_help = examples::REPL)]
    Repl(Box<ReplArgs>),
    /// Use the app in a browser, and get a scenario of what you did
    #[command(after_help = examples::RECORD)]
    Record(Box<RecordArgs>),
    /// Let a coding agent write and run scenarios, as an MCP server on stdio
    #[command(after_help = examples::MCP)]
    Mcp(Box<McpArgs>),
    /// Turn scenarios that have passed into another framework's code
    #[command(after_help = examples::EXPORT)]
    Export(Box<ExportArgs>),
    /// Ask about what a scenario leaves out, and write the answers into it
    #[command(after_help = examples::CLARIFY)]
    Clarify(Box<ClarifyArgs>),
    /// Turn a scenario into boundary cases for its form, and find validation bugs
    #[command(after_help = examples::VARY)]
    Vary(Box<VaryArgs>),
    /// Explore an app with no scenario, and write one for each fault found
    #[command(after_help = examples::EXPLORE)]
    Explore(Box<ExploreArgs>),
    /// Merge the JSON reports of several runs, such as shards, into one
    #[command(after_help = examples::REPORT)]
    Report(ReportArgs),
    /// Serve the built-in sample app and run its scenarios
    #[command(after_help = examples::DEMO)]
    Demo(DemoArgs),
    /// Show the browser and settings that were found, and how to fix what was not
    #[command(after_help = examples::DOCTOR)]
    Doctor(DoctorArgs),
    /// Print the completions for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone, Default)]
pub struct Selection {
    /// Files, FILE:LINE, or folders to search for .feature, .txt, .md, .csv and .xlsx [default: by sayso.toml]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only scenarios whose tags fit, as in "@smoke and not @slow"
    #[arg(long, value_name = "EXPR")]
    pub tags: Option<String>,
}

/// The flags that override `SAYSO_*` variables and `sayso.toml`.
#[derive(Args, Clone, Default)]
pub struct SettingFlags {
    /// Where the app is; relative addresses in steps start here
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Add the settings under [profiles.NAME] in sayso.toml
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// A value for {{NAME}} in steps
    #[arg(long = "var", value_name = "NAME=VALUE")]
    pub variables: Vec<String>,
    /// Like --var, but never shown or stored
    #[arg(long = "secret", value_name = "NAME=VALUE")]
    pub secrets: Vec<String>,
    /// How many scenarios run at once [default: 1; for vary and explore, up to 4 by the number of cores]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<String>,
    /// How long a step waits, as in 500ms, 10s or 2m [default: 5s]
    #[arg(long, value_name = "DURATION")]
    pub timeout: Option<String>,
    /// Fail a step when the page has a script error or a failed request
    #[arg(long)]
    pub strict: bool,
    /// chromium (also Chrome and Edge) or firefox [default: chromium]
    #[arg(long, value_name = "NAME")]
    pub browser: Option<String>,
    /// Run on this Selenium Grid, and not on this machine
    #[arg(long, value_name = "URL")]
    pub grid: Option<String>,
    /// WIDTHxHEIGHT, phone, tablet, laptop or desktop [default: 1280x720]
    #[arg(long, value_name = "SIZE")]
    pub viewport: Option<String>,
    /// Play a scenario that does not pass again, up to N times; a later pass is reported as flaky
    #[arg(long, value_name = "N")]
    pub retries: Option<String>,
    /// The browser's program
    #[arg(long, value_name = "FILE")]
    pub browser_path: Option<String>,
    /// A language model for what sayso cannot read itself: openai, anthropic, gemini or ollama; "none" for no model
    #[arg(long, value_name = "PROVIDER:NAME")]
    pub model: Option<String>,
    /// When to ask it: assist (only when unsure) or always [default: assist]
    #[arg(long, value_name = "MODE")]
    pub model_mode: Option<String>,
    /// The most tokens that one run may spend [default: 200000]
    #[arg(long, value_name = "TOKENS")]
    pub model_budget: Option<String>,
    /// Record each exchange with the model; --model transcript:FILE replays them
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<String>,
}

#[derive(Args, Default)]
pub struct RunArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: SettingFlags,
    /// Only replay the lock files: work nothing out, heal nothing, write no lock
    #[arg(long)]
    pub frozen: bool,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    /// Ask what an unclear step means, and lock the answer; with --headed, a click answers
    #[arg(long, conflicts_with = "frozen")]
    pub ask: bool,
    /// Write a JSON report, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write a JUnit XML report, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write a report with a picture of each step, as one HTML file
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write Cucumber Messages, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub messages: Option<PathBuf>,
    /// Run only what did not pass when it last ran
    #[arg(long, conflicts_with = "shard")]
    pub last_failed: bool,
    /// Start no scenario once one has not passed
    #[arg(long)]
    pub fail_fast: bool,
    /// Stay, and run each scenario again when it changes
    #[arg(long, conflicts_with_all = ["shard", "last_failed"])]
    pub watch: bool,
    /// Show every step and what it did
    #[arg(long, short)]
    pub verbose: bool,
    /// Run only the I-th of N shares of the scenarios
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    pub shard: Option<Shard>,
    /// Balance shards and jobs by the times in this JSON report of an earlier run
    #[arg(long, value_name = "REPORT")]
    pub times: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Reports that `sayso run --json` wrote
    #[arg(required = true, value_name = "REPORT")]
    pub reports: Vec<PathBuf>,
    /// Write the merged report as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write it as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write it as Cucumber Messages
    #[arg(long, value_name = "FILE")]
    pub messages: Option<PathBuf>,
    /// Write it as one HTML file, without pictures
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct InitArgs {
    /// Where the project goes [default: here]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Where the app is
    #[arg(long, value_name = "URL", default_value = "http://localhost:3000")]
    pub base_url: String,
}

#[derive(Args)]
pub struct ReplArgs {
    /// Where to start: a full address, or a path below the base URL [default: the base URL]
    pub url: Option<String>,
    /// Where the steps are saved [default: scenario-N.feature]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct RecordArgs {
    /// Where to start: a full address, or a path below the base URL [default: the base URL]
    pub url: Option<String>,
    /// Where the steps are saved [default: scenario-N.feature]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct McpArgs {
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Write each step's typed meaning to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub selection: Selection,
    /// What to write
    #[arg(long, value_name = "TARGET", value_parser = frameworks())]
    pub to: Framework,
    /// The project's folder [default: sayso-TARGET]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// First run the scenarios, which makes or mends their locks
    #[arg(long)]
    pub run: bool,
    /// A folder of templates and files that replace or add to the built-in ones
    #[arg(long, value_name = "DIR")]
    pub template: Option<PathBuf>,
    /// Also overwrite files that sayso did not write, or that were edited since
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct ClarifyArgs {
    /// A scenario file
    pub file: PathBuf,
    /// An answer, as LABEL=VALUE or as a sentence: "The city is Bath, and the phone is 0123"
    #[arg(long = "answer", value_name = "LABEL=VALUE")]
    pub answers: Vec<String>,
    /// Save the rewritten file without asking
    #[arg(long)]
    pub write: bool,
    /// Write the open questions and a summary, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Only scenarios whose tags fit
    #[arg(long, value_name = "EXPR")]
    pub tags: Option<String>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

/// The flags of the commands that hunt for bugs.
#[derive(Args)]
pub struct HuntFlags {
    /// Write a report to look at, as one HTML file
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// A host other than this machine that may be sent junk
    #[arg(long = "allow-host", value_name = "HOST")]
    pub allowed_hosts: Vec<String>,
}

#[derive(Args)]
pub struct VaryArgs {
    /// A scenario file
    pub file: PathBuf,
    /// Submit every row, and report what the app gets wrong
    #[arg(long)]
    pub run: bool,
    /// Combine the valid values of every so many fields
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=6))]
    pub strength: u8,
    /// The same seed gives the same rows [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Where the Outline goes [default: in .sayso/vary]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write the rows and findings, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    #[command(flatten)]
    pub hunt: HuntFlags,
    /// Only scenarios whose tags fit
    #[arg(long, value_name = "EXPR")]
    pub tags: Option<String>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct ExploreArgs {
    /// Where to start: a full address, or a path below the base URL
    pub url: String,
    /// How many actions to take [default: 500, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: Option<u32>,
    /// How long to explore, as in 30s or 10m
    #[arg(long, value_name = "DURATION")]
    pub time: Option<String>,
    /// A scenario to play first in each context, such as one that logs in
    #[arg(long, value_name = "FILE")]
    pub setup: Option<PathBuf>,
    /// Keep away from controls and addresses that hold this text
    #[arg(long = "avoid", value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub avoided: Vec<String>,
    /// How to choose the next action
    #[arg(long, value_name = "NAME", default_value = "ppo", value_parser = named(&PolicyKind::ALL))]
    pub policy: PolicyKind,
    /// Start from the policy in this file, if it exists, and save what is learnt there
    #[arg(long, value_name = "FILE")]
    pub policy_file: Option<PathBuf>,
    /// Use the policy as it is: learn nothing, save nothing
    #[arg(long)]
    pub frozen: bool,
    /// How to tell what can be clicked
    #[arg(long, value_name = "SOURCE", default_value = "listeners", value_parser = named(&Clickability::ALL))]
    pub clickability: Clickability,
    /// With one job, the same seed gives the same run [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write a first suite to this folder: a scenario for each kind of page, form and record
    #[arg(long, value_name = "DIR")]
    pub suite: Option<PathBuf>,
    /// Write all that was tried to this file, to train the shipped policy on
    #[arg(long, value_name = "FILE", hide = true)]
    pub graph: Option<PathBuf>,
    /// Where the scenarios, the map and the report go [default: .sayso/explore]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write the report here too, whatever the outcome
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    #[command(flatten)]
    pub hunt: HuntFlags,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

fn named<T: Copy + Send + Sync>(all: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|(name, _)| *name))
        .try_map(|name| all.iter().find(|(own, _)| *own == name).map(|(_, value)| *value).ok_or("no such name"))
}

fn frameworks() -> impl TypedValueParser<Value = Framework> {
    PossibleValuesParser::new(Framework::ALL.map(Framework::name))
        .try_map(|name| Framework::ALL.into_iter().find(|framework| framework.name() == name).ok_or("no such target"))
}

#[derive(Args)]
pub struct DemoArgs {
    /// Keep the sample app up, and run nothing
    #[arg(long)]
    pub serve: bool,
    /// The port to serve on; 0 takes any free one
    #[arg(long, requires = "serve", default_value_t = crate::demo::DEFAULT_PORT)]
    pub port: u16,
    /// Write the sample scenarios and a sayso.toml to this folder, and run nothing
    #[arg(long, value_name = "DIR")]
    pub init: Option<PathBuf>,
    /// Show the browser's window
    #[arg(long, conflicts_with_all = ["serve", "init"])]
    pub headed: bool,
    /// The Chromium, Chrome or Edge to use
    #[arg(long, value_name = "FILE", conflicts_with_all = ["serve", "init"])]
    pub browser_path: Option<String>,
}

#[derive(Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    pub settings: SettingFlags,
}
