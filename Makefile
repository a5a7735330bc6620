# Cucumber's conformance files: a folder that holds good/ and bad/.
GHERKIN_DATA ?= ../shared/public/gherkin
# Scenarios for real apps, with the script that scores them.
CORPUS ?= ../shared/corpus
# Pages with and without a bug.
TWINS ?= ../shared/twins/twins
# Steps that people wrote for their own projects.
STEPS ?= ../shared/public/steps/steps.tsv
# The steps' tests whose outcome depends on the browser. With none named, Firefox runs them all.
FIREFOX_STEPS ?= pages/ libraries/ secrets:

.PHONY: demo dist fuzz bench-workbook bench-size bench-rows test lint widgets frameworks conformance bench-grounding bench-exports bench-export-twins test-firefox test-grid bench bench-scale bench-flakes test-ollama bench-models bench-recording check-platforms bench-reading bench-taggers bench-vary bench-paper bench-clickability bench-explore bench-suite bench-signed-in train-policy

demo:
	scripts/install-tools compiler browser
	cargo run --locked -p sayso -- demo

dist:
	scripts/install-tools compiler
	scripts/dist

fuzz:
	scripts/install-tools compiler fuzzer
	scripts/fuzz $(ARGS)

test: lint check-platforms widgets frameworks
	scripts/install-tools firefox screen
	cargo test --locked --workspace
	$(MAKE) test-firefox test-grid

test-firefox: widgets
	scripts/install-tools compiler browser firefox
	SAYSO_BROWSER=firefox cargo test --locked --workspace --test browser
	for own in $(or $(FIREFOX_STEPS),""); do SAYSO_BROWSER=firefox cargo test --locked --workspace --test steps -- "$$own" || exit; done
	SAYSO_BROWSER=firefox cargo test --locked --workspace --test explore --test team --test faults in_any_browser

test-grid:
	scripts/install-tools compiler browser firefox grid
	cargo test --locked --workspace --test grid -- --ignored --test-threads 1

lint:
	scripts/install-tools compiler fuzzer linters packages python
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	npm run lint
	.tools/venv/bin/ruff check
	.tools/venv/bin/ruff format --check
	.tools/venv/bin/mypy
	.tools/actionlint/bin/actionlint .github/workflows/*.yml examples/*.yml

# Nothing is linked, so the C that dependencies hold need not be compiled.
check-platforms:
	scripts/install-tools compiler targets
	TARGET_CC=true TARGET_AR=true cargo check --locked -p sayso-run --target x86_64-pc-windows-gnu --target aarch64-apple-darwin

frameworks:
	scripts/install-tools browser packages python frameworks

widgets:
	scripts/install-tools packages
	npm run widgets

conformance:
	cargo run --locked -q -p sayso-scenario --example conformance -- $(GHERKIN_DATA)

bench: frameworks
	cargo build --locked --release -p sayso
	.tools/venv/bin/python benches/speed.py $(CORPUS) $(ARGS)

bench-scale:
	cargo run --locked --release -q -p sayso-browser --example large_page
	cargo build --locked --release -p sayso
	benches/scale.py

bench-rows:
	cargo build --locked --release -p sayso
	benches/rows.py

bench-size:
	cargo build --locked --release -p sayso
	benches/size.py

bench-workbook: frameworks
	cargo build --locked --release -p sayso
	.tools/venv/bin/python benches/workbook.py $(CORPUS) $(ARGS)

bench-flakes:
	cargo build --locked --release -p sayso
	benches/flakes.py $(CORPUS) $(ARGS)

bench-grounding:
	cargo build --locked --release -p sayso
	benches/grounding.py $(CORPUS) --sayso target/release/sayso $(ARGS)

bench-export-twins: frameworks
	cargo build --locked --release -p sayso
	.tools/venv/bin/python benches/export_twins.py $(TWINS) $(ARGS)

bench-exports: frameworks
	cargo build --locked --release -p sayso
	.tools/venv/bin/python benches/exports.py $(CORPUS) $(ARGS)

test-ollama:
	scripts/install-tools compiler browser
	scripts/with-ollama cargo test --locked -p sayso --test cli ollama -- --ignored --test-threads 1

bench-models:
	cargo build --locked --release -p sayso
	benches/models.py $(TWINS) $(ARGS)

bench-recording: frameworks
	scripts/install-tools screen
	cargo build --locked --release -p sayso
	xvfb-run -a -s "-screen 0 1500x1000x24" .tools/venv/bin/python benches/recording.py $(CORPUS) $(ARGS)

bench-reading:
	cargo build --locked --release -p sayso-parse --example read
	benches/reading.py $(STEPS) $(ARGS)

bench-taggers:
	scripts/install-tools taggers
	cargo build --locked --release -p sayso-parse --example read
	.tools/taggers/bin/python benches/taggers.py $(STEPS) $(ARGS)

bench-vary: frameworks
	cargo run --locked --release -q -p sayso-vary --example tables
	cargo build --locked --release -p sayso
	.tools/venv/bin/python benches/vary.py $(CORPUS) $(ARGS)

bench-paper:
	cargo build --locked --release -p sayso-explore --example paper
	scripts/with-ollama target/release/examples/paper ollama:smollm2

bench-clickability:
	cargo build --locked --release -p sayso-explore --example clickability
	benches/clickability.py $(CORPUS) $(ARGS)

bench-explore: frameworks
	cargo build --locked --release -p sayso
	benches/explore.py $(CORPUS) $(ARGS)

bench-suite:
	cargo build --locked --release -p sayso
	benches/suite.py $(CORPUS) $(ARGS)

bench-signed-in: frameworks
	cargo build --locked --release -p sayso
	benches/signed_in.py $(CORPUS) $(ARGS)

# Graphs hold hashes of one build, so they are recorded anew each time.
train-policy:
	cargo build --locked --release -p sayso
	benches/graphs.py $(CORPUS)
	cargo run --locked --release -p sayso-explore --example train -- crates/sayso-explore/policy.json 6000 target/graphs/*.json
