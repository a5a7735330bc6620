#!/usr/bin/env python3
"""Trains two learned readers on the labelled steps, and scores them beside the grammar on the steps set aside.

Each marks the kinds of a step's clauses and the spans of target, value and scope. `reading/README.md` has the method.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pycrfsuite
import torch
from transformers import AutoModel, AutoTokenizer

from labels import Sample, public, voices, words
from reading import read, verdict

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 8
BATCH = 16
# The page could choose among so many kinds, as it does among the grammar's readings.
FEW = 3
SURE = 0.9


@dataclass
class Guess:
    kinds: list[str]
    tags: list[str]
    confidence: float


Tagger = Callable[[str], Guess]


def tokens(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"\w+|[^\w\s]", text))


def kinds_of(sample: Sample) -> str:
    return ";".join(own.kind + " not" * own.denied for own in sample.clauses) or "none"


def tags_of(sample: Sample) -> list[str]:
    spans = [(f"{slot}{at}", *span) for at, own in enumerate(sample.clauses) for slot, span in own.slots.items()]
    return [next((tag for tag, start, end in spans if start <= own.start() < end), "o") for own in tokens(sample.text)]


def features(text: str) -> list[list[str]]:
    all_words = [own[0] for own in tokens(text)]
    padded = ["^", "^", *(own.lower() for own in all_words), "$", "$"]
    rows, is_quoted = [], False
    for at, word in enumerate(all_words):
        is_quoted ^= word == '"'
        near = [f"{offset}={padded[at + 2 + offset]}" for offset in range(-2, 3)]
        shape = re.sub(r"(.)\1+", r"\1", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(r"\d", "0", word))))
        opening = [f"opens={own}" for own in padded[2:6]]
        rows.append([*near, *opening, f"shape={shape}", f"quoted={is_quoted}", f"pair={padded[at]} {padded[at + 1]}"])
    return rows


def bag(text: str) -> list[list[str]]:
    plain = [own[0].lower() for own in tokens(re.sub(r'"[^"]*"', "Q", text))]
    return [[*plain, *map(" ".join, zip(["^", *plain], plain, strict=False))]]


def train_crf(samples: list[Sample], folder: Path) -> Tagger:
    def fit(name: str, pairs: list[tuple[list[list[str]], list[str]]]) -> pycrfsuite.Tagger:
        trainer, tagger = pycrfsuite.Trainer(verbose=False), pycrfsuite.Tagger()
        for rows, labels in pairs:
            trainer.append(rows, labels)
        trainer.set_params({"c1": 0.02, "c2": 0.05, "max_iterations": 80})
        trainer.train(str(folder / name))
        tagger.open(str(folder / name))
        return tagger

    spans = fit("spans.crf", [(features(own.text), tags_of(own)) for own in samples])
    kinds = fit("kinds.crf", [(bag(own.text), [kinds_of(own)]) for own in samples])

    def guess(text: str) -> Guess:
        tags = spans.tag(features(text))
        kinds.set(bag(text))
        ranked = sorted(kinds.labels(), key=lambda own: -kinds.marginal(own, 0))
        least = min(spans.marginal(tag, at) for at, tag in enumerate(tags))
        return Guess(ranked[:FEW], tags, min(least, kinds.marginal(ranked[0], 0)))

    return guess


def train_encoder(samples: list[Sample]) -> Tagger:
    torch.manual_seed(0)
    kinds, tags = sorted({kinds_of(own) for own in samples}), sorted({tag for own in samples for tag in tags_of(own)})
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    width = encoder.config.hidden_size
    model = torch.nn.ModuleList([encoder, torch.nn.Linear(width, len(kinds)), torch.nn.Linear(width, len(tags))])

    def forward(texts: list[str]) -> tuple[torch.Tensor, list[torch.Tensor]]:
        split = [[own[0] for own in tokens(text)] for text in texts]
        batch = tokenizer(split, is_split_into_words=True, padding=True, return_tensors="pt")
        hidden = model[0](**batch).last_hidden_state
        firsts = [[batch.word_ids(row).index(at) for at in range(len(own))] for row, own in enumerate(split)]
        return model[1](hidden[:, 0]), [model[2](hidden[row, own]) for row, own in enumerate(firsts)]

    # Steps of like length share a batch, which saves padding.
    ordered = sorted(samples, key=lambda own: len(own.text))
    batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    rates = [1e-4, 2e-3, 2e-3]
    optimiser = torch.optim.AdamW([{"params": own.parameters()} for own in model])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, total_steps=EPOCHS * len(batches), pct_start=0.1)
    loss, shuffler = torch.nn.functional.cross_entropy, random.Random(0)
    model.train()
    for batch in [own for _ in range(EPOCHS) for own in shuffler.sample(batches, len(batches))]:
        for_kinds, for_tags = forward([own.text for own in batch])
        right_kinds = torch.tensor([kinds.index(kinds_of(own)) for own in batch])
        right_tags = torch.tensor([tags.index(tag) for own in batch for tag in tags_of(own)])
        optimiser.zero_grad()
        (loss(for_kinds, right_kinds) + 2 * loss(torch.cat(for_tags), right_tags)).backward()
        optimiser.step()
        schedule.step()
    torch.ao.quantization.quantize_dynamic(model.eval(), {torch.nn.Linear}, torch.qint8, inplace=True)

    def guess(text: str) -> Guess:
        with torch.no_grad():
            for_kinds, (for_tags,) = forward([text])
        best, marked = for_kinds[0].softmax(0).topk(FEW), for_tags.softmax(1).max(1)
        confidence = min(float(best.values[0]), float(marked.values.min()))
        return Guess([kinds[at] for at in best.indices], [tags[at] for at in marked.indices], confidence)

    return guess


def is_right(sample: Sample, guess: Guess) -> bool:
    def slots(tags: list[str]) -> dict[str, set[str]]:
        pairs = list(zip(tags, tokens(sample.text), strict=True))
        found = {tag: words(" ".join(own[0] for other, own in pairs if other == tag)) for tag in set(tags) - {"o"}}
        return {tag: own for tag, own in found.items() if own}

    return kinds_of(sample) in guess.kinds and slots(guess.tags) == slots(tags_of(sample))


def print_row(name: str, samples: list[Sample], verdicts: list[str]) -> None:
    cells = ""
    for is_project in (True, False):
        count = Counter(own for one, own in zip(samples, verdicts, strict=True) if ("/" in one.source) == is_project)
        cells += "".join(f"{count[own] / count.total():8.0%}" for own in ("right", "unsure", "wrong"))
    print(f"{name:46}{cells}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, help="steps.tsv of the public steps")
    parser.add_argument("--reader", type=Path, default=Path("target/release/examples/read"))
    parser.add_argument("--scratch", type=Path, default=Path("target"))
    args = parser.parse_args()
    samples = [*public(args.steps), *voices()]
    training = [own for own in samples if not own.is_set_aside]
    aside = [own for own in samples if own.is_set_aside and own.clauses]
    grammar = [verdict(one, own["step"]) for one, own in zip(aside, read(args.reader, aside), strict=True)]
    print(f"{'':46}{'projects set aside':>24}{'voices set aside':>24}\n{'':46}" + "   right  unsure   wrong" * 2)
    print_row("grammar", aside, grammar)
    for name, tagger in (("CRF", train_crf(training, args.scratch)), ("MiniLM", train_encoder(training))):
        guesses = [tagger(own.text) for own in aside]
        always = ["right" if is_right(one, own) else "wrong" for one, own in zip(aside, guesses, strict=True)]
        wary = [result if own.confidence >= SURE else "unsure" for result, own in zip(always, guesses, strict=True)]
        print_row(f"{name}, always answering", aside, always)
        print_row(f"{name}, only when sure", aside, wary)
        mixed = [other if own == "unsure" else own for own, other in zip(grammar, wary, strict=True)]
        print_row(f"grammar, then {name} when sure", aside, mixed)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    main()
