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
        ("sales.csv", "Sales\nin March, 2025\n\n" + SEMICOLONS),
        ("sales.csv", "Sales,,\n,,\n" + CLEAN),
        ("sales.csv", "Source,the till\n" + CLEAN),
        ("sales.csv", "sep=:\n" + SEMICOLONS.replace(";", ":")),
        ("sales.csv", SEMICOLONS.replace(";", "|")),
        ("sales.csv", CLEAN.replace("\n", ",\n").replace("code,", "code")),
        ("sales.csv", CLEAN.replace("0.1", '"0,1"').replace("Zoë,", "Zoë,NA")),
        ("sales.json", '{"pages": [1], "data": {"rows": [' + ",".join(OBJECTS) + "]}}"),
        ("sales.jsonl", "\n".join(OBJECTS).replace('"Zoë"', '"Zoë", "unit price": NaN')),
        ("sales.jsonl", "\n".join(OBJECTS).replace('"Zoë"', '"Zoë", "unit price": "n/a"')),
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
        *((f"1 {text}", ["1", text]) for text in ("x", "01", "+44", "1_000", "٣", "1e9999")),
        ("9 NA n/A #N/A null NaN None - 10", [9, *[None] * 7, 10]),
        ("NA NO -", ["NA", "NO", "-"]),
        ('1.5 "" 2', [1.5, None, 2]),
        ('"+50,00" "-337,49"', [50, Fraction("-337.49")]),
        ("+5 −3", [5, -3]),
        ('"1.234,56" 1.000', [Fraction("1234.56"), 1000]),
        ('"2,192,098" "1,234"', [2192098, 1234]),
        ('"12,5" "1,250"', [12.5, 1.25]),
        ("1'234.50 1.500", [1234.5, 1.5]),
        ("192.168.100.200", ["192.168.100.200"]),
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
        ("a.csv", "a,b\nIda,Ur,Sumer\nJo,Ely,UK\n", "line 2: the header has 2 cells"),
        ("a.csv", "Sales,\nwho,town\nIda,Ur\n", "line 1 may be a title"),
        ("a.csv", "a;b\nx;1,234\n", "line 2: '1,234' under 'b' .* --type b=number:point"),
        ("a.csv", 'Title\na,b\nx,1\ny,"1,234"\n', "line 4: '1,234' under 'b'"),
        ("a.csv", "a;b\nx;2.5\ny;1,5\n", "line 3: '1,5' under 'b' has another decimal mark"),
        ("a.tsv", "\n1\t2.5\n2\t3\n", "line 2: this row is all numbers"),
        ("a.csv", "2025-03-01,NA\n2025-03-02,4\n", "line 1: this row is all numbers"),
        ("a.csv", '""\n""\n', "all its cells are empty"),
        ("a.csv", "town,n\nUr,5\nEly,7\nTotal,12\nMean,6\nBy Ida,\n", "line 4: 'Total' adds up"),
        ("a.csv", "town,n\nUr,5\nEly,7\n\nTotal,12\n", "line 5: 'Total' adds up"),
        ("a.csv", "id;n\n1;0,5\n2;NA\n3;1\nGrand total:;1,5\n", "line 5: 'Grand total:' adds"),
        ("a.csv", "town,n\nUr,5\ntown,n\nEly,7\n", "line 3: the header stands here again"),
        ("a.csv", 'a,b\n1,2\n"3,4\n5,6\n', "line 3: .* quote"),
        ("a.csv", "a\nZoë".encode("cp1252"), "line 2: this is not UTF-8.* --encoding cp1252"),
        ("a.csv", "a,b".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", " \n", "a.csv: it is empty"),
        ("a.xlsx", "", "save it as CSV"),
        ("a.json", '{"a": 1}', "a list of objects"),
        ("a.json", '{"a": [{}], "b": [{}]}', "several lists of objects, 'a' and 'b'"),
        ("a.json", '[{"a": 1, "a": 2}]', "the key 'a' twice"),
        ("a.db", "town,n\nUr,5\n" * 20, "a.db: SQLite cannot read it"),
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


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("a,,a,a_2\n1,2,3,4\n", "a, column_2, a_3, a_2", 1),
        ("a,,\n1,2,3\n", "a, column_2, column_3", 1),
        ("who,\nIda,2019\nJo,2020\n", "who, column_2", 2),
        ("Towns\ntown,2019,2020\nUr,5,6\n", "town, _2019, _2020", 1),
        ("Towns\nwho,town\nIda,Ur\n", "who, town", 1),
        (",2019,2020\nUr,5,6\n", "index, _2019, _2020", 1),
        ("Sales,,\ntown,2025-01,2025-02\nUr,5,6\n", "town, _2025_01, _2025_02", 1),
        ("town,,\nUr,2025-01-01,x\nEly,2025-01-02,y\n", "town, column_2, column_3", 2),
        ("Rota,,\nwho,2025-01,2025-02\nIda,early,late\n", "who, _2025_01, _2025_02", 1),
        ("id,song,n\n1,Hello,40\n2,Help,35\n3,All Star,22\n", "id, song, n", 3),
        ("film,n\nUp,4\nJaws,1\nAll About Eve,5\n", "film, n", 3),
        ("firm,n\nShell,5\nBP,7\nTotal,9\n", "firm, n", 3),
        ("town,n\nUr,5\nEly,7\nKish,12\n", "town, n", 3),
    ],
)
def test_which_rows_are_the_table(load, text, columns, rows):
    assert repr(load(text)).startswith(f"<Facts sales({columns}): {rows} row")


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ('"Heroes\t1\nLow\t2\nMix 12"\t3\n', ('"Heroes', "Low", 'Mix 12"')),
        ('"Heroes" live\t1\n', ('"Heroes" live',)),
        ('"Two\nlines"\t1\n"12"" mix"\t2\n', ("Two\nlines", '12" mix')),
    ],
)
def test_quotes_between_tabs(load, name, text, titles):
    x = var()
    assert run(0, x, load(f"title\tn\n{text}", name)(title=x)) == titles


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "day\n2025-03-01\nN/A\n"), ("a.json", '[{"day": "2025-03-01"}, {"day": "N/A"}]')],
)
def test_a_missing_date_is_an_empty_cell(load, name, text):
    day = var()
    assert run(0, day, load(text, name)(day)) == ("2025-03-01", None)
