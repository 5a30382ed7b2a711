"""What an import took and left, in sentences for the terminal and the window."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.words.word_reader import LineCount, Reading


def reading_report(reading: Reading, texts: Texts) -> list[str]:
    lexicon = reading.lexicon
    taken = texts(
        "word_report.taken",
        count=len(lexicon),
        name=lexicon.name,
        encoding=reading.encoding.upper(),
    )
    lines = [taken]
    if reading.first_words:
        more = "…" * (len(lexicon) > len(reading.first_words))
        lines.append(texts("word_report.first_words", words=reading.first_words) + (more or "."))
    if reading.headings.count:
        examples = _examples(reading.headings, texts)
        lines.append(texts("word_report.headings", count=reading.headings.count, examples=examples))
    for skip, tally in reading.skipped.items():
        examples = _examples(tally, texts)
        lines.append(
            texts("word_report.skipped", count=tally.count, why=texts(skip), examples=examples)
        )
    for dropped, tally in reading.dropped.items():
        lines.append(texts(dropped, count=tally.count, examples=_examples(tally, texts)))
    return lines


def _examples(tally: LineCount, texts: Texts) -> list[str]:
    return [texts("word_report.example", line=line, text=text) for line, text in tally.examples]
