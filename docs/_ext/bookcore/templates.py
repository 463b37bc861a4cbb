"""The theme's templates, for the pages that stand outside its layout."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

THEME = Path(__file__).parents[2] / "_theme"


def render_template(name: str, **variables: object) -> str:
    templates = Environment(loader=FileSystemLoader(THEME), autoescape=True)
    return templates.get_template(name).render(**variables)
