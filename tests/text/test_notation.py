from jambo_tui.text import notation


def test_spans_can_be_read_aloud():
    spans = [*notation.cards(["tea-tea-silk", "guard", "guard"]), (": ", ""), notation.ware("salt")]
    assert notation.in_words(spans) == "tea-tea-silk, Guard times 2: salt"


def test_a_name_that_looks_like_a_ware_is_left_alone():
    assert notation.in_words([("TEA", "strong")]) == "TEA"
