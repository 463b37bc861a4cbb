"""What a build does without MNIST, or without pretrained weights."""

import pytest

from bookcore import BookError

SCRIPT = "gallery/first.py"
IMPORT = "from edubook import load_pretrained\n"


def test_without_mnist_the_sample_is_used_and_announced(mini, docs, capsys):
    mini.append(
        SCRIPT, "from edubook import load_mnist\nprint(load_mnist()[0].shape)"
    )
    with pytest.raises(BookError, match="--publish needs full MNIST"):
        docs(publish=True)
    docs()
    assert "5,000-digit sample" in capsys.readouterr().out
    assert "[4000, 28, 28]" in mini.page("en/first.html")
    for name in "en/first.html", "he/first.html", "he/first.ipynb":
        assert "5,000" in mini.page(name)
    assert "mlxtend" not in mini.page("en/first.py")


def test_without_weights_the_chapter_has_no_results(mini, docs):
    mini.append(SCRIPT, IMPORT + 'load_pretrained("resnet18.a1_in1k")')
    with pytest.raises(BookError, match="--publish needs pretrained weights"):
        docs(publish=True)
    docs()
    page = mini.page("en/first.html")
    assert "load_pretrained" in page and "Result […]." in page
    assert "without the pretrained network" in page
    assert "total is 21" not in page and 'class="output"' not in page
    assert "without the pretrained network" in mini.page("en/first.ipynb")


def test_weights_are_named_in_quotes(mini, docs):
    mini.append(SCRIPT, IMPORT + "load_pretrained(str(total))")
    with pytest.raises(BookError, match=r"first\.py:11: .*name in quotes"):
        docs()
