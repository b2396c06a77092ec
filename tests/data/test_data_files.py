"""Reading files of rows."""

from fractions import Fraction

import pytest
from kanren import var

from zurg_logic import InputError, load_facts, run
from zurg_logic.data import data_files

CLEAN = 'town,unit price,code\n"Ur, Sumer",0.1,007\nKish,2,8\nKish,2,8\nZoë,,\n'
ROWS = (
    ("Ur, Sumer", Fraction(1, 10), "007"),
    ("Kish", 2, "8"),
    ("Kish", 2, "8"),
    ("Zoë", None, None),
)
OBJECTS = [
    '{"town": "Ur, Sumer", "unit price": 0.1, "code": "007"}',
    *['{"code": "8", "unit price": 2.0, "town": "Kish"}'] * 2,
    '{"town": "Zoë"}',
]
SEMICOLONS = "town;unit price;code\nUr, Sumer;0.1;007\nKish;2;8\nKish;2;8\nZoë;;"


@pytest.fixture
def load(tmp_path):
    def from_text(text, name="sales.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_facts(tmp_path / name)

    return from_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sales.csv", CLEAN),
        ("sales.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("sales.csv", CLEAN.replace("\n", "\r")),
        ("sales.csv", "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n")),
        ("sales.csv", CLEAN.replace("\n", ",,\n")),
        (
            "sales.csv",
            CLEAN.replace("town,unit price,", " Town , Unit Price, ").replace(",2,", ", 2 ,"),
        ),
        ("sales.csv", SEMICOLONS),
        ("sales.csv", SEMICOLONS.replace("0.1", "0,1")),
        ("sales.csv", SEMICOLONS.replace(";", "\t")),
        ("sales.tsv", SEMICOLONS.replace(";", "\t")),
        ("sales.json", "\ufeff[\n" + ",\r\n".join(OBJECTS) + "]"),
        ("sales.jsonl", "\r\n\n".join(OBJECTS)),
    ],
)
def test_each_form_gives_the_same_rows(load, name, text):
    sales, row = load(text, name), (var(), var(), var())
    found = run(0, row, sales(town=row[0], unit_price=row[1], code=row[2]))
    assert repr(found) == repr(ROWS)
    assert (sales.__name__, len(sales)) == ("sales", 4)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (
            "0 -0.50 1e3 .5 12345678901234567890",
            [0, Fraction(-1, 2), 1000, 0.5, 12345678901234567890],
        ),
        *((f"1 {text}", ["1", text]) for text in ("x", "01", "+44", "nan", "1_000", "٣", "1e9999")),
    ],
)
def test_a_column_is_numbers_only_if_all_its_cells_are(load, cells, values):
    x = var()
    assert list(run(0, x, load("\n".join(["a", *cells.split()]))(x))) == values


def test_a_header_alone_and_an_odd_file_name(load):
    assert repr(load("a,b\n", "2024 sales.csv")) == "<Facts _2024_sales(a, b): 0 rows>"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.csv",
            'a,b\n"x\ny",2\n\n3\n',
            "a.csv, line 5: the header has 2 cells, and this row has 1",
        ),
        ("a.csv", "a,b\nx,1,5\n", "line 2: the header has 2 cells, and this row has 3"),
        ("a.csv", "Sales\na,b\n1,2\n", "line 2: .* If line 1 is a title"),
        ("a.csv", "Sales, March\na;b;c\n1;2;3\n", "If line 1 is a title"),
        ("a.csv", "Sales,\na,b\n1,2\n", "line 1: column 2 has no name. If line 1 is a title"),
        ("a.csv", "a,a\n1,2\n", "line 1: two columns are called 'a'"),
        ("a.csv", 'a,b\nx,1\ny,"1,5"\n', "line 3: '1,5' under 'b' may have a decimal comma"),
        ("a.csv", "a;b\nx;1,234\n", "line 2: '1,234' under 'b'"),
        ("a.csv", "a;b\nx;1.234,5\n", "line 2: '1.234,5' under 'b'"),
        ("a.csv", 'a,b\n1,2\n"3,4\n5,6\n', "line 3: .* quote"),
        ("a.csv", "a\nZoë".encode("cp1252"), "line 2: this is not UTF-8"),
        ("a.csv", "a,b".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", " \n", "a.csv: it is empty"),
        ("a.xlsx", "", "save it as CSV"),
        ("a.json", '{"a": 1}', "a list of objects"),
        ("a.json", "[{}, 1]", "item 2"),
        ("a.json", '{"a": 1}\n{"a": 2}', "line 2: .* name it .jsonl"),
        ("a.json", "[" * 100_000, "too deeply"),
        ("a.json", '[{"a": 1e999999999}]', "too many digits"),
        ("a.jsonl", "{}\n\n{", "line 3: this is not JSON"),
        ("a.jsonl", "{}\n[]", "line 2: each line must be an object"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_place_and_the_cause(load, name, text, message):
    with pytest.raises(InputError, match=message):
        load(text, name)


def test_limits(load, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(data_files.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        load_facts(tmp_path / "huge.csv")
    with pytest.raises(InputError, match="limit of 5,000,000 lines"):
        load("a\n" * 5_000_001)
    with pytest.raises(InputError, match="none.csv: it cannot be read"):
        load_facts(tmp_path / "none.csv")


def rows_of(tmp_path, text, width):
    (tmp_path / "t.csv").write_text(text)
    row = tuple(var() for _ in range(width))
    return run(0, row, load_facts(tmp_path / "t.csv")(*row))


def test_a_comma_in_a_header_does_not_hide_the_semicolons(tmp_path):
    assert rows_of(tmp_path, "name;price, EUR\nA;1,5\nB;2,5\n", 2) == (("A", 1.5), ("B", 2.5))


def test_a_point_beside_decimal_commas_may_be_for_thousands(tmp_path):
    with pytest.raises(InputError, match="line 2: '1.234' under 'n'"):
        rows_of(tmp_path, "n;price\n1.234;0,80\n12;2\n", 2)
    with pytest.raises(InputError, match="line 3: '1.500' under 'n'"):
        rows_of(tmp_path, "n;price\n800;1\n1.500;2\n12.250;3\n", 2)
    assert rows_of(tmp_path, "n;price\n1.125;2.5\n", 2) == ((1.125, 2.5),)
    assert rows_of(tmp_path, "n\tprice\n1.125\t2\n", 2) == ((1.125, 2),)


def test_row_labels_with_no_name_are_the_index(tmp_path):
    assert rows_of(tmp_path, ",a\n0,5\n1,6\n", 2) == ((0, 5), (1, 6))
    assert "(index, a)" in repr(load_facts(tmp_path / "t.csv"))


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('name,"size (w;h)",n\nbox,"3;4",1\n', ("box", "3;4", 1)),
        ('name,"w;h"\nbox,"3;4"\n', ("box", "3;4")),
        ("name,tags;more,n\na,x;y,1\n", ("a", "x;y", 1)),
        ("price, EUR;tax, EUR\n1,5;2,5\n", (1.5, 2.5)),
    ],
)
def test_a_file_with_both_delimiters(tmp_path, text, row):
    assert rows_of(tmp_path, text, len(row)) == (row,)


def test_a_ragged_row_does_not_change_the_delimiter(tmp_path):
    with pytest.raises(InputError, match="line 4: the header has 2 cells"):
        rows_of(tmp_path, "id,tags\n1,a;b\n2,c;d\n3,e;f,oops\n", 2)
