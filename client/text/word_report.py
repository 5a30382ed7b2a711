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
