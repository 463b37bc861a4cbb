import base64
import builtins
import io
import re

import numpy as np
import pytest
from PIL import Image

from edubook import plot_frames


def test_a_notebook_plays_the_frames(monkeypatch):
    shown = []
    monkeypatch.setattr(builtins, "get_ipython", object, raising=False)
    monkeypatch.setattr(
        builtins,
        "display",
        lambda data, raw: shown.append(data),
        raising=False,
    )
    plot_frames([np.diag(row) for row in np.eye(4)])
    [packed] = re.findall('base64,([^"]+)', shown[0]["text/html"])
    assert Image.open(io.BytesIO(base64.b64decode(packed))).n_frames == 4


@pytest.mark.parametrize("count, labels", [(0, None), (2, ["one"])])
def test_each_picture_needs_a_label(count, labels):
    with pytest.raises(ValueError, match="a label for each"):
        plot_frames(np.zeros((count, 2, 2)), labels)
