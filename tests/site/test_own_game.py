"""your_game's rules, its window, and its steps followed to another game."""

import contextlib
import runpy
import sys
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from bookcore.script import read_script
from tests.sources import SCRIPTS

with warnings.catch_warnings(action="ignore"):  # it imports pkg_resources
    import pygame

SCRIPT = SCRIPTS["your_game"].path
CLOCK = pygame.time.Clock
SEEDING = "gymnasium.utils.seeding.np_random"
# What the chapter's six steps ask a reader to write, by the cell replaced.
CATCH = {
    "rules": """
class Catch:
    SIZE = 7

    def __init__(self, rng):
        self.rng, self.paddle, self.score, self.missed = rng, 3, 0, False
        self.drop()

    def drop(self):
        self.row, self.column = 0, int(self.rng.integers(self.SIZE))

    def move(self, action):
        self.paddle = min(max(self.paddle + action - 1, 0), self.SIZE - 1)
        self.row += 1
        if self.row == self.SIZE - 1:
            self.missed = bool(self.paddle != self.column)
            if not self.missed:
                self.score += 1
                self.drop()
""",
    "environment": """
class Game(gym.Env):
    def __init__(self):
        self.action_space = gym.spaces.Discrete(3)
        self.observation_space = gym.spaces.Box(-1, 1, shape=(2,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.catch = Catch(self.np_random)
        return self.observe(), {"score": 0}

    def step(self, action):
        catch, before = self.catch, self.catch.score
        catch.move(action)
        reward = -1 if catch.missed else catch.score - before
        info = {"score": catch.score}
        return self.observe(), reward, catch.missed, catch.score >= 10, info

    def observe(self):
        catch = self.catch
        state = [catch.column - catch.paddle, catch.row]
        return np.array(state, dtype=np.float32) / catch.SIZE

    def board(self):
        board = np.full((7, 7), ".")
        board[6, self.catch.paddle] = "H"
        board[self.catch.row, self.catch.column] = "A"
        return board
""",
    "rule": "def by_rule(state):\n    return int(np.sign(state[0])) + 1\n",
    "backfire": "",
}


def follow(folder, cells, classes="[Snake, Game]"):
    """Run the lesson as far as its window, with some cells replaced."""
    lesson = {c.name: c.code for c in read_script(SCRIPT).cells} | cells
    names = list(lesson)[: list(lesson).index("window") + 1]
    source = "\n".join(lesson[name] for name in names)
    script = folder / "lesson.py"
    script.write_text(source.replace("[Snake, Game]", classes), "utf-8")
    with (
        contextlib.chdir(folder),
        pytest.MonkeyPatch.context() as patch,
        plt.rc_context(),
    ):
        patch.setattr(plt, "show", lambda: plt.close("all"))
        found = {}
        exec(compile(script.read_bytes(), script, "exec"), found)
    return found | {"play": folder / found["folder"] / "play.py"}


@pytest.fixture(scope="module")
def snake(tmp_path_factory):
    return follow(tmp_path_factory.mktemp("נחש"), {"backfire": ""})


@pytest.fixture
def play(monkeypatch):
    """Run play.py from elsewhere, press keys by frame, and close it."""

    def run(program, *arguments, frames, keys=None):
        pictures, real_clock = [], CLOCK()

        class Clock:
            def tick(self, rate):
                real_clock.tick(100 * rate)
                corners = pygame.surfarray.pixels3d(screen())[::60, ::60]
                pictures.append(corners.swapaxes(0, 1).copy())
                for key in (keys or {}).get(len(pictures), []):
                    post(pygame.KEYDOWN, key=key)
                if len(pictures) == frames:
                    post(pygame.QUIT)
                assert len(pictures) <= frames, "The window did not close."

        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setattr(pygame.time, "Clock", Clock)
        monkeypatch.setattr(sys, "argv", [str(program), *arguments])
        monkeypatch.syspath_prepend(Path(program).parent)
        seeded = np.random.default_rng(0), 0
        monkeypatch.setattr(SEEDING, lambda seed=None: seeded)
        try:
            runpy.run_path(str(program), run_name="__main__")
        finally:
            sys.modules.pop("game", None)
        return pictures

    return run


def screen():
    return pygame.display.get_surface()


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))


def head_in(picture):
    [square] = np.argwhere((picture == (0x00, 0x72, 0xB2)).all(axis=2))
    return tuple(square)


def test_a_person_starts_steers_crashes_and_starts_again(snake, play, capsys):
    space, left, right = pygame.K_SPACE, pygame.K_LEFT, pygame.K_RIGHT
    keys = {2: [space], 3: [left, right], 4: [pygame.K_a], 12: [space]}
    heads = map(head_in, play(snake["play"], frames=13, keys=keys))
    assert list(heads) == [
        *[(4, 2), (4, 2), (4, 3), (3, 3), (3, 4), (3, 5), (3, 6)],
        *[(3, 7)] * 5,
        (4, 3),
    ]
    assert capsys.readouterr().out.count("Score:") == 1


def test_the_saved_agent_plays(snake, play):
    last = play(snake["play"], "agent", frames=60)[-1]
    assert (last == (0x56, 0xB4, 0xE9)).all(axis=2).sum() >= 6  # its body


def test_a_mistyped_argument_is_explained(snake, play):
    with pytest.raises(SystemExit, match="python play.py agent"):
        play(snake["play"], "agnet", frames=1)


def test_the_head_may_follow_the_tail_but_not_hit_the_body(snake):
    for tail, is_over in ([], False), ([(3, 3)], True):
        game = snake["Snake"](np.random.default_rng(0))
        game.body, game.apple = [(4, 2), (4, 1), (3, 1), (3, 2), *tail], (0, 0)
        game.move(0)
        assert game.is_over == is_over


def test_filling_the_board_ends_the_game_with_a_reward(snake):
    env = snake["Game"]()
    env.reset(seed=0)
    rest = [s for s in env.snake.SQUARES if s not in [(4, 2), (4, 3)]]
    env.snake.body, env.snake.apple = [(4, 2), *rest], (4, 3)
    assert env.step(1)[1:3] == (1, True)


def test_circling_is_truncated_and_not_terminated(snake):
    env = snake["Game"]()
    env.reset(seed=0)
    env.snake.apple = 0, 0
    ends = [env.step(0)[2:4] for _ in range(64)]
    assert ends == [(False, False)] * 63 + [(False, True)]


def test_the_state_turns_with_the_snake(snake):
    env = snake["Game"]()
    env.reset(seed=0)
    game = env.snake
    game.body = [(2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (3, 2), (2, 2)]
    game.apple, game.heading = (0, 3), (-1, 0)
    for _ in range(4):
        assert env.observe().tolist() == [1, 0, 0, 0, 1, 1, 0, 0, 0, 1]
        game.apple, *game.body = [
            (column, 7 - row) for row, column in [game.apple, *game.body]
        ]
        game.heading = game.ways()[2]


def test_the_chapter_leads_to_catch(tmp_path, play, capsys):
    catch = follow(tmp_path, CATCH, classes="[Catch, Game]")
    at_random, by_rule, agent = catch["means"]
    assert at_random < 1 and by_rule == 10 and agent >= 9
    assert play(catch["play"], "agent", frames=61)[0].shape == (7, 7, 3)
    assert capsys.readouterr().out.endswith("Score: 10\n")
