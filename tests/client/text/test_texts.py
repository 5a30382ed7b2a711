import ast
import re
from importlib import import_module
from string import Formatter

import pytest

from stavrolexo.client.text.texts import Texts, catalogue, languages, system_language
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import BadTileSet
from tests.needs import ROOT

PACKAGES = ("client", "core", "protocol")
SOURCES = [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def sentences(language):
    """Each sentence's gaps. A singular form, and showing the count, are up to the language."""
    return {
        key.removesuffix(".other"): {gap for _, gap, _, _ in Formatter().parse(text)}
        - {None, "count"}
        for key, text in catalogue(language).items()
        if not key.endswith(".one")
    }


def is_covered(key, language):
    return key in catalogue(language) or f"{key}.other" in catalogue(language)


@pytest.mark.parametrize("language", languages())
def test_every_language_has_every_sentence_with_the_same_gaps(language):
    assert sentences(language) == sentences("en")


def test_every_reason_has_a_sentence():
    for path in SOURCES:
        if "(Reason)" in path.read_text(encoding="utf-8"):
            import_module(".".join(["stavrolexo", *path.relative_to(ROOT).with_suffix("").parts]))
    reasons = [reason for kind in Reason.__subclasses__() for reason in kind]
    assert len(reasons) > 100
    assert [reason for reason in reasons if not is_covered(reason, "en")] == []


def test_every_key_that_the_source_asks_for_has_a_sentence():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES)
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    firsts = [
        call.args[0]
        for call in calls
        if call.args and re.search(r"\btexts$|_texts$", ast.unparse(call.func))
    ]
    keys = {first.value for first in firsts if isinstance(first, ast.Constant)}
    assert len(keys) > 100
    assert [key for key in keys if not is_covered(key, "en")] == []


def test_a_sentence_takes_counts_lists_and_other_problems():
    texts = Texts("en")
    assert texts("illegal.bag_too_small", count=1) == "The bag holds only 1 tile."
    assert texts("illegal.unknown_word", words=("AB", "{x}"), count=2).startswith("AB, {x} are")
    assert texts("verdict.damaged", cause=Problem(BadTileSet.NEWER)).endswith("Please update.")


@pytest.mark.parametrize(
    ("value", "language"), [("el_GR.UTF-8", "el"), ("el:en", "el"), ("en_GB", "en"), ("C", "en")]
)
def test_the_language_follows_the_system(value, language, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", value)
    assert system_language.__wrapped__() == language


@pytest.mark.parametrize("language", languages())
def test_every_sentence_is_found_through_its_section(language):
    for key, text in catalogue(language).items():
        assert catalogue(language, key.partition(".")[0])[key] == text
