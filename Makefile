# Cucumber's conformance files: a folder that holds good/ and bad/.
GHERKIN_DATA ?= ../shared/public/gherkin
# Scenarios for real apps, with the script that scores them.
CORPUS ?= ../shared/corpus

.PHONY: demo test lint widgets conformance bench-grounding

demo:
	scripts/install-tools compiler browser
	cargo run --locked -p sayso -- demo

test: lint widgets
	scripts/install-tools browser
	cargo test --locked --workspace

lint:
	scripts/install-tools compiler linters packages
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	npm run lint

widgets:
	scripts/install-tools packages
	npm run widgets

conformance:
	cargo run --locked -q -p sayso-scenario --example conformance -- $(GHERKIN_DATA)

bench-grounding:
	cargo build --locked --release -p sayso
	benches/grounding.py $(CORPUS) --sayso target/release/sayso $(ARGS)
