"""Keeping one script's settings from the next, in a process they share."""

import logging
import os
import random
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from tqdm import tqdm


class _RaiseOnLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not record.name.startswith("sphinx"):
            raise RuntimeWarning(f"{record.name}: {record.getMessage()}")


@contextmanager
def fresh_state() -> Iterator[None]:
    """Start from the libraries' defaults, with every warning an error."""
    if "torch" in sys.modules:
        _reset_torch()
    tqdm.set_lock(threading.RLock())  # its own would outlive a killed worker
    random.seed(0)
    np.random.seed(0)
    plt.close("all")
    plt.rcdefaults()
    with warnings.catch_warnings(action="ignore"):
        pd.reset_option("all")
    handler = _RaiseOnLog(logging.WARNING)
    with ExitStack() as stack:
        for restoring in (
            patch.dict(os.environ),
            np.printoptions(),
            np.errstate(),
            warnings.catch_warnings(action="error"),
        ):
            stack.enter_context(restoring)
        if sklearn := sys.modules.get("sklearn"):
            stack.enter_context(sklearn.config_context())
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        # Gradio leaves these for the collector, even if it serves nothing.
        warnings.filterwarnings("ignore", "unclosed (event loop|<socket)")
        logging.root.addHandler(handler)
        stack.callback(logging.root.removeHandler, handler)
        yield


def _reset_torch() -> None:
    import torch

    with warnings.catch_warnings(action="ignore"):
        torch.cuda.is_available()  # an old driver warns, the first time
    torch.set_num_threads(1)
    torch.set_flush_denormal(False)
    torch.set_default_dtype(torch.float32)
    torch.set_default_device(None)
    torch.set_grad_enabled(True)
    torch.set_printoptions(profile="default")
    torch.autograd.set_detect_anomaly(False)
    if torch.are_deterministic_algorithms_enabled():
        torch.use_deterministic_algorithms(False)
    torch.manual_seed(0)
    torch.cuda.empty_cache()  # another worker may share the GPU
