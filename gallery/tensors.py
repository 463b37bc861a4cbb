"""Tensors: a table of grades, and arithmetic on all of it at once."""

# thumbnail: picture

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import torch

from edubook import check_answer, choose_device, snapshot, use_book_style

use_book_style()

# %% grades
grades = torch.tensor(
    [
        [80.0, 92.0, 68.0],
        [62.0, 76.0, 54.0],
        [94.0, 84.0, 86.0],
        [72.0, 88.0, 59.0],
    ]
)
print(grades)
print(grades.shape, grades.ndim)

# %% picture (drawing)
names = ["A", "B", "C", "D"]
exams = ["Maths", "English", "Physics"]

fig, ax = plt.subplots()
ax.plot(exams, grades.T, "o-", label=names)
ax.set(xlabel="Exam", ylabel="Grade")
ax.legend(title="Student", ncols=2)
plt.show()

# %% types
print(grades.dtype)
absences = torch.tensor([2, 0, 5, 1])
print(absences.dtype)
print(absences.float())
print(torch.tensor([2.9, 7.2]).long())

# %% indexing
print("one grade:", grades[1, 2].item())
print("one row:  ", grades[0].tolist())
print("a column: ", grades[:, 2].tolist())
print(grades[:2, 1:])

# %% mask
low = grades < 60
print(low)
print("low grades:", grades[low])
n_low = low.sum().item()
print("how many:  ", n_low)

# %% copy
raised = grades.clone()
raised[low] = 60
print("lowest in the copy:    ", raised.min())
print("lowest in the original:", grades.min())

# %% means
overall = grades.mean()
by_exam = grades.mean(dim=0)
by_student = grades.mean(dim=1)
print("overall:   ", overall.item())
print("by exam:   ", by_exam.tolist())
print("by student:", by_student.tolist())

# %% distance
distances = (grades - overall).abs()
print(f"farthest: {distances.max():.2f}")

# %% bonus
bonus = torch.tensor([3.0, 0.0, 10.0])
with_bonus = grades + bonus
print(with_bonus)

# %% mismatch
effort = torch.tensor([1.0, 5.0, 0.0, 2.0])
try:
    print(grades + effort)
except RuntimeError as error:
    print(error)

# %% column
column = effort.reshape(4, 1)
with_effort = grades + column
print(with_effort)
print(effort.unsqueeze(1).shape)
print(column.squeeze(1).shape)

# %% final
shares = torch.tensor([[0.5], [0.25], [0.25]])
final = grades @ shares
print(final)

long_way = (grades * shares.T).sum(dim=1)
agree = torch.allclose(final.squeeze(1), long_way)
print("the same:", agree)

# %% join
wider = torch.cat([grades, final], dim=1)
both = torch.stack([grades, with_bonus])
print("cat:  ", wider.shape)
print("stack:", both.shape)

# %% make
print(torch.zeros(2, 3))
print(torch.ones(3))
print(torch.arange(5))
print(torch.linspace(0, 1, 5))

# %% curve
before = torch.linspace(0, 100, 200)
after = 10 * before**0.5

# %% curve_plot (drawing)
fig, ax = plt.subplots()
ax.plot(before, before, "--", label="Unchanged")
ax.plot(before, after, label="10 times the root")
ax.set(xlabel="Grade before", ylabel="Grade after")
ax.legend()
plt.show()

# %% random
torch.manual_seed(0)
even = torch.rand(300, 2)
bell = torch.randn(300, 2)

# %% random_plot (drawing)
fig, ax = plt.subplots()
ax.plot(bell[:, 0], bell[:, 1], "+", label="randn")
ax.plot(even[:, 0], even[:, 1], ".", label="rand")
ax.set(xlabel="Column 0", ylabel="Column 1")
ax.axis("equal")
ax.legend()
plt.show()

# %% numpy
array = np.array([71.5, 90.0, 64.5])
converted = torch.from_numpy(array)
print(converted.dtype)
print(converted.float().dtype)

# %% device
device = choose_device()
there = grades.to(device) + bonus.to(device)
back = there.cpu().numpy()
print(f"computed on {device}, row 0: {back[0]}")

# %% for_checks
lesson = snapshot(grades=grades, by_exam=by_exam, by_student=by_student)

# %% english_starter
english_mean = None  # one number

# %% english_solution
english_mean = grades[:, 1].mean().item()
print(f"mean in English: {english_mean:.2f}")

# %% english_check
check_answer(
    english_mean,
    (
        lambda: abs(english_mean - lesson.by_student[1]) > 0.01,
        "That is the mean of a row. An exam is a column.",
    ),
    (
        lambda: abs(english_mean - lesson.by_exam[1]) < 0.01,
        "Take every row of one column. Columns are counted from 0.",
    ),
    expected="one number",
    shape=(),
)

# %% gaps_starter
gaps = None  # a tensor of shape (4, 3)

# %% gaps_solution
own_means = grades.mean(dim=1).unsqueeze(1)
gaps = grades - own_means
print(gaps)
print("above own mean:", (gaps > 0).sum(dim=0))

# %% gaps_check
check_answer(
    gaps,
    (
        lambda: torch.as_tensor(gaps).sum(dim=1).abs().max() < 0.01,
        "Each row should add up to 0. Does each student have their own mean?",
    ),
    (
        lambda: gaps[0][1] > 0,
        "A's grade in English is above A's mean, so its gap is positive.",
    ),
    (
        lambda: (
            ((lesson.grades - torch.as_tensor(gaps)).T - lesson.by_student)
            .abs()
            .max()
            < 0.01
        ),
        "A grade minus its gap should give that student's mean.",
    ),
    expected="a tensor of shape (4, 3)",
    shape=(4, 3),
)
