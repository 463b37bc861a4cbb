from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookpages.rtl.bidi import isolated_html, wrap_runs


@pytest.mark.parametrize(
    "marked",
    [
        "הערך «-3.5», ואחריו «0–9».",
        "הרשימה «[0.9, 0.1]» והקריאה «round()»?",
        "בערך «96.49%» («110» מתוך «114»)",
        "ב־«-1» וב-«5» וב־«PyTorch 2».",
        "המספרים «0», «1» ו־«1.5»",
        "הביטוי «Hello, world» יפה",
        "ב־«Colab», «Python» כבר מותקן",
        "כי «3 - 5 = -2»: זהו",
        "הצורה «(N, 1)» של «f(g(x))»",
        "השיטה «SGD» («gradient descent») טובה",
        'ק"מ אחד, «5» ק"מ ועוד «2» ש"ח',
        'המילה «"zero, one"» קצרה',
        "סיומת «.py» בשפת «C++».",
        "גודל «28×28» — «784» פיקסלים",
        "«edubook»: ספר",
        "ההודעה «OMP: Error #15» של «R. Fisher»",
        "ב־«PyTorch». «NumPy» היא",
    ],
)
def test_the_runs_of_a_sentence(marked):
    plain = marked.replace("«", "").replace("»", "")
    assert wrap_runs(plain, "«", "»", str) == marked


@given(st.text('אב ־-–aB1.,%()[]"<&', max_size=60))
def test_isolation_keeps_the_text(text):
    html = isolated_html(text, "rtl")
    bare = html.replace('<bdi dir="ltr">', "").replace("</bdi>", "")
    assert "<" not in bare and unescape(bare) == text
