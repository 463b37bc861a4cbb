"""The book's helpers: they load data and draw it, and train nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from edubook.device import choose_device as choose_device
    from edubook.digits import digit_steps as digit_steps
    from edubook.digits import read_digit as read_digit
    from edubook.exercises import check_answer as check_answer
    from edubook.images import open_image_folder as open_image_folder
    from edubook.mnist import load_mnist as load_mnist
    from edubook.output import output_folder as output_folder
    from edubook.output import show as show
    from edubook.plots import plot_boundary as plot_boundary
    from edubook.plots import plot_confusion as plot_confusion
    from edubook.plots import plot_fit as plot_fit
    from edubook.plots import plot_images as plot_images
    from edubook.plots import plot_loss as plot_loss
    from edubook.plots import plot_pairs as plot_pairs
    from edubook.plots import plot_points as plot_points
    from edubook.plots import plot_slider as plot_slider
    from edubook.style import use_book_style as use_book_style
    from edubook.tables import read_table as read_table

# Loaded on first use, so that reading a table does not wait for torch.
_MODULE_OF = {
    "check_answer": "exercises",
    "choose_device": "device",
    "digit_steps": "digits",
    "load_mnist": "mnist",
    "open_image_folder": "images",
    "output_folder": "output",
    "plot_boundary": "plots",
    "plot_confusion": "plots",
    "plot_fit": "plots",
    "plot_images": "plots",
    "plot_loss": "plots",
    "plot_pairs": "plots",
    "plot_points": "plots",
    "plot_slider": "plots",
    "read_digit": "digits",
    "read_table": "tables",
    "show": "output",
    "use_book_style": "style",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'edubook' has no attribute {name!r}")
    return getattr(import_module(f"edubook.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
