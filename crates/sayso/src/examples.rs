//! The examples at the end of each command's help.

pub const ALL: &str = "\
Examples:
  sayso demo                                see it work
  sayso init --base-url http://localhost:3000
  sayso run --html report.html

Exit codes: 0 passed, 1 failed, 2 bad input, 3 unclear, 4 environment.";

pub const RUN: &str = "\
Examples:
  sayso run                                 all that sayso.toml names
  sayso run cases.xlsx --html report.html
  sayso run basket.feature:12 --headed      the scenario at this line
  sayso run --ask --headed                  settle unclear steps by clicking
  sayso run --last-failed --fail-fast
  sayso run --frozen --profile staging --junit report.xml";

pub const CHECK: &str = "\
Examples:
  sayso check cases.csv
  sayso check tests --tags @smoke";

pub const INIT: &str = "\
Examples:
  sayso init --base-url http://localhost:3000
  sayso init e2e";

pub const REPL: &str = "\
Examples:
  sayso repl http://localhost:3000 --headed
  sayso repl /basket --out basket.feature";

pub const RECORD: &str = "\
Examples:
  sayso record http://localhost:3000 --out tests/basket.feature";

pub const MCP: &str = "\
Examples:
  sayso mcp --base-url http://localhost:3000";

pub const EXPORT: &str = "\
Examples:
  sayso export tests --to playwright --out e2e
  sayso export basket.feature --to robot --run";

pub const CLARIFY: &str = "\
Examples:
  sayso clarify add-owner.feature
  sayso clarify add-owner.feature --answer City=Bath --write";

pub const VARY: &str = "\
Examples:
  sayso vary add-owner.feature --out cases.feature
  sayso vary add-owner.feature --run --html report.html";

pub const EXPLORE: &str = "\
Examples:
  sayso explore http://localhost:3000 --html report.html
  sayso explore / --setup log-in.txt --time 5m --avoid billing";

pub const REPORT: &str = "\
Examples:
  sayso report shard-1.json shard-2.json --junit report.xml";

pub const DEMO: &str = "\
Examples:
  sayso demo --headed
  sayso demo --init tour --serve";

pub const DOCTOR: &str = "\
Examples:
  sayso doctor --browser firefox --profile staging";

pub const COMPLETIONS: &str = "\
Examples:
  sayso completions bash > ~/.local/share/bash-completion/completions/sayso
  sayso completions fish > ~/.config/fish/completions/sayso.fish";
