import csv
import io
import json
import os
import subprocess
import sys

import pytest

import boosting
from boosting.app import fit_command
from boosting.app.cli import main
from tests.upload.tables import NAMES, ROWS, X, Y, text

LI_HANG = text([["x", "y"], *enumerate("+++---+++-")])


@pytest.fixture
def fit(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")

    def fit(content, *flags):
        (tmp_path / "t.csv").write_text(content, encoding="utf-8")
        main(["fit", str(tmp_path / "t.csv"), *flags])
        return capsys.readouterr()

    return fit


def test_the_three_formats_give_li_hangs_rounds(fit):
    out, err = fit(LI_HANG, "--rounds", "3")
    assert out.splitlines()[1].split() == ["1", "x", "2.5", "0.3", "0.4236", "0.9165", "0.3", "0.9165"]
    assert not err
    rounds = json.loads(fit(LI_HANG, "--rounds", "3", "--format", "json").out)
    assert [row["threshold"] for row in rounds] == [2.5, 8.5, 5.5]
    sheet = fit(LI_HANG, "--rounds", "3", "--format", "csv", "--bom").out
    assert sheet[0] == "\ufeff"
    assert list(csv.DictReader(io.StringIO(sheet[1:]))) == [
        {k: str(v) for k, v in it.items()} for it in rounds
    ]


def test_flags_reach_the_reader_and_the_engine(fit):
    out, err = fit(text(), "--target", "price", "--leave-out", "ripe", "--max-depth", "1", "--format", "json")
    run = boosting.gradient_boost([x[0] for x in X], [x[1] for x in X], max_depth=1)
    assert [row["loss"] for row in json.loads(out)] == run.losses[1:].tolist()
    assert "“ripe”" in err
    out = fit(text(), "--algorithm", "bagging", "--seed", "4", "--format", "json").out
    assert json.loads(out)[-1]["oob_error"] == boosting.bagging(X, Y, seed=4).oob_errors[-1]


@pytest.mark.parametrize(
    ("content", "flags", "said"),
    [
        (text([NAMES, *ROWS, [1.0, "lots", "no"]]), "", "--as-numbers price"),
        ("x\ty\n7,125\ta\n900\tb", "", "--decimal comma"),
        (text(), "--rounds 1001", "--rounds must be a whole number from 1 to 1000"),
        (text(), "--learning-rate 23 --lang zh", "--learning-rate 应为"),
        (text(), "--subsample 0.5", "does not go with --algorithm adaboost"),
        (text(), "--loss log --task numbers", "does not go with --loss log"),
        (text(), "--loss huber", "does not hold numbers"),
    ],
)
def test_errors_name_the_cause(fit, content, flags, said):
    with pytest.raises(SystemExit, match=said):
        fit(content, *flags.split())


def test_the_locale_chooses_the_language(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    with pytest.raises(SystemExit, match="找不到文件"):
        main(["fit", str(tmp_path / "absent.csv")])


def test_an_early_stop_is_explained(fit):
    assert "--max-depth 2" in fit("a,b,y\n0,0,n\n0,1,y\n1,0,y\n1,1,n").err


def test_a_long_fit_shows_progress_on_a_terminal(fit, monkeypatch):
    monkeypatch.setattr(fit_command, "_QUIET_SECONDS", 0)
    assert not fit(LI_HANG).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Round 0 / 8" in fit(LI_HANG).err


def test_it_reads_a_pipe_is_quiet_on_a_closed_one_and_loads_no_page():
    script = "import sys; from boosting.app.cli import main; main()\n"
    script += "assert not {'panel', 'bokeh'} & {*sys.modules}"
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", script, "fit", "-"]
    done = subprocess.run(command, input=LI_HANG.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
