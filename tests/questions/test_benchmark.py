import pytest

from benchmarks import answers


def test_every_row_gets_a_line_with_no_verdict_column(tmp_path, capsys):
    path = tmp_path / "cases.csv"
    rows = ["My cases", "Typed;type;key;rule;locale", "2,5;number;2.5;;de", "", "x;maths;((;any;en", "b;text;a;;en"]
    path.write_text("\r\n".join(rows), encoding="utf-8-sig")
    answers.main([str(path)])
    printed = capsys.readouterr()
    assert printed.out.split() == ["right", "invalid", "wrong"]
    assert "line 5" in printed.err


def test_a_file_without_the_columns_is_refused_by_name(tmp_path, capsys):
    path = tmp_path / "cases.csv"
    path.write_text("a,b\n1,2\n")
    with pytest.raises(SystemExit):
        answers.main([str(path)])
    assert "no header row" in capsys.readouterr().err
