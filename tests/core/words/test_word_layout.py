"""Lists as people keep them: each gives its words, or a message, and never other words."""

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.words.word_layout import BadLayout
from stavrolexo.core.words.word_reader import read_words

PETS = {"CAT", "DOG", "WATER"}
GREEK = {"ΓΑΤΑ", "ΣΚΥΛΟΣ", "ΝΕΡΟ"}
NINE = {"CAT", "DOG", "BIRD", "FISH", "HORSE", "MOUSE", "COW", "PIG", "GOAT"}


def read(text, **options):
    return read_words(text.encode(), "mine", **options)


def words(text, **options):
    return set(read(text, **options).lexicon)


def refusal(text, **options):
    with pytest.raises(Problem) as caught:
        read(text, **options)
    return caught.value


@pytest.mark.parametrize(
    ("text", "expected", "headings"),
    [
        ("Category,Word\r\nanimal,cat\r\nanimal,dog\r\ndrink,water\r\n", PETS, 1),
        ("Shelf;Word;Owner\ntop;cat;anna\nlow;dog;ben\nmid;water;eve\n", PETS, 1),
        ("My list,,\n,,\n#,Word,Points\n1,cat,5\n2,dog,5\n3,water,8\n", PETS, 2),
        ("Word,Uses\ncat,3\ndog,4\nwater,9\nTotal,16\n", PETS, 2),
        ("Λέξη;Φορές\nγάτα;300\nσκύλος;1.400\nνερό;9\nΣύνολο:;1.709\n", GREEK, 2),
        ("Word,Uses\ncat,3\ndog,4\nwater,9\ntotal,15\n", PETS | {"TOTAL"}, 1),
        ("Name,Count\ncat,3\ndog,4\nwater,9\n", PETS, 1),
        ("term\tuses\ncat\t3\ndog\t4\nwater\t9\n", PETS, 1),
        ("Meaning,Entry\na small pet,cat\na loyal pet,dog\nwet stuff,water\n", PETS, 1),
        ("Term,Definition\ncat,pet\ndog,hound\nwater,drink\n", PETS, 1),
        ("Άρθρο,Λέξη\nη,γάτα\nο,σκύλος\nτο,νερό\n", GREEK, 1),
        ("\ufeffΛέξη\r\nγάτα\r\nσκύλος\r\nνερό\r\n", GREEK, 1),
        ("ΛΕΞΕΙΣ\nγάτα\nσκύλος\nνερό\n", GREEK, 1),
        ("Word\nCAT\nDOG\nWATER\n", PETS, 1),
        ("word\n\ncat\ndog\nwater\n", PETS, 1),
        ("Pets:\ncat\ndog\nwater\n", PETS, 1),
        ("Anna's favourite things\n=====\ncat\ndog\nwater\n", PETS, 1),
        ("Οι λέξεις μου\nγάτα\nσκύλος\nνερό\n", GREEK, 1),
        ('Club report\n""\nΛέξη\nγάτα\nσκύλος\nνερό\n', GREEK, 2),
        ("Club list 2026\n\nWord\ncat\ndog\nwater\n", PETS, 2),
        ("2026-01-02,cat\n2026-01-03,dog\n2026-01-04,water\n", PETS, 0),
        ("noun,cat\nverb,dog\nnoun,water\n", PETS, 0),
        ("η,γάτα\nο,σκύλος\nτο,νερό\n", GREEK, 0),
    ],
)
def test_headings_are_skipped_and_counted_and_the_words_column_is_found(text, expected, headings):
    reading = read(text)
    assert (set(reading.lexicon), reading.headings.count) == (expected, headings)


def test_the_word_word_is_a_heading_only_with_a_second_sign():
    assert words("word\ncat\n") == words("WORD\nCAT\n") == {"WORD", "CAT"}
    assert words("word\ncat\n", is_spreadsheet=True) == {"CAT"}
    assert words("shelf,word\ntop,cat\nlow,dog\n", is_spreadsheet=True) == {"CAT", "DOG"}
    assert words("cat,γάτα\nword,λέξη\n", is_spreadsheet=True) == {"CAT", "WORD"}
    assert words("London\ncat\ndog\n", is_spreadsheet=True) == {"LONDON", "CAT", "DOG"}
    assert "WORD" in words("cat, word, bird\nfish, horse, mouse\n")


@pytest.mark.parametrize(
    "text",
    [
        "cat, dog, bird\nfish, horse, mouse\ncow, pig, goat\n",
        "cat;dog;bird;fish\nhorse;mouse\ncow\npig;goat;\n",
        "cat\tdog\tbird\nfish\thorse\tmouse\ncow\tpig\tgoat\n",
        "cat, dog, bird\nfish, horse radish, mouse\ncow, pig, goat\n",
        "cat dog bird\nfish horse mouse\ncow pig goat\n",
        "BIRD CAT\nCOW DOG\nFISH GOAT\nHORSE MOUSE\nPIG\n",
        '["cat", "dog", "bird", "fish",\n "horse", "mouse", "cow", "pig", "goat"]\n',
        "Animals on the farm\n\ncat, dog, bird, fish,\nhorse, mouse, cow, pig, goat.\n",
        "a cat, a dog, a bird, a fish\nthe horse, mouse, cow, pig, goat\n",
    ],
)
def test_rows_of_words_give_every_word(text):
    assert words(text) == NINE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("η γάτα\nο σκύλος\nτο νερό\n", GREEK),
        ("Η ΓΑΤΑ\nΟ ΣΚΥΛΟΣ\nΤΟ ΝΕΡΟ\n", GREEK),
        ("γάτα\nσκύλος\nτο νερό\n", GREEK),
        ("1. η γάτα - cat\n2. ο σκύλος - dog\n3. το νερό - water\n", GREEK),
        ("η γάτα the cat\nο σκύλος the dog\nτο νερό the water\n", GREEK),
        ('"η γάτα","cat"\n"ο σκύλος","dog"\n"το νερό","water"\n', GREEK),
        ("γάτα, η\nσκύλος, ο\nνερό, το\n", GREEK),
        ("γάτα (η)\nσκύλος (ο)\nνερό (το)\n", GREEK),
        ("ο/η γιατρός\nο, η οδηγός\nοι άνθρωποι\n", {"ΓΙΑΤΡΟΣ", "ΟΔΗΓΟΣ", "ΑΝΘΡΩΠΟΙ"}),
        ("a cat\nthe dog\nto water\n", PETS),
        ("AN indefinite\nTO toward\n", {"AN", "TO"}),
        ("an indefinite article\nas to the same degree\nat in the place of\n", {"AN", "AS", "AT"}),
        ("το the\nοι the\n", {"ΤΟ", "ΟΙ"}),
    ],
)
def test_a_noun_is_taken_without_its_article(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "cat,γάτα\ndog,σκύλος\nwater,νερό\n",
        "cat,animal\ndog,animal\nwater,drink\n",
        "cat noun\ndog noun\nwater verb\n",
        "cat,noun,pet\ndog,verb,follow\nwater,noun,drink\n",
        "CAT a pet, feline\nDOG a pet, canine\nWATER a drink, liquid\n",
        "cat: pet, feline\ndog: hound, canine\nwater: drink, liquid\n",
        'cat,"a pet\nthat purrs"\ndog,"a pet"\nwater,"a drink,\nclear\nand cold"\n',
        "cat a small pet\ndog a loyal pet\nwater what we drink\n",
    ],
)
def test_a_word_with_its_meaning_is_still_one_word(text):
    assert words(text) == PETS


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("animal,cat\nanimal,dog\ndrink,water\n", "2", PETS),
        ("pet;cat\nhound;dog\ndrink;water\n", "2", PETS),
        ("cat feline\ndog canine\nwater drink\n", "1", PETS),
        ("pet cat\nhound dog\ndrink water\n", "2", PETS),
        ("cat, cow, γάτα\ndog, pig, σκύλος\nwater, tea, νερό\n", "1", PETS),
        ("water, cat\ndog, cow\n", "all", PETS | {"COW"}),
        ("a small pet,cat\na loyal pet,dog\nwet stuff,water\n", "2", PETS),
        ("English,Greek\ncat,γάτα\ndog,σκύλος\nwater,νερό\n", "greek", GREEK),
        ("Word,Λέξη\ncat,γάτα\ndog,σκύλος\nwater,νερό\n", "2", GREEK),
    ],
)
def test_an_unclear_column_is_asked_about_and_the_answer_is_used(text, column, expected):
    problem = refusal(text)
    assert problem.reason is BadLayout.UNCLEAR
    assert problem.details["columns"]
    assert words(text, column=column) == expected


@pytest.mark.parametrize("column", ["0", "3", "Greek", "", "9" * 5000])
def test_a_column_that_is_not_there_is_refused(column):
    assert refusal("Name,Count\ncat,3\n", column=column).reason is BadLayout.NO_COLUMN


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("SET UTF-8\nTRY esianrtolcd\n", BadLayout.AFFIXES),
        ("# rules\nSFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s .\n", BadLayout.AFFIXES),
        ("The cat sat on the mat, and\nthe dog lay down by the fire.\n", BadLayout.PROSE),
        ("Η γάτα κάθισε στο χαλί.\nΟ σκύλος ξάπλωσε δίπλα στη φωτιά.\n", BadLayout.PROSE),
    ],
)
def test_what_is_no_list_is_refused(text, reason):
    assert refusal(text).reason is reason


def test_the_first_words_come_in_the_files_order():
    assert read("water\ncat\ndog\n").first_words == ("WATER", "CAT", "DOG")
