"""Finding the dictionary word behind an inflected Greek form.

Every headword is split into stems, each with the endings that it takes. A form belongs to it when
the stem matches with accents ignored, since they move, and the ending matches exactly, since an
accent there is what tells χώρα, the country, from χωρά, it fits.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from stavrolexo.core.text import normalise

# Both tables go by the headword's ending; the first that fits is used.
_NOUNS = {
    "μα": "ματος ματα μάτων",
    "ιμο": "ίματος ίματα ιμάτων",
    "έας": "έα είς έων έως",
    "ός": "ού ό όν έ οί ών ούς",
    "ιος": "ιου ιο ιον ιε ιοι ιων ιους ίου ίων ίους",
    "ος": "ου ο ον ε οι ων ους η ών",
    "ιο": "ιου ια ιων ίου ίων",
    "άς": "ά άδες άδων",
    "ας": "α ες ων ών",
    "ής": "ή ές ών ού ήδες ήδων",
    "ης": "η ες ών ηδες ηδων",
    "ές": "έ έδες έδων",
    "ούς": "ού ούδες ούδων",
    "ού": "ούς ούδες ούδων",
    "ά": "άς ές ών άδες άδων",
    "α": "ας ες ων ών",
    "ή": "ής ές ών",
    "η": "ης ες ών εις εων εως",
    "ό": "ού ά ών",
    "ο": "ου α ων",
    "ί": "ιού ιά ιών",
    "ι": "ιού ια ιών ίου ίων",
}
_ADJECTIVES = {
    "ιος": "ιου ιο ιε ιοι ιων ιους ια ιας ιες ίου ίων ίους ίας ίως",
    "ός": "ού ό όν έ οί ών ούς ή ής ές ά άς ιά ιάς ώς",
    "ος": "ου ο ον ε οι ων ους η ης ες α ας ως",
    "ύς": "ύ ιού ιά ιάς ιές ιοί ιών ιούς έος είς έα έων εία είας είες ειών",
    "ής": "ή ές ούς είς ών ώς ιά ιάς ί ιοί ιές",
    "ης": "η ες ους εις ών α ας ηδες ηδων ικο ικα",
    "ων": "οντος οντα οντες όντων ουσα ουσας ουσες ον",
}
_DEGREES = {"ός": "ότ", "ος": "ότ", "ύς": "ύτ", "ής": "έστ"}

_PRESENT = "ω εις ει ουμε ομε ετε ουν ουνε οντας"
_PAST = "α ες ε αν"
_PAST_PLURAL = "αμε ατε ανε"
_PASSIVE = (
    "ομαι εσαι εται όμαστε εστε εσθε όσαστε ονται όμουν όμουνα όσουν όσουνα όταν ότανε όμασταν "
    "όσασταν ονταν όντουσαν όντανε"
)
_CONTRACTED = (
    "ώ άω άς ά άει άμε ούμε άτε άνε άν ούν ούνε είς εί είτε ώντας "
    "ούσα ούσες ούσε ούσαμε ούσατε ούσαν ούσανε αγα αγες αγε άγαμε άγατε αγαν"
)
_CONTRACTED_PASSIVE = (
    "ιέμαι ιέσαι ιέται ιόμαστε ιέστε ιούνται ιόμουν ιόσουν ιόταν ιόμασταν ιόσασταν ιούνταν "
    "ιόνταν ιόντουσαν ούμαι είσαι είται ούμαστε είστε ούνται ούμουν ούνταν ούμασταν είτο ούντο "
    "άμαι άσαι άται άστε ώμαι ώνται"
)
_PASSIVE_AORIST = "ώ είς εί ούμε είτε ούν ούνε ηκα ηκες ηκε ήκαμε ήκατε ηκαν ήκανε"

# How a verb's stem ends, and what replaces that in the aorist, its passive and the participle.
_AORISTS = {
    "ΙΖ": ("ΙΣ ΙΞ", "ΙΣΤ ΙΣΘ ΙΧΤ ΙΧΘ", "ΙΣΜ ΙΓΜ"),
    "Ζ": ("Σ Ξ", "ΣΤ ΣΘ ΧΤ ΧΘ", "ΣΜ ΓΜ"),
    "ΕΥ": ("ΕΨ ΕΥΣ", "ΕΥΤ ΕΥΘ", "ΕΜ ΕΥΜ"),
    "ΑΙΝ": ("ΑΝ ΥΝ", "ΑΝΘ ΑΘ", "ΑΣΜ ΑΜ"),
    "ΥΝ": ("ΥΣ", "ΥΝΘ ΥΘ", "ΥΜ"),
    "ΧΝ": ("Ξ", "ΧΤ ΧΘ", "ΓΜ"),
    "Ν": ("Σ", "Θ ΣΤ", "Μ ΣΜ"),
    "ΛΛ": ("Λ", "ΛΘ", "ΛΜ"),
    "ΑΡ": ("ΑΡΙΣ", "ΑΡΙΣΤ", "ΑΡΙΣΜ"),
    **dict.fromkeys(("ΠΤ", "ΦΤ", "Π", "Β", "Φ"), ("Ψ", "ΦΤ ΦΘ", "ΜΜ Μ")),
    **dict.fromkeys(("ΣΣ", "ΤΤ", "ΣΚ", "Κ", "Γ", "Χ"), ("Ξ", "ΧΤ ΧΘ", "ΓΜ")),
    **dict.fromkeys(("Θ", "Δ", "Τ"), ("Σ", "ΣΤ ΣΘ", "ΣΜ")),
    "": ("Σ", "Θ ΣΤ", "Μ ΣΜ"),
}
_CONTRACTED_AORIST = ("ΗΣ ΑΣ ΕΣ ΗΞ ΑΞ", "ΗΘ ΑΣΤ ΕΣΤ ΕΘ ΗΧΤ ΑΧΤ", "ΗΜ ΑΣΜ ΕΣΜ ΕΜ ΗΓΜ ΑΓΜ")
# A compound verb takes the ε of the past after its preposition: καταγράφω, κατέγραψα.
_AUGMENTS = {
    **{prefix: prefix[:-1] + "Ε" for prefix in ("ΑΝΑ", "ΑΝΤΙ", "ΑΠΟ", "ΔΙΑ", "ΕΠΙ", "ΚΑΤΑ")},
    **{prefix: prefix[:-1] + "Ε" for prefix in ("ΜΕΤΑ", "ΠΑΡΑ", "ΥΠΟ")},
    **{prefix: prefix + "Ε" for prefix in ("", "ΕΙΣ", "ΠΕΡΙ", "ΠΡΟ", "ΠΡΟΣ")},
    **dict.fromkeys(("ΣΥΝ", "ΣΥΜ", "ΣΥΓ", "ΣΥΛ"), "ΣΥΝΕ"),
    "ΕΚ": "ΕΞΕ",
}
_SYLLABLE = re.compile("[ΑΕΗΙΟΥΩ]+")

Stems = Iterator[tuple[str, str]]
"""Stems without accents, each with its endings."""


class GreekForms:
    def __init__(self, headwords: Iterable[tuple[str, str]]) -> None:
        """Take each headword with its part of speech as FreeDict tags it, or with none."""
        self._stems: dict[str, list[tuple[str, frozenset[str]]]] = defaultdict(list)
        shared: dict[str, frozenset[str]] = {}
        for headword, part in headwords:
            for stem, endings in _stems(headword, part):
                if endings not in shared:
                    shared[endings] = frozenset(endings.split())
                self._stems[stem].append((headword, shared[endings]))

    def headwords(self, spelling: str) -> list[str]:
        """Return the headwords that `spelling` can be a form of, the longest stem first."""
        word = normalise(spelling)
        return [
            headword
            for cut in range(len(word) - 1, 0, -1)
            for headword, endings in self._stems.get(word[:cut], ())
            if spelling[cut:] in endings
        ]


def _stems(headword: str, part: str) -> Stems:
    if part in {"v", ""}:
        yield from _verb_stems(headword)
    if part in {"n", ""}:
        yield from _declined_stems(headword, _NOUNS)
    if part not in {"n", "v", "adv"}:
        yield from _declined_stems(headword, _ADJECTIVES)
        if ending := _first_ending(headword, _DEGREES):
            for degree in ("ερ", "ατ"):
                stem = headword.removesuffix(ending) + _DEGREES[ending] + degree
                yield normalise(stem), _ADJECTIVES["ος"]


def _declined_stems(headword: str, table: dict[str, str]) -> Stems:
    if ending := _first_ending(headword, table):
        yield normalise(headword.removesuffix(ending)), table[ending]


def _verb_stems(headword: str) -> Stems:
    if ending := _first_ending(headword, ("άω", "ώ", "ιέμαι", "ούμαι", "άμαι", "ώμαι")):
        stem = normalise(headword.removesuffix(ending))
        yield stem, f"{_CONTRACTED} {_CONTRACTED_PASSIVE}"
        yield stem + "ΟΥΜΕΝ", _ADJECTIVES["ος"] + " ος"
        yield from _aorist_stems(stem, _CONTRACTED_AORIST)
    elif ending := _first_ending(headword, ("ω", "ομαι")):
        stem = normalise(headword.removesuffix(ending))
        yield stem, _PASSIVE
        yield stem + "ΟΜΕΝ", _ADJECTIVES["ος"] + " ος"
        if ending == "ω":
            yield from _active_stems(stem)
        last = _first_ending(stem, _AORISTS)
        yield from _aorist_stems(stem.removesuffix(last), _AORISTS[last])


def _aorist_stems(root: str, marks: tuple[str, str, str]) -> Stems:
    active, passive, participle = (mark.split() for mark in marks)
    for mark in active:
        yield from _active_stems(root + mark)
        yield root + mark, "τε ου"
    yield from ((root + mark, _PASSIVE_AORIST) for mark in passive)
    yield from ((root + mark + "ΕΝ", _ADJECTIVES["ος"] + " ος") for mark in participle)


def _active_stems(stem: str) -> Stems:
    yield stem, f"{_PRESENT} {_PAST_PLURAL} ε"
    if len(_SYLLABLE.findall(stem)) > 1:
        yield stem, _PAST
    for prefix, augmented in _AUGMENTS.items():
        if stem.startswith(prefix):
            yield augmented + stem.removeprefix(prefix), _PAST


def _first_ending(word: str, endings: Iterable[str]) -> str:
    return next((ending for ending in endings if word.endswith(ending)), "")
