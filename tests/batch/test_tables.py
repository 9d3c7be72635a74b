"""--table, with files as spreadsheets save them."""

from pathlib import Path

import numpy as np
import pytest

from batch.cohort import FLOW, make_scan, record, statuses, table
from caps import cap
from cli.files import load

CLEAN = 'case,input,lower\nZoë,"a, b.nii",90.5\ntwo,c.nii,\n'
TABS = CLEAN.replace('"a, b.nii"', "@").replace(",", "\t").replace("@", "a, b.nii")

SAVED = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "remark": f"# exported today,,\n{CLEAN}".encode(),
    "remark with commas": f"# exported today, by us\n{TABS}".encode(),
    "title": f'"Liver" study, 2024\nInput\n\nExported:,today,,\n{CLEAN}'.encode(),
    "total": f"{CLEAN}Total,,90.5\n# checked,,\n,,45".encode(),
    "title with a param": f"Input,scans of 2024\n{CLEAN}".encode(),
    "total with a count": f"{CLEAN}Total,2,4".encode(),
    "Windows-1252": CLEAN.encode("cp1252"),
    "comma in a heading": "kg, net;case;input;lower\n1;Zoë;a, b.nii;90,5\n2;two;c.nii".encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "semicolons": "case;input;lower\r\nZoë;a, b.nii;90,5\r\ntwo;c.nii;\r\n".encode(),
    "sep line": "sep=;\ncase;input;lower\nZoë;a, b.nii;90,5\ntwo;c.nii\n".encode(),
    "tabs": TABS.replace("90.5", "90,5").encode(),
    "Unicode text": TABS.encode("utf-16"),
    "all quoted": '"case","input","lower"\n"Zoë","a, b.nii","90.5"\n"two","c.nii",""'.encode(),
    "blank rows": '\n,,,\n,case,input,lower,\n,Zoë,"a, b.nii",90.5,\n\n,,,\n,two,c.nii\n,'.encode(),
    "headings": 'LOWER, Input ,Case\u00a0\n 90.5, "a, b.nii" ,Zoë \n,c.nii,two\n'.encode(),
    "notes": (
        'case,#age,input,lower,"# said; once"\nZoë,7,"a, b.nii",90.5,"a ""b""\nc"\ntwo,8,c.nii'
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_cases(batch, form):
    make_scan("a, b.nii", 1)
    make_scan("c.nii", 2)
    Path("cases.csv").write_bytes(SAVED[form])
    batch("--table", "cases.csv", "lower=70")
    assert statuses() == {"Zoë": "done", "two": "done"}
    assert np.array_equal(load("out/Zoë/mask.nii.gz"), load("a, b.nii") >= 90.5)
    assert np.array_equal(load("out/two/mask.nii.gz"), load("c.nii") >= 70)


def test_rows_with_one_input_get_folders_of_their_own(batch):
    Path("cases.csv").write_text("lower\n50\n60,5\nlots\n")
    batch("--table", "cases.csv", f"input={make_scan('scan.nii', 1)}", status=1)
    assert statuses() == {"scan": "done", "scan-2": "done", "scan-3": "failed"}
    assert record("scan-2")["parameters"]["lower"] == "60.5"
    assert "lots" in record("scan-3")["error"]


@pytest.mark.parametrize("words", [[], ["input=default.nii"]])
def test_a_row_without_an_input_never_runs_on_the_default(batch, words):
    Path("test.flow").write_text(FLOW.replace("param input", "param input = default.nii"))
    Path("cases.csv").write_text("case,input,age\none,a.nii,7\nMean,,7\n")
    result = batch("--table", "cases.csv", "--dry-run", *words)
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["case", "one"]
    assert "line 3 has no input" in result.stderr
    Path("cases.csv").write_text("case,input,age\none,a.nii,7\ntwo,,8\n")
    result = batch("--table", "cases.csv", *words, status=2)
    assert "cases.csv:3: param 'input' has no value for the case two" in result.stderr
    Path("cases.csv").write_text(f"case,file\none,{make_scan('a.nii', 1)}\n")
    assert "call it input" in batch("--table", "cases.csv", *words, status=2).stderr
    Path("cases.csv").write_text("case,scan\none,absent/a.nii.gz\n")
    assert "call it input" in batch("--table", "cases.csv", *words, status=2).stderr


def test_a_total_is_no_case_where_all_share_an_input(batch):
    Path("cases.csv").write_text("case,lower\nmean,1\nmedian,3\nTotal,4\n")
    result = batch("--table", "cases.csv", "--dry-run", "input=a.nii")
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["case", "mean", "median"]


def test_a_mistake_in_the_pipeline_is_told_once(batch):
    Path("test.flow").write_text(FLOW.replace("lower=$lower", "lower=many"))
    Path("cases.csv").write_text("input\na.nii\nb.nii\nc.nii\n")
    assert batch("--table", "cases.csv", status=2).stderr.count("test.flow:") == 1


def test_a_plan_stays_in_columns_whatever_the_script(batch):
    Path("cases.csv").write_text("case,input\nZoe\u0308,a.nii\n東京,b.nii\n")
    lines = batch("--table", "cases.csv", "--dry-run").stdout.splitlines()
    assert [line.split("missing")[0] for line in lines[1:]] == ["Zoe\u0308   ", "東京  "]


def test_other_columns_go_into_the_summary(batch):
    scans = [make_scan("a.nii", 1), make_scan("b.nii", 2)]
    Path("cases.csv").write_text(
        f"Age,input,#name,input date,status,site\n071,{scans[0]},Secret,May,ill,=1+1\n8,{scans[1]}"
    )
    result = batch("--table", "cases.csv")
    assert result.stderr.count("only go into the summary: Age, input date, status, site\n") == 1
    columns = ["case", "status", "Age", "input date", "table_status", "site"]
    assert [[row[column] for column in columns] for row in table("out/summary.csv")] == [
        ["a", "done", "071", "May", "ill", "'=1+1"],
        ["b", "done", "8", "", "", ""],
    ]
    assert "Secret" not in Path("out/summary.csv").read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"input,lowr\na.nii,1\n", "cases.csv:1: the heading 'lowr' is no param; did you mean"),
        (b"input,Lower (HU)\na.nii,1\n", "did you mean 'lower'?"),
        (b"input,Case ID\na.nii,1\n", "did you mean 'case'?"),
        (b"input,out\na.nii,there\n", "--out sets out"),
        (b"subject,input\n1,a.nii\n2,\n", "param 'input' has no value for the case case-2"),
        (b"file,group\na.nii,case\nb.nii,control\n", "the first row must hold the headings"),
        (b"input,Input\na.nii,b.nii\n", "two columns set 'input'"),
        (b"input,lower\na.nii,90,5\n", "cases.csv:2: '5' in column 3 has no heading"),
        (b"input;lower\n\na.nii;1.200\n", "cases.csv:3: lower is '1.200'"),
        (b"input\tlower\na.nii\t1,200\n", "thousands or decimals"),
        (b'input\n"a.nii\nb.nii\n', "cases.csv:2: a quote is never closed"),
        ("input\na.nii\n".encode("utf-16-le"), "not UTF-8"),
        (b"PK\x03\x04\x00\x00", "not UTF-8"),
        (b"input,lower\n,\n", "has no case"),
        (b"case,input\none,\n", "param 'input' has no value for the case one"),
        ("sep=é\ninputéx\na.niié1\n".encode(), "the first row must hold the headings"),
        (b"\xef\xbb\xbfinput\n\xe9.nii\n", "not UTF-8"),
    ],
    ids=range(17),
)
def test_a_doubtful_table_is_refused_with_its_cause(batch, content, cause):
    Path("cases.csv").write_bytes(content)
    assert cause in batch("--table", "cases.csv", status=2).stderr
    assert not Path("out").exists()


PAST = {
    "64 MiB": lambda: b"\n" * ((64 << 20) + 1),
    "1000000 rows": lambda: b"input\n" + b"a\n" * 5_000_000,
    "10000000 cells": lambda: b"input" + b",x" * 9999 + b"\na" * 1001,
    "16384 cells": lambda: b"input" + b"," * 10_000_000,
    "a row may have": lambda: b"input,x\na" + b"," * 10_000_000,
    "100 remarks": lambda: b"#\n" * 5_000_000,
}


@pytest.mark.parametrize("limit", PAST)
def test_a_table_past_a_limit_is_refused_at_little_cost(batch, limit):
    Path("cases.csv").write_bytes(PAST[limit]())
    assert limit in batch("--table", "cases.csv", status=2, preexec_fn=cap).stderr
    Path("cases.csv").unlink()


def test_a_wide_table_with_all_of_a_sheets_blank_rows(batch):
    rows = ["input" + ",#x" * 16383, *["a.nii"] * 500, *["," * 20] * (1 << 20)]
    Path("cases.csv").write_text("\r\n".join(rows))
    plan = batch("--table", "cases.csv", "--dry-run", preexec_fn=lambda: cap(5)).stdout
    assert plan.splitlines()[-1].startswith("a-500 ")
