import joblib
import pytest

from edubook.projects.model_file import read_model

SAVED = {"model": None, "target": "ציון", "columns": {}, "classes": []}


def test_it_reads_what_was_saved(tmp_path):
    joblib.dump(SAVED, tmp_path / "model (1).joblib")
    assert read_model(tmp_path / "model (1).joblib") == SAVED


def test_each_wrong_file_is_told_its_cause(tmp_path):
    joblib.dump(SAVED, tmp_path / "model.joblib")
    whole = (tmp_path / "model.joblib").read_bytes()
    (tmp_path / "cut.joblib").write_bytes(whole[:20])
    (tmp_path / "grades.csv").write_text("a,b\n1,2\n")
    joblib.dump([1, 2], tmp_path / "list.joblib")
    joblib.dump({"model": None}, tmp_path / "bare.joblib")
    for name, cause in {
        "modle.joblib": "Did you mean 'model.joblib'",
        "cut.joblib": "is damaged",
        "grades.csv": "is not a .joblib file",
        "list.joblib": "holds something else",
        "bare.joblib": "holds something else",
    }.items():
        with pytest.raises(ValueError, match=cause):
            read_model(tmp_path / name)
