from tests.scenes import play


def test_plain_text_marks_the_drama_die():
    assert "[1, 5, Drama 3]" in repr(play().test("Ada", "Might TN 11", dice=[1, 5, 3]))


def test_a_roll_that_was_changed_says_so_on_its_card_until_that_is_undone():
    game = play()
    game.test("Ada", "Might TN 11", dice=[1, 5, 3])
    game.spend_fortune()
    assert "Ada spends 3 Fortune" in game._entry(1)._repr_html_()
    game.overrule()
    assert "rules Ada" in game._entry(1)._repr_html_()
    game.undo()
    game.undo()
    assert "Changed" not in game._entry(1)._repr_html_()
