"""A miniature book, which the real engine builds in a second or two."""

import os
import shutil
import subprocess
import sys

from tests.sources import PYTHONPATH, REPOSITORY

SCRIPT = '''"""A sum."""

# %% add
total = 20 + 1
print("total is", total)

# %% rebind
total = total / 2
'''
CHAPTER = """# {title}

```{{cell}} add
```

{word} {{value}}`add.total`.

```{{cell}} rebind
```

{word} {{value}}`rebind.total:.2f`.
"""
WORDS = {"en": "Result", "he": "תוצאה", "pl": "Wynik"}


class Miniature:
    def __init__(self, parent, chapters=("first",), languages=("en", "he")):
        self.root = parent / "משתמש חדש" / "my book"
        self.site = self.root / "build" / "html"
        for language in languages:
            self.add_edition(language, chapters)
        for slug in chapters:
            self.write(f"gallery/{slug}.py", SCRIPT)

    def add_edition(self, language, chapters):
        folder, word = f"docs/{language}", WORDS[language]
        toctree = "\n".join(["```{toctree}", ":hidden:", *chapters, "```"])
        self.write(f"{folder}/index.md", f"# {word}\n\n{toctree}\n")
        shutil.copy(REPOSITORY / folder / "catalogue.toml", self.root / folder)
        for slug in chapters:
            chapter = CHAPTER.format(title=f"{word} {slug}", word=word)
            self.write(f"{folder}/{slug}.md", chapter)

    def copy_package(self):
        """Give the book an edubook of its own, which a test may edit."""
        shutil.copytree(REPOSITORY / "edubook", self.root / "edubook")
        for name in "pyproject.toml", "README.md", "LICENSE":
            shutil.copy(REPOSITORY / name, self.root)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def append(self, name, text):
        self.write(name, f"{self.read(name)}\n{text}\n")

    def page(self, name, site="html"):
        return self.read(f"build/{site}/{name}")

    def snapshot(self):
        return {p: p.read_bytes() for p in self.site.rglob("*") if p.is_file()}

    def start(self, *arguments, **variables):
        """Start the real command line, in a process of its own."""
        return subprocess.Popen(
            [sys.executable, "-m", "bookbuild", *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": PYTHONPATH} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding=variables.get("PYTHONIOENCODING", "utf-8"),
        )
