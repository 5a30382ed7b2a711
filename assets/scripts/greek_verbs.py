"""The regular forms of a Greek verb, group by group as in `greek_inflection`."""

import re
from collections.abc import Iterator

from stavrolexo.assets.scripts.greek_inflection import Witnesses, first_ending
from stavrolexo.assets.scripts.greek_spelling import inflect, syllables, unaccented

_PERSONS = "ω εις ει ουμε ετε ουν ουνε"
_PAST, _PAST_PLURAL = "<α <ες <ε <αν", "αμε ατε ανε"
_PASSIVE = (
    "ομαι εσαι εται όμαστε εστε όσαστε ονται όμουν όμουνα όσουν όσουνα όταν ότανε όμασταν "
    "όσασταν ονταν όντουσαν"
)
_PASSIVE_AORIST = "ώ είς εί ούμε είτε ούν <ηκα <ηκες <ηκε ήκαμε ήκατε <ηκαν"
_CONTRACTED = "ώ ούμε ούν ούνε ώντας ούσα ούσες ούσε ούσαμε ούσατε ούσαν ούσανε"
_IN_A, _IN_A_SPOKEN = "άς ά άμε άτε", "άω άει άνε άν >α"
_IN_AGA = "<αγα <αγες <αγε άγαμε άγατε <αγαν άγανε"
_IN_EI = "είς εί είτε"
_CONTRACTED_PASSIVES = {
    "ιέμαι": "ιέμαι ιέσαι ιέται ιόμαστε ιέστε ιόσαστε ιούνται ιόμουν ιόμουνα ιόσουν ιόσουνα ιόταν "
    "ιότανε ιόμασταν ιόσασταν ιούνταν ιόνταν ιόντουσαν",
    "ούμαι": "ούμαι είσαι είται ούμαστε είστε ούνται ούμουν ούνταν ούμασταν",
    "άμαι": "άμαι άσαι άται όμαστε άστε ούνται όμουν όμουνα όσουν όσουνα όταν ότανε όμασταν",
    "ώμαι": "ώμαι άσαι άται άστε ώνται",
}
_LEARNED = "εσθε όμεθα όντανε ετο οντο είσθε είτο ούντο ούμεθα άσθε ώμεθα άτο ώντο"

# How a stem ends, and what replaces that in the aorist, its passive and the participle. The usual
# choice comes first.
_AORISTS = {
    "ίζ": ("ίσ ίξ", "ιστ ισθ ιχτ ιχθ", "ισμ ιγμ"),
    "ζ": ("σ ξ", "στ σθ χτ χθ", "σμ γμ"),
    "εύ": ("έψ εύσ", "ευτ ευθ", "εμ ευμ"),
    "αίν": ("άν ύν ήσ", "ανθ αθ υνθ ηθ", "ασμ αμ ημ υμ"),
    "ύν": ("ύν ύσ", "υνθ υθ", "υμ υσμ"),
    "χν": ("ξ", "χτ χθ", "γμ"),
    "άρ": ("αρίσ", "αριστ", "αρισμ"),
    "ίρ": ("ιρίσ", "ιριστ", "ιρισμ"),
    "ν": ("σ", "θ στ", "μ σμ"),
    "λλ": ("λ", "λθ", "λμ"),
    **dict.fromkeys(("πτ", "φτ", "π", "β", "φ"), ("ψ", "φτ φθ φ", "μμ μ")),
    **dict.fromkeys(("σσ", "ττ", "σκ", "κ", "γ", "χ"), ("ξ", "χτ χθ", "γμ")),
    **dict.fromkeys(("θ", "δ", "τ"), ("σ", "στ σθ", "σμ")),
    "": ("σ", "θ στ", "μ σμ"),
}
_CONTRACTED_AORIST = ("ήσ άσ έσ ήξ άξ", "ηθ αστ εστ εθ ηχτ αχτ", "ημ ασμ εσμ εμ ηγμ αγμ")
# A compound verb may take the ε of the past after its preposition: καταγράφω, κατέγραψα.
_AUGMENTS = {
    **{prefix: prefix[:-1] + "ε" for prefix in ("ανα", "αντι", "απο", "δια", "επι", "κατα")},
    **{prefix: prefix[:-1] + "ε" for prefix in ("μετα", "παρα", "υπο")},
    **{prefix: prefix + "ε" for prefix in ("", "εισ", "περι", "προ", "προσ", "υπερ", "ξανα")},
    **dict.fromkeys(("συν", "συμ", "συγ", "συλ"), "συνε"),
    **dict.fromkeys(("εν", "εμ", "εγ"), "ενε"),
    "εκ": "εξε",
}
_PLAIN_CLASS = re.compile("(άρ|ίρ|ίζ|άζ|ών|εύ|αίν|ύν)$")
_LOSES_VOWELS = re.compile("(ακού|καί|κλαί|φταί|τρώ|λέ)$")  # ακούς, καις, λες
_ONE_AORIST = re.compile("(ίζ|ιάζ|ών)$")


def verb_forms(verb: str, seen: Witnesses, *, regular: bool = False) -> list[str]:
    """`regular` vouches that the verb goes as most with its ending do, in the voice given."""
    if ending := first_ending(verb, ("άω", "ώ", *_CONTRACTED_PASSIVES)):
        stem = unaccented(verb.removesuffix(ending))
        regular |= stem.endswith("οποι")
        if verb.endswith("φάω") and seen.count(stem[:-1], "τρώω"):
            return []  # καλοφάω is a form of καλοτρώω.
        return list(_contracted(stem, ending, seen, regular)) if syllables(stem) else []
    if (ending := first_ending(verb, ("ω", "ομαι"))) and syllables(verb) > 1:
        return list(_uncontracted(verb.removesuffix(ending), ending, seen, regular))
    return []


def participles(verb: str) -> list[str]:
    """Return how the verb's passive participles might be written."""
    if ending := first_ending(verb, ("άω", "ώ", *_CONTRACTED_PASSIVES)):
        root, marks, present = verb.removesuffix(ending), _CONTRACTED_AORIST[2], "ούμενος ώμενος"
        stem = root
    elif ending := first_ending(verb, ("ω", "ομαι")):
        stem = verb.removesuffix(ending)
        last = first_ending(stem, _AORISTS)
        root, marks, present = stem.removesuffix(last), _AORISTS[last][2], "όμενος"
    else:
        return []
    found = [inflect(root, f"{mark}ένος")[0] for mark in marks.split() if syllables(root)]
    return found + [inflect(stem, ending)[0] for ending in present.split()]


def _uncontracted(stem: str, ending: str, seen: Witnesses, regular: bool) -> Iterator[str]:
    active = ending == "ω"
    plain = syllables(stem) > 1 and bool(_PLAIN_CLASS.search(stem))
    if active and not _LOSES_VOWELS.search(stem):
        yield from seen.group(stem, f"{_PERSONS} οντας", sure=regular or plain)
        yield from _past(stem, seen, sure=regular or plain)
    yield from seen.used(stem, _PASSIVE, sure=not active and (regular or plain))
    yield from seen.each(stem, _LEARNED)
    last = first_ending(stem, _AORISTS)
    sure = regular or (plain and bool(_ONE_AORIST.search(stem)))
    yield from _aorists(stem.removesuffix(last), _AORISTS[last], seen, active, sure)


def _contracted(stem: str, ending: str, seen: Witnesses, regular: bool) -> Iterator[str]:
    active = ending in {"άω", "ώ"}
    if active:
        spoken = ending == "άω" and (regular or seen.count(stem, _CONTRACTED) > 2)
        yield from seen.group(stem, _CONTRACTED, sure=regular)
        if spoken or seen.count(stem, "άμε άτε"):  # Its other forms may be a noun's: ουράς, ουρά.
            yield from seen.group(stem, _IN_A, sure=spoken)
            yield from seen.group(stem, _IN_A_SPOKEN, sure=spoken)
        yield from seen.used(stem, _IN_AGA, sure=spoken)
        yield from seen.group(stem, _IN_EI, sure=regular and ending == "ώ")
    for first, endings in _CONTRACTED_PASSIVES.items():
        if first == ending or seen.count(stem, first):
            yield from seen.used(stem, endings, sure=regular and first == ending)
    yield from seen.each(stem, _LEARNED)
    yield from _aorists(stem, _CONTRACTED_AORIST, seen, active, regular)


def _aorists(
    root: str, marks: tuple[str, str, str], seen: Witnesses, active: bool, sure: bool
) -> Iterator[str]:
    """With `sure`, the usual aorist of the headword's voice stands in if the sources have none."""
    stems = [
        inflect(root, mark)[0] if _has_accent(mark) else root + mark for mark in marks[0].split()
    ]
    found = [stem for stem in stems if seen.lists_half(stem, _PERSONS)]
    for stem in (found or stems[: int(sure)]) if active else ():
        yield from seen.whole(stem, _PERSONS)
        yield from _past(stem, seen, sure=sure or _has_accent(marks[0]))
        yield from seen.group(stem, "τε", sure=stem.endswith(("σ", "ξ", "ψ")))
    for stem in stems:
        yield from seen.each(stem, "ου") if syllables(stem) > 1 else ()
    stems = [unaccented(root) + mark for mark in marks[1].split()]
    found = [stem for stem in stems if seen.is_used(stem, _PASSIVE_AORIST)]
    for stem in found or stems[: int(sure and not active)]:
        yield from seen.whole(stem, _PASSIVE_AORIST)
        if not stem.endswith(("σθ", "χθ", "φθ", "υθ")):  # The spoken -νε suits no learned stem.
            yield from seen.whole(stem, "ούνε ήκανε")
        yield from seen.each(stem, "<ην <η <ησαν είσα είσας είσης είσες έν έντα έντος έντες έντων")


def _has_accent(text: str) -> bool:
    return text != unaccented(text)


def _past(stem: str, seen: Witnesses, *, sure: bool) -> Iterator[str]:
    yield from seen.group(stem, _PAST_PLURAL, sure=sure)
    bare = unaccented(stem)
    if syllables(stem) > 1:
        yield from seen.group(stem, _PAST, sure=sure)
    elif sure:
        yield from seen.whole(bare if bare[0] in "αεηιουω" else f"ε{bare}", _PAST)
    for prefix, augmented in _AUGMENTS.items():
        if bare.startswith(prefix) and syllables(rest := bare.removeprefix(prefix)) == 1:
            yield from seen.group(augmented + rest, _PAST)
