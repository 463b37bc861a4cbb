"""Compiling the theme once in a process, however many editions it renders."""

from jinja2.bccache import Bucket, BytecodeCache
from sphinx.application import Sphinx
from sphinx.jinja2glue import BuiltinTemplateLoader


class InMemory(BytecodeCache):
    """A bucket drops its code if the template has changed."""

    def __init__(self) -> None:
        self.compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.compiled[bucket.key] = bucket.bytecode_to_string()


CACHE = InMemory()


def _use_cache(app: Sphinx) -> None:
    templates = getattr(app.builder, "templates", None)
    if isinstance(templates, BuiltinTemplateLoader):
        templates.environment.bytecode_cache = CACHE


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _use_cache)
