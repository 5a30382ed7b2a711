"""The regular forms of a Greek headword.

Forms come in groups, such as a noun's plural or a verb's passive. A group is taken whole when the
sources have enough of its forms, or when the headword's ending leaves no doubt. Endings are
written as `greek_spelling.inflect` reads them, with "/" between two places for the accent.
"""

import re
from collections.abc import Container, Iterable, Iterator

from stavrolexo.assets.scripts.greek_spelling import inflect, syllables

# For each ending, its declensions, the usual one first: singular | plural | forms that few words
# have, each of which needs a source. The first ending that fits is used.
_NOUNS = {
    "ιμο": ["ιματος | ιματα ιμάτων |", "ιμου/>ιμου | ιμα ιμων/>ιμων |"],
    "μα": ["ματος | ματα μάτων |", "μας | μες | μών"],
    "έας": ["έα | είς έων | έως"],
    "ός": ["ού ό | οί ών ούς | έ"],
    "ος": ["ου/>ου ο | οι ων/>ων ους/>ους | ε", "ους/>ους | >η | ών"],
    "άς": ["ά | άδες άδων |"],
    "άκιας": ["άκια | άκηδες άκηδων |"],
    "ας": ["α | ες | ών >ων", "α | ηδες ηδων |", "α | άδες άδων |", "ατος | ατα άτων |"],
    "τής": ["τή | τές τών | τού τάδες τάδων"],
    "ής": ["ή | ήδες ήδων |", "ή | ές ών |"],
    "της": ["τη | τες τών | του", "τη | τηδες τηδων |"],
    "ης": ["η | ηδες ηδων |", "η | ες ών |"],
    "ές": ["έ | έδες έδων |"],
    "ούς": ["ού | ούδες ούδων |"],
    "ού": ["ούς | ούδες ούδων |"],
    "ά": ["άς | ές | ών", "άς | άδες άδων |"],
    "α": ["ας | ες | ών >ων"],
    "ή": ["ής | ές ών |"],
    **{
        f"{s}η": [f"{s}ης | >{s}εις {s}εων | {s}εως", f"{s}ης | {s}ες | {s}ών"]
        for s in ("σ", "ξ", "ψ")
    },
    "η": ["ης | ες | ών", "ης | >εις εων | εως"],
    "ό": ["ού | ά ών |"],
    "ιο": ["ίου/ιου | ια ίων/ιων |"],
    "ο": ["ου/>ου | α ων/>ων |"],
    "άκι": ["| άκια | ακιού ακιών"],
    "ί": ["ιού | ιά ιών |"],
    "ι": ["ιού | ια ιών | ίου ίων"],
}
_ALWAYS_DECLINES = re.compile(
    "([οό]ς|τ[ηή]ς|τζής|(σ|ω|η|ε|γ)μα|[σξψ]ιμο|[σξψ]η|[ίύ]νη|[^ε]ία|ε[ίι]ο|τρι?α|ισσα|[ίά]δα"
    "|τητα|άκι|ούλα|ίτσα|ίλα|ήριο|άδικο|πιτα|ήρας|έας|(έτ|ιέρ|άρ|ούρ|ίν|έλ|όλ|ούκλ|ίστρ|ώστρ|ούπ|σαλάτ)α)$"
)
_OFTEN_NO_PLURAL = re.compile("(μός|τητα|[ίύ]νη|ία|ίτιδα|ίλα|[σξψ]η)$")

# Masculine and neuter | one feminine | the other | forms that each need a source.
_ADJECTIVES = {
    "ός": "ού ό έ οί ών ούς ά | ή ής ές | ά άς ές | ιά ιάς ιές ώς",
    "ος": "ου ο ε οι ων ους α | η ης ες | α ας ες | >ως",
    "ύς": "ύ ιοί ιών ιούς ιά | ιά ιάς ιές | εία είας είες | ιού έος είς έα έων έως ειών",
    "ώδης": "ώδη ώδες ώδους ώδεις ωδών | | | ωδώς",
    "άρης": "άρη άρηδες άρηδων άρικο άρικου άρικα άρικων | άρα άρας άρες | |",
    "ούλης": "ούλη ούληδες ούληδων | ούλα ούλας ούλες | | ούλι ούλικο ούλικα",
    "ής": "ή ές ούς είς ών | | | ώς ιά ιάς ιές ιοί ιούς ιών ιού ί",
    "ης": "| | | η ηδες ηδων α ας ες ους εις ών ικο ικα",
    "ων": "οντος οντα οντες όντων ον | ουσα ουσας ουσες | | ούσης ουσών ονα ονος ονες όνων",
}
_ALWAYS_ADJECTIVE = re.compile("([ιί]κ[οό]ς|ακός|μ[έε]νος|τ[οό]ς|ιμος|ιν?ος|ρός|ώδης|ιάρης|ειδής)$")
_DEGREES = {"ός": "ότ", "ος": "ότ", "ύς": "ύτ", "ής": "έστ"}


class Witnesses:
    """The forms that dictionaries list, and those known to be used.

    Wiktionary's tables are filled in by templates, so they also list passives and plurals that
    nobody says. The spell-checker and the web show which are in use.
    """

    def __init__(
        self, listed: Container[str], written: Container[str], web: Container[str]
    ) -> None:
        self.listed, self.written, self.web = listed, written, web

    def count(self, stem: str, endings: str) -> int:
        return sum(any(way in self.listed for way in ways) for ways in _ways(stem, endings))

    def is_written(self, stem: str, endings: str) -> bool:
        return any(way in self.written for ways in _ways(stem, endings) for way in ways)

    def whole(self, stem: str, endings: str) -> list[str]:
        """Return every form, with its accent where a dictionary has it."""
        return [
            next((way for way in ways if way in self.listed), ways[0])
            for ways in _ways(stem, endings)
        ]

    def group(self, stem: str, endings: str, *, sure: bool = False) -> list[str]:
        """Return every form if dictionaries list half of them, or else none."""
        return self.whole(stem, endings) if sure or self.lists_half(stem, endings) else []

    def is_used(self, stem: str, endings: str) -> bool:
        return self.lists_half(stem, endings) and self.is_written(stem, endings)

    def used(self, stem: str, endings: str, *, sure: bool = False) -> list[str]:
        """Return every form if the web has one, or else only those that are already written."""
        if not sure and not self.lists_half(stem, endings):
            return []
        forms = self.whole(stem, endings)
        is_said = sure or any(form in self.web for form in forms)
        return forms if is_said else self.each(stem, endings)

    def lists_half(self, stem: str, endings: str) -> bool:
        size = len(endings.split())
        return self.count(stem, endings) >= max(size / 2, min(size, 2))

    def each(self, stem: str, endings: str) -> list[str]:
        """Return those of the forms that are both listed and in use."""
        ways = (way for ways in _ways(stem, endings) for way in ways)
        return [way for way in ways if way in self.listed and way in self.written]


def _ways(stem: str, endings: str) -> Iterator[tuple[str, ...]]:
    for ending in endings.split():
        yield tuple(way for choice in ending.split("/") for way in inflect(stem, choice))


def noun_forms(noun: str, seen: Witnesses, *, regular: bool = False) -> list[str]:
    """`regular` vouches that the noun declines, in both numbers, as most with its ending do."""
    if not (ending := first_ending(noun, _NOUNS)):
        return []
    if noun.endswith(("ότης", "ύτης")) and f"{noun[:-1]}τα" in seen.listed:
        return []  # The old form of ποιότητα is no masculine like αγρότης.
    stem = noun.removesuffix(ending)
    declensions = [text.split("|") for text in _NOUNS[ending]]
    if ending == "ος" and seen.count(stem, ">η") > seen.count(stem, "οι"):
        declensions = declensions[1:]  # A neuter, like μήκος.
    singular, plural, rare = best = max(
        declensions, key=lambda groups: seen.count(stem, " ".join(groups[:2]))
    )
    declines = regular or _declines(noun, seen)
    counts = declines and (
        regular or not _OFTEN_NO_PLURAL.search(noun) or seen.is_written(stem, plural)
    )
    forms = seen.group(stem, singular, sure=declines) + seen.group(stem, plural, sure=counts)
    if not declines and not seen.is_written(stem, f"{singular} {plural}"):
        forms = forms if len(forms) > 1 and syllables(noun) > 2 else []
    if len(forms) == 1 and syllables(noun) < 3 and not regular and singular.strip():
        return []  # One short form may well be another word's.
    forms += seen.each(stem, rare)
    for other in declensions:
        if other is not best and seen.count(stem, other[1]) > 1:
            forms += seen.each(stem, other[1])
    return forms


def _declines(noun: str, seen: Witnesses) -> bool:
    if syllables(noun) < 3:
        return False
    stem = noun[:-1]
    if noun.endswith("α") and seen.count(stem, "ος") and not seen.count(stem, "ας ατος"):
        return False  # It may be an adjective's neuter plural.
    if noun.endswith(("ότης", "ύτης")):
        return False  # It may be an old feminine, like ποιότης.
    is_feminine = noun.endswith("α") and not noun.endswith("μα") and seen.is_written(stem, "ες")
    return is_feminine or bool(_ALWAYS_DECLINES.search(noun))


def adjective_forms(adjective: str, seen: Witnesses, *, regular: bool = False) -> list[str]:
    if not (ending := first_ending(adjective, _ADJECTIVES)):
        return []
    stem = adjective.removesuffix(ending)
    main, *feminines, rare = _ADJECTIVES[ending].split("|")
    sure = regular or (syllables(adjective) > 2 and bool(_ALWAYS_ADJECTIVE.search(adjective)))
    forms = seen.group(stem, main, sure=sure)
    if ending in {"ος", "ός"} and re.search("([αεηιουωάέήίόύώϊΐ]|[όού][ρν]|χ)$", stem):
        feminines.reverse()  # ωραία, ζημιογόνα
    if ending == "ος" and stem.endswith(("ι", "ί")):
        del feminines[1:]
    # The second feminine of -ος is spelled like the neuter plural, so only its genitive tells.
    feminine = max(feminines, key=lambda endings: seen.count(stem, "".join(endings.split()[1:2])))
    forms += seen.group(stem, feminine, sure=sure) if forms else []
    return forms + seen.each(stem, rare)


def degrees(adjective: str) -> list[str]:
    """Return how the comparative and the superlative would be written."""
    if not (ending := first_ending(adjective, _DEGREES)):
        return []
    stem = adjective.removesuffix(ending)
    return [inflect(stem, _DEGREES[ending] + degree)[0] for degree in ("ερος", "ατος")]


def first_ending(word: str, endings: Iterable[str]) -> str:
    return next((ending for ending in endings if word.endswith(ending)), "")
