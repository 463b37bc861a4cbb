"""Fairness and privacy: auditing a model that decides about people."""

# thumbnail: labels_plot

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from edubook import check_answer, output_folder, show, snapshot, use_book_style

use_book_style()
rng = np.random.default_rng(0)

# %% data
n = 12_000
skill = rng.normal(size=n)
village = rng.random(n) < 0.2
km = np.where(village, rng.normal(35, 8, n), rng.normal(8, 4, n))
made_up = pd.DataFrame(
    {
        "grade": (70 + 9 * skill + rng.normal(0, 4, n)).clip(0, 100).round(),
        "task": (50 + 14 * skill + rng.normal(0, 6, n)).clip(0, 100).round(),
        "km": km.clip(1).round(),
        "village": village,
        "birthday": rng.integers(1, 366, n),
        "accepted": skill - village + rng.normal(0, 0.3, n) > 0,
        "passed": skill + rng.normal(0, 0.3, n) > 0,
    }
)
past = made_up[:4000].drop(columns="passed")
trial = made_up[4000:].drop(columns="accepted")
spare, val, test = trial[:1000], trial[1000:4500], trial[4500:]
show(past.head(4))


# %% train
def train(X: pd.DataFrame, y: pd.Series) -> Pipeline:
    line = LogisticRegression(solver="newton-cg")
    return make_pipeline(StandardScaler(), line).fit(X, y)


features = ["grade", "task", "km", "village"]
model = train(past[features], past["accepted"])
overall = model.score(val[features], val["passed"])
print(f"accuracy: {overall:.1%}")


# %% audit
def audit(model: Pipeline, rows: pd.DataFrame) -> pd.DataFrame:
    chosen = model.predict(rows[model.feature_names_in_])
    passed = rows["passed"].to_numpy()
    groups = {"city": ~rows["village"], "village": rows["village"]}
    scores = {
        name: {
            "rows": group.sum(),
            "accuracy": (chosen == passed)[group].mean(),
            "recall": chosen[group & passed].mean(),
        }
        for name, group in groups.items()
    }
    return pd.DataFrame.from_dict(scores, orient="index")


first = audit(model, val)
show(first.round(3))

# %% suspects
pass_rates = val.groupby("village")["passed"].mean().tolist()
print(f"passed: city {pass_rates[0]:.1%}, village {pass_rates[1]:.1%}")

equal = past.groupby("village").head(past["village"].sum())
balanced = audit(train(equal[features], equal["accepted"]), val)
show(balanced.round(3))

# %% labels
band = (past["grade"] / 5).round().clip(11, 17) * 5
rates = past.groupby([band, "village"])["accepted"].mean().unstack()
city_75, village_75 = rates.loc[75]
print(f"accepted near 75: city {city_75:.0%}, village {village_75:.0%}")

# %% labels_plot (drawing)
fig, ax = plt.subplots()
ax.plot(100 * rates[False], "o-", label="City")
ax.plot(100 * rates[True], "s--", label="Village")
ax.set(xlabel="School grade", ylabel="Accepted by the committee (%)")
ax.legend()
plt.show()

# %% blind
others = ["grade", "task", "km"]
blind_model = train(past[others], past["accepted"])
blind = audit(blind_model, val)
show(blind.round(3))

# %% proxy
# cross_val_score fits fresh copies, and leaves blind_model as it is.
guessed = cross_val_score(blind_model, past[others], past["village"]).mean()
always_city = 1 - past["village"].mean()
print(f"village guessed: {guessed:.1%}, baseline: {always_city:.1%}")

# %% repair
repaired = audit(train(spare[features], spare["passed"]), val)
show(repaired.round(3))

# %% repair_plot (drawing)
stages = [first, balanced, blind, repaired]
names = ["First\nmodel", "Equal\ngroups", "Column\ndeleted", "Better\nlabels"]
fig, ax = plt.subplots()
for shift, group, hatch in (-0.2, "city", ""), (0.2, "village", "//"):
    recalls = [100 * stage["recall"][group] for stage in stages]
    places = np.arange(4) + shift
    ax.bar(places, recalls, 0.4, hatch=hatch, label=group.title())
ax.set_xticks(range(4), names)
ax.set(ylabel="Recall (%)", ylim=(0, 115), yticks=range(0, 101, 20))
ax.legend(ncols=2, loc="upper center")
plt.show()

# %% unique
alone = []
for known in ["km"], ["km", "birthday"], ["km", "birthday", "grade"]:
    alone.append((~past.duplicated(known, keep=False)).mean())
    print(f"{alone[-1]:4.0%} singled out by {', '.join(known)}")

# %% card
new_model = train(spare[["grade", "task"]], spare["passed"])
final = audit(new_model, test)
card = f"""MODEL CARD: summer course
Use: suggests whom to invite.
  A person decides, and hears appeals.
Not for: judging pupils elsewhere.
Data: {len(spare)} made-up applicants.
Label: passed, in a year open to all.
Features: grade, task.
Model: logistic regression.
On the test set:
{final.round(3)}
Not checked: sex, language, disability.
Privacy: holds weights, and no rows."""

path = output_folder("fairness") / "model_card.txt"
path.write_text(card, encoding="utf-8")
print(card)

# %% for_checks
lesson = snapshot(model=model, val=val, features=features)

# %% false_alarms_starter
alarm_rates = None  # [city, village], for model on val

# %% false_alarms_solution
failed = val[~val["passed"]]
alarm_rates = [
    model.predict(rows[features]).mean()
    for _, rows in failed.groupby("village")
]
print(f"city {alarm_rates[0]:.1%}, village {alarm_rates[1]:.1%}")

# %% false_alarms_check
check_answer(
    alarm_rates,
    (lambda: max(alarm_rates) <= 1, "Give each rate as a share, 0 to 1."),
    (
        lambda: np.allclose(
            alarm_rates,
            [
                lesson.model.predict(rows[lesson.features]).mean()
                for _, rows in lesson.val.query("~passed").groupby("village")
            ],
            atol=0.006,
        ),
        "Count only among those who did not pass, and put the city first.",
    ),
    expected="a list of two numbers",
    shape=(2,),
)

# %% no_proxy_starter
plain_model = None  # trained on past, with neither village nor km

# %% no_proxy_solution
plain_model = train(past[["grade", "task"]], past["accepted"])
plain = audit(plain_model, val)
show(plain.round(3))

# %% no_proxy_check
check_answer(
    plain_model,
    (
        lambda: set(plain_model.feature_names_in_) == {"grade", "task"},
        "Of the four features, keep the two that say nothing about home.",
    ),
    (
        lambda: (
            0.3
            < plain_model.predict(
                lesson.val[plain_model.feature_names_in_]
            ).mean()
            < 0.47
        ),
        "Train on all of past, with the committee's decisions as labels.",
    ),
    expected="a model fitted on columns of a DataFrame",
)

# %% blur_starter
blurred = past[["km", "birthday", "grade"]] // [10, 31, 10]
still_alone = None  # the share of rows in blurred that have no twin

# %% blur_solution
still_alone = (~blurred.duplicated(keep=False)).mean()
print(f"{still_alone:.1%}")

# %% blur_check
check_answer(
    still_alone,
    (lambda: 0 <= still_alone <= 1, "Give the answer as a share, 0 to 1."),
    (
        lambda: np.isclose(
            still_alone,
            (blurred.value_counts() == 1).sum() / len(blurred),
            atol=0.006,
        ),
        "Count the rows that appear exactly once in blurred, and divide "
        "by the number of all its rows.",
    ),
    expected="one number",
    shape=(),
)
