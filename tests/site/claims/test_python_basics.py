def test_division_and_formats(run):
    assert "3.5 3 1" in run.printed("numbers")
    assert "0.67  66.7%  8,000" in run.printed("text")


def test_the_slice_is_the_one_in_the_diagram(run):
    assert "['Mon', 'Tue', 'Wed']" in run.printed("lists")


def test_three_days_pass_the_goal_and_thursday_meets_it(run):
    week, goal = run["dictionaries.week"], run["numbers.goal"]
    assert [day for day in week if week[day] > goal] == ["Mon", "Wed", "Sat"]
    assert week["Thu"] == goal
    assert run["loops.good_days"] == 4


def test_the_comprehension_equals_the_loop(run):
    assert run["comprehensions.in_one_line"] == run["comprehensions.thousands"]


def test_the_lambda_finds_the_same_day(run):
    assert run.printed("lambdas").split()[:2] == ["Wed", "Wed"]


def test_a_second_name_shares_the_list_and_a_copy_does_not(run):
    assert run.printed("names").splitlines() == [
        "[1, 2, 3] [1, 2, 3] [1, 2]",
        "True False",
        "[1, 2, 3] [9] [1, 2]",
    ]


def test_with_closes_the_file(run):
    assert run["with_file.closed"] is True


def test_the_error_is_the_one_in_the_diagram(run):
    assert max(run["lists.steps"]) < 20000
    assert "ZeroDivisionError: division by zero" in run.printed("error")
