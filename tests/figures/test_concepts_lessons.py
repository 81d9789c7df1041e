"""Do what chapter 1 tells the reader to do, and see what it says that they will see."""

import re

from melonlab import figures


def numbers(figure):
    return [float(number) for number in re.findall(r"\d+\.\d+", figure.scene().caption)]


def test_relabelling_melons():
    figure = figures.hypothesis_space()
    for melon, says in [
        ("light, curly, muffled", "holds 3 of"),
        ("green, curly, dull", "holds 1 of"),
        ("green, curly, dull", "holds 2 of"),
        ("green, straight, crisp", "holds 2 of"),
        ("green, straight, crisp", "is empty"),
    ]:
        figure.touch(f"melon {melon}")
        assert says in figure.scene().caption
    figure.press("Remove all labels")
    for alive in (65, 8, 57):
        assert f"holds {alive} of" in figure.scene().caption
        figure.touch("melon dark, curly, dull")


def test_the_boundaries_are_marked_and_a_pick_is_explained():
    figure = figures.hypothesis_space()
    marked = re.findall(r">([SG]+: [^<]*)", figure.scene().svg())
    assert sorted(marked) == ["G: *, *, muffled", "G: *, curly, *", "S: *, curly, muffled"]
    figure.touch("hypothesis green, *, *")
    assert "accepts 9 melons and is wrong about (dark, curly, muffled)" in figure.scene().caption


def test_the_boolean_functions_tie_where_the_conjunctions_agree():
    figure = figures.vote()
    figure.set("colour", "light")
    figure.set("sound", "muffled")
    assert re.search("3 conjunctions left: ripe.*functions left: a tie", figure.scene().caption)
    figure.touch("melon light, straight, dull")
    assert "No conjunction fits" in figure.scene().caption


def test_table_as_rule_fits_table_b_and_fails_on_its_new_rows():
    figure = figures.guess_the_rule()
    figure.set("c", 1.5)
    for table, new in [("A", 3), ("B", 0)]:
        figure.set("table", table)
        assert not figure.state.reveal
        figure.set("reveal", True)
        assert f"4 of the 4 seen rows right, and {new} of the 3" in figure.scene().caption


def test_a_box_can_be_perfect_in_training_and_not_on_unseen_flowers():
    figure = figures.iris_rule()
    figure.touch("corner 1", (2.5, 0.8))
    figure.touch("corner 2", (4.8, 1.7))
    figure.set("reveal", True)
    assert re.search(r"30 of the 30 training.* 11\d of the 120", figure.scene().caption)


def test_each_world_rewards_a_different_degree():
    def errors(degree, world):
        return numbers(figures.six_points(degree, world, reveal=True))

    assert errors(5, "smooth")[0] == errors(5, "wiggly")[1] == 0
    assert 2 * errors(2, "smooth")[1] < errors(0, "smooth")[1] < errors(5, "smooth")[1]
    assert all(train < fresh for train, fresh in (errors(d, "smooth") for d in range(6)))
    assert errors(2, "wiggly")[1] > 5


def test_more_data_does_not_cure_a_shift():
    few, many = (numbers(figures.more_data(size)) for size in (3, 3000))
    assert 0.64 < many[0] < 0.7 < few[0]
    assert 9 < many[1] / many[0] < 12
