import pytest

from edubook import read_lines


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "text.txt"
        is_text = isinstance(content, str)
        path.write_bytes(content.encode() if is_text else content)
        return path

    return write


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_come_as_written_without_the_blank_ones(
    file, start, end, capsys
):
    written = [" חיפה ", "", "\u00a0", "São Tomé", "<b>$5$</b>", "NA", "NA"]
    lines = read_lines(file(start + end.join(written)))
    assert lines == ["חיפה", "São Tomé", "<b>$5$</b>", "NA", "NA"]
    assert not capsys.readouterr().out


def test_a_long_line_is_broken_and_loses_no_letter(file):
    lines = read_lines(file("one two three " + "x" * 25), width=10)
    assert lines[0] == "one two"
    assert max(map(len, lines)) == 10
    assert "".join(lines).replace(" ", "") == "onetwothree" + "x" * 25


def test_a_long_file_is_cut_at_a_whole_character_and_says_so(file, capsys):
    assert read_lines(file("אבג\nדהו"), limit=6) == ["אבג", "דה"]
    assert "first 6 characters" in capsys.readouterr().out
    assert read_lines(file("אבג\nדהו"), limit=7) == ["אבג", "דהו"]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Haifa\r\nחיפה".encode("cp1255"), "line 2 is not UTF-8"),
        ("Łódź".encode("cp1250"), "line 1 is not UTF-8"),
        ("חיפה".encode()[:-1], "line 1 is not UTF-8"),
        ("Haifa".encode("utf-16-le"), "line 1 is not UTF-8"),
        ("חיפה".encode("utf-16"), "in UTF-16"),
        (b"PK\x03\x04\x14", "Word document"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1\\ansi Haifa}", "rich text"),
    ],
)
def test_what_is_not_utf8_text_is_refused_with_the_cure(file, content, cause):
    with pytest.raises(ValueError, match=f"{cause}.*plain text.*UTF-8"):
        read_lines(file(content))


@pytest.mark.parametrize("content", ["", "\ufeff", " \n\t\n"])
def test_a_file_with_no_text_is_refused(file, content):
    with pytest.raises(ValueError, match="no text in it"):
        read_lines(file(content))


def test_a_wrong_path_or_size_is_refused(file, tmp_path):
    path = file("Haifa")
    with pytest.raises(ValueError, match=r"Did you mean 'text\.txt'"):
        read_lines(tmp_path / "text")
    with pytest.raises(ValueError, match="it is a folder"):
        read_lines(tmp_path)
    with pytest.raises(ValueError, match="at least 1"):
        read_lines(path, limit=-1)
