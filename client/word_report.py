"""What an import took and left, and what a word means, for the terminal and the window."""

from collections.abc import Iterator

from stavrolexo.client.texts import Texts
from stavrolexo.core.definitions import define
from stavrolexo.core.word_reader import Reading, Tally


def reading_report(reading: Reading, texts: Texts) -> list[str]:
    lexicon = reading.lexicon
    taken = texts(
        "word_report.taken",
        count=len(lexicon),
        name=lexicon.name,
        encoding=reading.encoding.upper(),
    )
    lines = [taken]
    for skip, tally in reading.skipped.items():
        examples = _examples(tally, texts)
        lines.append(
            texts("word_report.skipped", count=tally.count, why=texts(skip), examples=examples)
        )
    for dropped, tally in reading.dropped.items():
        lines.append(texts(dropped, count=tally.count, examples=_examples(tally, texts)))
    return lines


def _examples(tally: Tally, texts: Texts) -> list[str]:
    return [texts("word_report.example", line=line, text=text) for line, text in tally.examples]


def meaning_lines(word: str, language: str) -> Iterator[str]:
    if definition := define(word, language):
        headwords = {sense.headword for sense in definition.senses}
        unexplained = [each for each in definition.spellings if each not in headwords]
        if unexplained and unexplained != [word.lower()]:
            yield ", ".join(unexplained)
        yield from (f"{sense.headword}: {sense.gloss}" for sense in definition.senses)
