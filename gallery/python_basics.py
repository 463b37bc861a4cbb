"""Python for someone who knows another language, on a week of steps."""

# %% setup
import math
from collections.abc import Callable

import matplotlib.pyplot as plt

from edubook import check_answer, output_folder, snapshot, use_book_style

use_book_style()

# %% numbers
goal = 8000  # steps a day
stride = 0.75  # metres a step
print(type(goal), type(stride))
print(7 / 2, 7 // 2, 7 % 2)
print(2**10, math.sqrt(81), 1e-3)

# %% text
name = "Noa"
km = goal * stride / 1000
print(name.upper(), len(name), "10" + "5", int("10") + 5)
print(f"{name} wants to walk {km} km")
print(f"{2 / 3:.2f}  {2 / 3:.1%}  {goal:,}")

# %% lists
days = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
steps = [6200, 9100, 7400, 12300, 8000, 4500]
steps.append(10600)

print(len(steps), sum(steps), max(steps))
print(days[0], days[-1], "Mon" in days)
print(days[1:4])
print(days[:2], days[-2:])

# %% week (drawing)
fig, ax = plt.subplots()
ax.bar(days, steps, label="Steps")
ax.axhline(goal, color="C1", linestyle="--", label="Goal")
ax.set(xlabel="Day", ylabel="Steps", ylim=(0, 14000))
ax.legend(loc="upper left")
plt.show()

# %% loops
good_days = 0
for count in steps:
    if count >= goal:
        good_days += 1
    elif count < 5000:
        print("a lazy day:", count)
print("good days:", good_days)

print(list(range(4)), list(range(2, 10, 3)))

# %% pairs
best = ("Wed", 12300)
day, count = best
print(day, count)

for day, count in zip(days[:3], steps[:3]):
    print(f"{day}: {count}")

for index, day in enumerate(days[:3]):
    print(f"day {index} is {day}")

# %% comprehensions
thousands = []
for count in steps:
    thousands.append(count // 1000)
print(thousands)

in_one_line = [count // 1000 for count in steps]
print(in_one_line)
print([count for count in steps if count >= goal])

# %% dictionaries
week = dict(zip(days, steps))
print(week["Mon"], week.get("Holiday", 0))

friends = {"Noa": 58100, "Adam": 41900}
friends["Maya"] = 63400
friends["Adam"] += 500
for friend, total in friends.items():
    print(friend, total)


# %% functions
def to_km(count: int, stride: float = 0.75) -> float:
    """The distance that this many steps cover."""
    return count * stride / 1000


def extremes(values: list[int]) -> tuple[int, int]:
    return min(values), max(values)


print(to_km(8000), to_km(8000, stride=0.5))
lowest, highest = extremes(steps)
print(lowest, highest)


# %% lambdas
def steps_on(day: str) -> int:
    return week[day]


def how_many(values: list[int], test: Callable) -> int:
    return len([value for value in values if test(value)])


best_day = max(days, key=steps_on)
print(best_day, max(days, key=lambda day: week[day]))
print(how_many(steps, lambda count: count > 10000))

# %% names
a = [1, 2]
b = a
c = a.copy()
b.append(3)
print(a, b, c)
print(a is b, a is c)

b = [9]
print(a, b, c)

# %% with_file
path = output_folder("python_basics") / "best.txt"
with path.open("w", encoding="utf-8") as file:
    file.write(f"The best day was {best_day}")

closed = file.closed
print("closed:", closed)
print(path.read_text(encoding="utf-8"))


# %% error
def average(values: list[int]) -> float:
    return sum(values) / len(values)


def average_above(limit: int) -> float:
    busy = [count for count in steps if count > limit]
    return average(busy)


print(average_above(10000))
try:
    print(average_above(20000))
except ZeroDivisionError as error:
    print("ZeroDivisionError:", error)

# %% for_checks
lesson = snapshot(days=days, steps=steps, goal=goal)

# %% missed_starter
missed = None  # a list of names of days

# %% missed_solution
missed = [day for day, count in zip(days, steps) if count < goal]
print(missed)

# %% missed_check
check_answer(
    missed,
    (
        lambda: all(day in lesson.days for day in missed),
        "The list should hold only the names of days.",
    ),
    (
        lambda: "Thu" not in missed,
        "Thursday does not belong: it met the goal exactly.",
    ),
    (
        lambda: sorted(missed) == ["Fri", "Sun", "Tue"],
        "Compare your list with the bars that end below the dashed line.",
    ),
    expected="a list of names of days",
)

# %% letters_starter
word = "mississippi"
letters = None  # a dictionary

# %% letters_solution
letters = {}
for letter in word:
    letters[letter] = letters.get(letter, 0) + 1
print(letters)

# %% letters_check
check_answer(
    letters,
    (
        lambda: set(letters.keys()) == set(word),
        "The keys should be the different letters of the word.",
    ),
    (
        lambda: all(letters[key] == word.count(key) for key in letters),
        "The keys are right, but a count is not. Follow one letter by hand.",
    ),
    expected="a dictionary from letters to counts",
)

# %% trimmed_starter
grades = [80, 55, 95, 55, 70]
trimmed = None  # the grades without one lowest grade

# %% trimmed_solution
trimmed = grades.copy()
trimmed.remove(min(trimmed))
print(grades, trimmed)

# %% trimmed_check
check_answer(
    trimmed,
    (
        lambda: grades == [80, 55, 95, 55, 70],
        "The list grades has changed too. Did you change it, or a copy?",
    ),
    (
        lambda: sorted(trimmed) == [55, 70, 80, 95],
        "Exactly one grade should go, and it should be a lowest one.",
    ),
    expected="a list of four grades",
)
