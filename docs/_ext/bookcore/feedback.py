"""What the exercises' checks say, in an edition's language."""

import ast
import tomllib

from bookcore import BookError, read_source
from bookcore.editions import REFERENCE, Edition
from bookcore.script import Script


def feedback_of(script: Script) -> set[str]:
    """Each piece of advice, and each 'expected', in the script's checks."""
    found = set()
    for line, call in script.calls("check_answer"):
        texts = [k.value for k in call.keywords if k.arg == "expected"] + [
            pair.elts[-1] if isinstance(pair, ast.Tuple) else pair
            for pair in call.args[1:]
        ]
        for text in texts:
            if not isinstance(text, ast.Constant):
                raise BookError(
                    f"{script.path}:{line}: write this check's advice as "
                    "plain strings, so that it can be translated."
                )
            found.add(str(text.value))
    return found


def translated_feedback(script: Script, edition: Edition) -> dict[str, str]:
    """The edition's words for all that the script's checks can say."""
    if edition.code == REFERENCE or "check_answer" not in script.helpers:
        return {}
    path = edition.feedback_file(script.slug)
    try:
        words = tomllib.loads(read_source(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise BookError(f"{path}: {error}") from None
    wanted = feedback_of(script)
    for text in sorted(wanted ^ words.keys()):
        remedy = "translate" if text in wanted else "no check says"
        raise BookError(f"{path}: {remedy} {text!r}.")
    return edition.feedback | words
