def test_each_card_has_its_own_balance(run):
    assert run["objects.balances"] == [50 - 2 * 8, 20]


def test_the_parents_ride_uses_the_childs_fare(run):
    assert run.printed("inherit").split() == ["46.0", "True"]


def test_both_cards_stop_at_a_balance_of_two(run):
    assert run["exceptions.rides"] == {"Full fare": 6, "Half fare": 12}
    assert run.printed("exceptions").count("only 2") == 2


def test_the_file_gives_back_what_was_saved(run):
    assert run["files.loaded"] == run["files.saved"]


def test_the_loader_stacks_the_trips_in_twos(run):
    assert run["loader.batches"] == [[[2, 5], [18, 27]], [[1, 10], [15, 42]]]


def test_the_call_reaches_the_childs_forward(run):
    assert run["call.price"] == 12 + 3 * 5


def test_the_network_finds_its_parts_and_answers_each_row(run):
    assert [len(row) for row in run["network.answers"]] == [1] * 5
    names = run.printed("network").splitlines()[1:]
    parts = {name.partition(".")[0] for name in names}
    assert parts == {"hidden", "output"}


def test_the_corridor_remembers_and_ends_on_its_last_square(run):
    lines = run.printed("play").splitlines()
    assert "".join(line.split()[1] for line in lines) == "1,0,1,2,3,"
    assert [line.endswith("True") for line in lines] == [False] * 4 + [True]
    assert run["play.reward"] == 1
