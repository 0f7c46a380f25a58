import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiphy import LexiphyError
from lexiphy.wordlists.concept_sets import ASJP_40, BY_SET, SWADESH, set_names
from lexiphy.wordlists.concepts import match_glosses


def concepts(*arguments):
    return {gloss: match.concept for gloss, match in match_glosses(*arguments).items()}


def test_variants_match_and_look_alikes_do_not():
    glosses = ["The Sun", "to drink", "thou", "road", "ear (of corn)", "to fish", "you (plural)"]
    assert concepts(glosses) == {
        "The Sun": "sun",
        "to drink": "drink",
        "thou": "you",
        "road": "path",
    }


def test_the_best_gloss_takes_the_concept():
    assert concepts(["road", "path"]) == {"path": "path"}
    assert concepts(["you", "thou"]) == {"thou": "you"}


def test_overrides_and_other_languages():
    assert concepts(["road", "path", "sun"], {"road": "path", "sun": ""}) == {"road": "path"}
    assert concepts(["Wasser", "Hund"], None, "de") == {"Wasser": "water", "Hund": "dog"}
    with pytest.raises(LexiphyError, match="did you mean 'path'"):
        concepts(["road"], {"road": "pth"})


def in_file(run, path):
    return run("concepts", path).table().dropna().set_index("gloss")["concept"].to_dict()


def test_noun_or_verb(run, cases):
    assert in_file(run, cases / "noun-or-verb/words.csv") == {
        "the bark": "bark",
        "to lie down": "lie",
        "to fly": "fly",
        "to drink": "drink",
    }


@pytest.mark.parametrize(
    ("noun", "verb"),
    [("{} (n.)", "{} (v.)"), ("{}, n", "{}, v"), ("a {}", "{} [verb]"), ("{} (noun)", "{} (v.i.)")],
)
def test_marks_of_a_part_of_speech(noun, verb):
    glosses = [mark.format(word) for word in ("fly", "bark") for mark in (noun, verb)]
    assert concepts(glosses) == {verb.format("fly"): "fly", noun.format("bark"): "bark"}


def test_a_column_gives_the_part_of_speech(run, write):
    rows = "A,fly,pa,n\nA,fly (2),ta,v\nA,bark,ka,v\nA,bark (2),ma,n\nA,red,na,v\n"
    found = in_file(run, write(f"language,concept,form,POS\n{rows}"))
    assert found == {"fly (2)": "fly", "bark (2)": "bark", "red": "red"}


def test_a_concepticon_id_outweighs_the_gloss():
    # Concepticon's 1343 is SUN, 1504 is FLY (INSECT) and 948 is WATER.
    ids = {"matahari": "1343", "fly": "1504", "air": "948", "water": "", "dog": "999999"}
    assert concepts(ids, None, "en", ids) == {"matahari": "sun", "air": "water", "dog": "dog"}


def test_the_ids_of_a_cldf_dataset(run, cases):
    table = run("concepts", cases / "cldf-concepticon").table()
    assert table["how"].str.startswith("Concepticon ID").tolist() == [True, True]


def test_every_concept_set_is_in_concepticon():
    assert set(BY_SET) <= set(set_names().values())


def test_item_numbers_count_only_where_they_are_asjps():
    asjp = ["72 sun", "*75 water", "77. stone*", "82 api"]
    assert list(concepts(asjp).values()) == ["sun", "water", "stone", "fire"]
    own = ["1 sun", "2 water", "3 stone", "4 api"]
    assert concepts(own) == {"1 sun": "sun", "2 water": "water", "3 stone": "stone"}


def test_stars_show_that_numbers_are_asjps():
    glosses = [f"{'*' * (name in ASJP_40)}{at} x{at}" for at, name in enumerate(SWADESH, 1)]
    assert concepts(glosses) == dict(zip(glosses, SWADESH, strict=True))
    assert concepts([gloss.lstrip("*") for gloss in glosses]) == {}


@given(st.lists(st.sampled_from(SWADESH), unique=True), st.sampled_from(["{1}", "*{1}", "{} {}*"]))
def test_numbers_and_stars_never_hide_a_concept(names, style):
    glosses = {style.format(SWADESH.index(name) + 1, name): name for name in names}
    assert concepts(glosses) == glosses
