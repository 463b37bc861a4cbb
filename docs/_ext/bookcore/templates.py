"""The theme's templates, for the pages that stand outside its layout."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

THEME = Path(__file__).parents[2] / "_theme"
_TEMPLATES = Environment(loader=FileSystemLoader(THEME), autoescape=True)


def render_template(name: str, **variables: object) -> str:
    return _TEMPLATES.get_template(name).render(**variables)
