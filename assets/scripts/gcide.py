"""Short glosses from GCIDE, most of which is Webster's dictionary of 1913."""

import re
from collections.abc import Iterator, Mapping

from stavrolexo.assets.scripts.freedict import dictd_texts

GLOSS_CHARS_MAX = 140

_HEADWORD = re.compile(r"(?:^|, |\bor )([A-Z][a-z]+) \\[^\\]+\\")
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "adj": "adj", "adv": "adv", "interj": ""}
_PART = re.compile(rf"(?<!prop\.)(?<!pr\.),? ({'|'.join(_PARTS)})\.")
_SOURCE = re.compile(r"\[(1913 Webster|Webster 1913|WordNet|PJC|Century)[^]]*\]")
_LETTER = re.compile(r"""\[[=^"'`~.,]?([a-z]{1,2})[\^.]?\]""")
_REFERENCE = re.compile(
    r"(?:See|Same as|An? (?:\w+ )?(?:form|variant|spelling) of) (?:\w+ )?\{(\w+)\}"
)


def gcide_senses(files: Mapping[str, bytes]) -> Iterator[tuple[str, str, str]]:
    """Yield a headword, a part of speech and a gloss. A gloss of "=word" only points to that word.

    Obsolete senses come last.
    """
    senses = []
    for text in dict.fromkeys(text for _, text in dictd_texts(files)):
        head, body = _split(text)
        if (part := _PART.search(head)) and (gloss := _first_sense(body)):
            is_obsolete = "[Obs" in body.partition("\n\n")[0]
            gloss += " (obsolete)" * (is_obsolete and not gloss.startswith("="))
            senses += [
                (is_obsolete, word.lower(), _PARTS[part[1]], gloss)
                for word in _HEADWORD.findall(head)
            ]
    return ((word, part, gloss) for _, word, part, gloss in sorted(senses, key=lambda x: x[0]))


def _split(text: str) -> tuple[str, str]:
    """Part the heading, which goes on while a bracket is open, from the senses."""
    lines = text.strip().split("\n")
    for count in range(1, len(lines)):
        head = " ".join(line.strip() for line in lines[:count])
        is_closed = all(head.count(left) <= head.count(right) for left, right in ("[]", "()"))
        goes_on = head.endswith((",", ";", "pl.", "\\")) or lines[count].strip().startswith("[")
        if is_closed and not goes_on and head.count("\\") % 2 == 0:
            return head.partition("[")[0], "\n".join(lines[count:])
    return "", ""


def _first_sense(body: str) -> str:
    text = " ".join(_SOURCE.split(body.strip().partition("\n\n")[0])[0].split())
    text = re.sub(r"^(\d\. |\([^)]*\) ?|\[[^]]*\] ?)+", "", _LETTER.sub(r"\1", text))
    if reference := _REFERENCE.match(text):
        return f"={reference[1].lower()}"
    text = re.sub(r" ?\([^()]*\)|[{}]", "", text)
    text = re.split(r'(?<![A-Z])(?<!esp)(?<! e)(?<! [ig])\.(?: |$)|[;,] --|; as,| --| \[|"', text)[
        0
    ]
    while len(text) > GLOSS_CHARS_MAX and (shorter := re.sub("[;,][^;,]*$", "", text)) != text:
        text = shorter
    is_clean = re.fullmatch(r"[A-Z][\w ,;'.-]{4,}", text) and not text.startswith(("See ", "Same "))
    return (
        text[0].lower() + text[1:].rstrip(" ,;")
        if is_clean and len(text) <= GLOSS_CHARS_MAX
        else ""
    )
