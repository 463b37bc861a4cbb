"""Sphinx's settings, shared by the editions. A folder names its language."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "edubook"
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "bookpages",
]
exclude_patterns = ["terms"]  # the glossary gathers these
source_suffix = {".md": "markdown"}

myst_enable_extensions = ["colon_fence", "deflist", "dollarmath"]
# So that List<int> is text, and no tag.
myst_disable_syntax = ["html_block", "html_inline"]
# With these off, two prices in one sentence do not become a formula.
myst_dmath_allow_digits = False
myst_dmath_allow_space = False
# Curled quotation marks would corrupt Hebrew abbreviations.
smartquotes_excludes = {"languages": ["he"]}
smartquotes_action = "qD"

autodoc_typehints = "none"
toc_object_entries = False

html_theme = "_theme"
html_theme_path = ["."]
html_static_path = ["_static"]
html_math_renderer = "mathml"
html_permalinks_icon = "#"
html_copy_source = False
html_use_index = False
html_domain_indices = False

linkcheck_ignore = ["(?!https?://)"]  # the build checks the book's own links

# The built site, whose records the pages show.
book_site = f"{os.environ.get('EDUBOOK_BUILD', 'build')}/html"
# The publisher's two settings; see maintainers/publishing.md.
book_site_url = os.environ.get("EDUBOOK_SITE_URL", "")
book_colab_path = os.environ.get("EDUBOOK_COLAB_PATH", "")
