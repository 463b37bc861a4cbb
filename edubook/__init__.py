"""The book's helpers: they load data and draw it, and train nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from edubook.datasets.members import gym_file as gym_file
    from edubook.datasets.mnist import load_mnist as load_mnist
    from edubook.datasets.names import names_sample as names_sample
    from edubook.datasets.pretrained import load_pretrained as load_pretrained
    from edubook.datasets.sample_photos import (
        make_sample_photos as make_sample_photos,
    )
    from edubook.device import choose_device as choose_device
    from edubook.exercises import check_answer as check_answer
    from edubook.exercises import snapshot as snapshot
    from edubook.output import output_folder as output_folder
    from edubook.output import show as show
    from edubook.photo_model import classify_photo as classify_photo
    from edubook.photo_model import photo_probabilities as photo_probabilities
    from edubook.plots.animation import plot_animation as plot_animation
    from edubook.plots.animation import plot_frames as plot_frames
    from edubook.plots.animation import plot_slider as plot_slider
    from edubook.plots.boards import board_picture as board_picture
    from edubook.plots.boards import plot_grid as plot_grid
    from edubook.plots.boards import plot_path as plot_path
    from edubook.plots.classes import plot_boundary as plot_boundary
    from edubook.plots.classes import plot_confusion as plot_confusion
    from edubook.plots.classes import plot_pairs as plot_pairs
    from edubook.plots.classes import plot_points as plot_points
    from edubook.plots.curves import plot_fit as plot_fit
    from edubook.plots.curves import plot_loss as plot_loss
    from edubook.plots.games import pole_picture as pole_picture
    from edubook.plots.games import side_by_side as side_by_side
    from edubook.plots.images import plot_images as plot_images
    from edubook.plots.style import use_book_style as use_book_style
    from edubook.plots.text import figure_text as figure_text
    from edubook.projects.columns import choose_columns as choose_columns
    from edubook.projects.columns import describe_columns as describe_columns
    from edubook.projects.columns import require_columns as require_columns
    from edubook.projects.labels import number_classes as number_classes
    from edubook.projects.model_file import read_model as read_model
    from edubook.projects.related import related_folds as related_folds
    from edubook.projects.rows import check_rows as check_rows
    from edubook.projects.saved import predict_rows as predict_rows
    from edubook.projects.saved import prepare_rows as prepare_rows
    from edubook.projects.saved import record_columns as record_columns
    from edubook.projects.texts import check_texts as check_texts
    from edubook.projects.twins import find_twins as find_twins
    from edubook.readers.digits.pen import draw_shape as draw_shape
    from edubook.readers.digits.prepare import digit_steps as digit_steps
    from edubook.readers.digits.prepare import read_digit as read_digit
    from edubook.readers.folders import open_image_folder as open_image_folder
    from edubook.readers.photos.listing import list_photos as list_photos
    from edubook.readers.photos.square import read_photo as read_photo
    from edubook.readers.tables.read import read_table as read_table
    from edubook.readers.texts import read_lines as read_lines
    from edubook.reports import judge as judge
    from edubook.reports import significant as significant
    from edubook.reports import write_report as write_report
    from edubook.source import class_source as class_source

# Loaded on first use, so that reading a table does not wait for torch.
_MODULE_OF = {
    "board_picture": "plots.boards",
    "check_answer": "exercises",
    "check_rows": "projects.rows",
    "check_texts": "projects.texts",
    "choose_columns": "projects.columns",
    "choose_device": "device",
    "class_source": "source",
    "classify_photo": "photo_model",
    "describe_columns": "projects.columns",
    "digit_steps": "readers.digits.prepare",
    "draw_shape": "readers.digits.pen",
    "figure_text": "plots.text",
    "find_twins": "projects.twins",
    "gym_file": "datasets.members",
    "judge": "reports",
    "list_photos": "readers.photos.listing",
    "load_mnist": "datasets.mnist",
    "load_pretrained": "datasets.pretrained",
    "make_sample_photos": "datasets.sample_photos",
    "names_sample": "datasets.names",
    "number_classes": "projects.labels",
    "open_image_folder": "readers.folders",
    "output_folder": "output",
    "photo_probabilities": "photo_model",
    "plot_animation": "plots.animation",
    "plot_boundary": "plots.classes",
    "plot_confusion": "plots.classes",
    "plot_fit": "plots.curves",
    "plot_frames": "plots.animation",
    "plot_grid": "plots.boards",
    "plot_images": "plots.images",
    "plot_loss": "plots.curves",
    "plot_pairs": "plots.classes",
    "plot_path": "plots.boards",
    "plot_points": "plots.classes",
    "plot_slider": "plots.animation",
    "pole_picture": "plots.games",
    "predict_rows": "projects.saved",
    "prepare_rows": "projects.saved",
    "read_digit": "readers.digits.prepare",
    "read_lines": "readers.texts",
    "read_model": "projects.model_file",
    "read_photo": "readers.photos.square",
    "read_table": "readers.tables.read",
    "record_columns": "projects.saved",
    "related_folds": "projects.related",
    "require_columns": "projects.columns",
    "show": "output",
    "side_by_side": "plots.games",
    "significant": "reports",
    "snapshot": "exercises",
    "use_book_style": "plots.style",
    "write_report": "reports",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'edubook' has no attribute {name!r}")
    return getattr(import_module(f"edubook.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
