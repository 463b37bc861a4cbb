"""Names of countries and languages, as six languages write them."""

from pathlib import Path

import pandas as pd
from babel import Locale

from edubook.output import output_folder

_LANGUAGES = "en", "de", "he", "pl", "es", "yi"


def names_sample() -> tuple[Path, str, str]:
    """Save Babel's names as CSV, and return the path and its two columns.

    The names come from the Unicode Consortium's CLDR. Each row holds one name,
    and the language in which it is written.

    Examples
    --------
    >>> path, text_column, target = names_sample()
    >>> path.name, text_column, target
    ('names.csv', 'name', 'language')
    """
    rows = [
        (name, locale.english_name)
        for locale in map(Locale, _LANGUAGES)
        for name in (*locale.territories.values(), *locale.languages.values())
    ]
    path = output_folder("your_text/sample") / "names.csv"
    pd.DataFrame(rows, columns=["name", "language"]).to_csv(path, index=False)
    return path, "name", "language"
