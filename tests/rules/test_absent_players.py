"""Settings outlast an evening, so they may name people who are not playing."""

from tests.support.tables import konito, watzit


def test_an_absent_first_reader_is_replaced_by_lot_and_their_extra_time_goes_to_nobody():
    table = konito(rules={"first_reader": "Tom"}, table={"extra_seconds": {"Tom": 30}})
    table.choose("start")
    assert table.view.player in table.game.players
    assert table.view.clock.total == 60


def test_watzit_is_played_as_if_the_absent_were_not_named():
    absent = {"children": ["Tom"], "pros": ["Ana"], "best_drawer": "Tom", "shyest_drawer": "Ana"}
    tables = [watzit("teams", 5, rules=rules) for rules in (absent, {})]
    for table in tables:
        table.draw()
        table.choose("start")
    assert tables[0].effects == tables[1].effects


def test_a_child_who_arrives_late_is_a_child_however_the_name_was_typed():
    table = watzit(rules={"children": ["zoe"]})
    table.do("join", "Zoé")
    table.draw("Zoé")
    table.choose("start")
    assert len(table.targets) == 3
