# Cucumber's conformance files: a folder that holds good/ and bad/.
GHERKIN_DATA ?= ../shared/public/gherkin

.PHONY: demo test lint conformance

demo:
	scripts/install-tools compiler browser
	cargo run --locked -p sayso -- demo

test: lint
	scripts/install-tools browser
	cargo test --locked --workspace

lint:
	scripts/install-tools compiler linters
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	npm run lint

conformance:
	cargo run --locked -q -p sayso-scenario --example conformance -- $(GHERKIN_DATA)
