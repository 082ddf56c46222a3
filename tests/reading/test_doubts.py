"""What is ambiguous is asked about, what is broken is named, and what is odd is said."""

import gzip

import pandas as pd
import pytest

from basketlab import read_baskets
from basketlab.errors import BasketlabError
from basketlab.reading import sources
from basketlab.reading.grid import SAMPLE_ROWS


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "shop.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_baskets(path, **options)

    return read


def baskets(text):
    return [set(basket.split()) for basket in text.split("/")]


VISITS = "member,date,item\n7,2024-01-01,a\n7,2024-01-01,b\n7,2024-01-02,a\n"
RESTARTS = "date,receipt,item\n2024-01-01,1,a\n2024-01-01,1,b\n2024-01-01,2,a\n2024-01-02,1,c\n"
SURVEY = "colour,shape\n" + "red,round\nblue,flat\n" * 4
MANY = "a,b\nb,c\nc\n" * 10

# The file, what the question names, an answer, and the baskets that it gives.
QUESTIONS = [
    (VISITS, r"basket=\['member', 'date'\]", {"basket": ["member", "date"]}, "a b/a"),
    (VISITS, "basket=", {"basket": "Member"}, "a b"),
    (RESTARTS, r"Row 5.*\['receipt', 'date'\]", {"basket": ["receipt", "date"]}, "a b/a/c"),
    (RESTARTS, "basket='receipt'", {"basket": "receipt"}, "a b c/a"),
    ("order,item,product\n1,a,x\n1,b,y\n", "item=", {"item": "product"}, "x y"),
    ("order,receipt,item\n1,5,a\n1,5,b\n1,6,c\n", "basket=", {"basket": "receipt"}, "a b/c"),
    ("age,a,b\n31,1,0\n31,2,1\n45,0,0\n", "item=.*ignore=", {"ignore": "age"}, "a/a b/"),
    ("age,a,b\n31,1,0\n31,2,1\n45,0,0\n", "item=", {"item": ["a", "b"]}, "a/a b/"),
    ("1 10\n1 11\n2 10\n2 12\n", "basket= and item=", {"basket": 1, "item": 2}, "10 11/10 12"),
    ("1 10\n1 11\n2 10\n2 12\n", "layout=", {"layout": "lines"}, "1 10/1 11/2 10/2 12"),
    ("1,7,8\n2,7\n3,8,9\n4,9\n", "basket=1", {"basket": 1}, "7 8/7/8 9/9"),
    ("1,0\n1,1\n0,1\n", "onehot", {"layout": "onehot"}, "1/1 2/2"),
    ("0,1,2\n5,6,\n6,7,\n", "header=", {"header": True}, "5 6/6 7"),
    (
        "Einkauf\n" + MANY,
        "header=",
        {"header": True, "layout": "lines"},
        "/".join(["a b/b c/c"] * 10),
    ),
    ("odd\n" + MANY, "header=", {"header": False}, "odd" + "/a b/b c/c" * 10),
    ("P,Q\na,b\nb,\na,c\nc,b\n", "header=", {"header": True, "layout": "lines"}, "a b/b/a c/b c"),
    ("Al,a,b\nBo,b\nCy,a,c\nDi,b,c\n", "basket=1", {"basket": 1}, "a b/b/a c/b c"),
    ("a;b\na,b,c\nb;c;a\nc,a\n", "separator=", {"separator": ";"}, "a b/a,b,c/a b c/c,a"),
    ("a:b\nb:c\na\n", "separator=", {"separator": ":"}, "a b/b c/a"),
    ('order,item\n1,"a,b"\n1,"c,d"\n', "layout=", {"layout": "long"}, "a,b c,d"),
    ("id,items\n1,a+b\n2,b+c\n", "no basket has two items", {"item_separator": "+"}, "a b/b c"),
    ('id,items\n1,"a, 2 x b"\n2,"b, a"\n', "quantities=", {"quantities": True}, "a b/a b"),
    ("1 -1 2 -1 -2\n", "sequences", {"layout": "lines"}, "1 2 -1 -2"),
    (
        SURVEY,
        "header=",
        {"layout": "attributes", "header": True},
        "/".join(["colour=red shape=round/colour=blue shape=flat"] * 4),
    ),
]


@pytest.mark.parametrize(("text", "question", "answer", "expected"), QUESTIONS)
def test_a_question_names_the_argument_that_settles_it(read, text, question, answer, expected):
    with pytest.raises(BasketlabError, match=f"^shop.csv: .*{question}"):
        read(text)
    assert read(text, **answer) == baskets(expected)


LATE = SAMPLE_ROWS + 2


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        (b"\xef\xbb\xbf\r\n", {}, "empty"),
        ("order,item\n", {}, "no baskets"),
        ("order,item\n1,\n1,\n", {}, "no items"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(20)) * 9, {}, "not a table"),
        ("<!DOCTYPE html><p>a, b", {}, "not a table"),
        (gzip.compress(MANY.encode())[:-9], {}, "cut short"),
        (b"\xd0\xcf\x11\xe0 and no more", {}, "workbook"),
        (b"PAR1 and no more", {}, "Parquet"),
        ('{"a": 1}', {}, "JSON"),
        ("@relation r\n@attribute a {t}\n@data\nt,t\n", {}, "does not fit"),
        ('a,b\n"c,d\na,c\n', {}, "Line 2 has a quotation mark"),
        ("order,item\n1,a\n1,b\n,c\n", {}, "Row 4 has nothing in column 'order'"),
        ("order,item\n1,a\n1,b\n#REF!,c\n", {}, "Row 4 has '#REF!'"),
        ("order,item\n1,a\n1,milk, whole\n", {}, r"Row 3 has more cells.*'whole'"),
        ("order,item\n1,a\n1,b\nPrinted by the till\n", {}, "Row 4 stops short"),
        ("a,b\n" + "1,0\n1,1\n" * (SAMPLE_ROWS // 2) + "1,maybe\n", {}, f"Row {LATE:,}.*'maybe'"),
        ("id,items\n1,\"[{'id': 1}]\"\n2,\"[{'id': 2}]\"\n", {}, "Row 2.*not a plain list"),
        (VISITS, {"basket": "membre"}, "no column 'membre'.*Did you mean 'member'"),
        (VISITS, {"basket": "item", "item": "item"}, "both"),
        (VISITS, {"layout": "tall"}, "Choose from long"),
        (VISITS, {"separator": "::"}, "one character"),
        (VISITS, {"separator": 9}, "one character"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_its_cause(read, content, options, message):
    with pytest.raises(BasketlabError, match=message):
        read(content, **options)


def test_what_is_not_a_file(tmp_path):
    for source, message in [(tmp_path / "no", "no such file"), (tmp_path, "opened"), ([], "list")]:
        with pytest.raises(BasketlabError, match=message):
            read_baskets(source)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_after_unpacking(read, monkeypatch, pack):
    monkeypatch.setattr(sources, "MOST_BYTES", 1000)
    with pytest.raises(BasketlabError, match="Read it in parts"):
        read(pack(b"a,b\n" * 1000))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("order,item\n1,007\n1,7\n1,NA\n2,NA\n2,NA\n2,1e3\n", "007 7 NA/NA 1e3"),
        ("007,NA,None\nNA,007\n7,NA,NA\n", "007 NA None/NA 007/7 NA"),
        ("0 1 2\n0 1\n2\n", "0 1 2/0 1/2"),
        ("item1,item2\nitem2,item3\nitem1\n", "item1 item2/item2 item3/item1"),
        ("date,fig\nfig,ticket\nticket,date\n", "date fig/fig ticket/ticket date"),
        ("a,b,c\n", "a b c"),
        ("1 2 3\n1 2 4\n1 3 4\n2 3 4\n", "1 2 3/1 2 4/1 3 4/2 3 4"),
        ("x,y\nx\ny,x\nx,z\n", "x y/x/x y/x z"),
        ("f,a,c\na,b,c\nf,b\nf,c,n\nf,a\n", "f a c/a b c/f b/f c n/f a"),
        ("Date,Ticket\n1,0\n1,1\n0,0\n", "Date/Date Ticket/"),
        ("order,item\n1,a\n2,b\n1.0,c\n", "a c/b"),
        ("e\u0301,b\n\u00e9\u00a0,b\u200b\n", "é b/é b"),
        ("order_id,product_id,reordered\n1,40,0\n1,41,1\n2,40,1\n", "40 41/40"),
        ("order,item\n1,Total\n1,a\n2,a\n2,Total\n", "Total a/a Total"),
        ("sum,of\nof,parts\nsum,parts\nsum\n", "sum of/of parts/sum parts/sum"),
        ("Sales\n\norder,item,Total\n1,a,2\n1,b,3\n2,a,2\nTotal,,7\n", "a b/a"),
        ("hat[L],cap[M]\ncap[M],tie[S]\nhat[L]\n", "hat[L] cap[M]/cap[M] tie[S]/hat[L]"),
        ('id,items\n1,"{a,""b,c""}"\n2,"{""b,c"",d}"\n3,"{a, ""d""}"\n', "a b,c/b,c d/a d"),
        ('{"T1": {"7": 1, "8": 0}, "T2": {"7": 1, "8": 1}}', "7/7 8"),
    ],
)
def test_items_that_look_like_something_else(read, text, expected):
    assert read(text) == baskets(expected)


def test_order_lines_sorted_by_item_are_not_taken_for_lists(read):
    lines = [f'{n},"{item}"\n' for item in ["milk, whole", "tea"] for n in range(SAMPLE_ROWS)]
    with pytest.raises(BasketlabError, match=f"Row {LATE:,} repeats order '0'.*layout="):
        read("order,item\n" + "".join(lines))
    assert read("order,item\n" + "".join(lines), layout="long")[0] == {"milk, whole", "tea"}


def test_names_made_of_a_few_words_are_not_taken_for_lists(read):
    names = [f"{colour} {thing}" for colour in ["red", "blue", "pink"] for thing in ["mug", "cup"]]
    with pytest.raises(BasketlabError, match="basket="):
        read("member,date,item\n" + "".join(f"7,2024-01-01,{name}\n" for name in names))


@pytest.mark.parametrize("item", ["b", '"b"'])
def test_spaces_after_commas_do_not_matter_with_or_without_quotation_marks(read, item):
    assert read(f"order, item\n1, a\n1, {item}\norder, item\n, \n2, a") == baskets("a b/a")


def test_a_row_past_the_sample_may_be_the_longest(read):
    assert read("a,b\nb\n" * SAMPLE_ROWS + "a,b,c,d\n")[-1] == set("abcd")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Milk,b\nmilk,b\nb\n", "'Milk', 'milk' look alike"),
        ("order,item,qty\n1,a,1\n1,b,-1\n", "0 or less in 1 row,"),
        ('id,items\n1,"1 x a, 2 x b"\n2,-1 x a\n', "still counts as bought: '-1 x a'"),
        ("a,b\n\nb,a\n", "Skipped 1 row with no data"),
        ("T1,a,b\nT2,b\nT3,a\n", "Left out column '1'"),
        ("order,item 1,item 2\n1,a,b\n1,c,\n", "ids repeat"),
        ('a,"b\nc,d",a\na,c\n', "quotation mark astray"),
    ],
)
def test_it_says_what_it_did(read, capsys, text, remark):
    how = read(text).how
    assert remark in how
    assert capsys.readouterr().out == how + "\n"
    read(text, quiet=True)
    assert not capsys.readouterr().out


@pytest.mark.parametrize("copies", [1, SAMPLE_ROWS])
@pytest.mark.parametrize(
    ("name", "how", "options"),
    [
        ("All", "sum", {}),
        ("All", "sum", {"ignore": "All"}),
        ("All", "sum", {"layout": "onehot"}),
        ("All", "max", {}),
        ("Grand Total", "max", {}),
        ("Totaal", "sum", {"ignore": "Totaal"}),
    ],
)
def test_the_margins_of_a_pivot_table_are_left_out(read, copies, name, how, options):
    expected = baskets("a b/a/b c/c") * copies
    rows = [(n, item, 1) for n, basket in enumerate(expected) for item in basket]
    pivot = pd.DataFrame(rows, columns=["receipt", "product", "n"]).pivot_table(
        "n", "receipt", "product", how, fill_value=0, margins=True, margins_name=name
    )
    assert read(pivot.to_csv(), **options) == expected
    assert read_baskets(pivot, **options) == expected


def test_a_shop_may_sell_all(read):
    assert read("id,a,b,All\n1,1,0,0\n2,0,1,1\n3,0,0,1\n") == baskets("a/b All/All")
    assert read("item,order,qty\na,1,1\nb,1,1\nAll,1,2\n") == baskets("a b All")


@pytest.mark.parametrize("form", ["{n} x {item}", "{n}x {item}", "{item} x{n}", "{item} × {n}"])
def test_quantities_come_off_the_items(read, form):
    cells = [[(2, "bun"), (1, "tea")], [(3, "tea")], [(1, "bun"), (2, "bun")]]
    rows = (", ".join(form.format(n=n, item=item) for n, item in cell) for cell in cells)
    found = read("Receipt,Items\n" + "".join(f'{n},"{row}"\n' for n, row in enumerate(rows)))
    assert found == baskets("bun tea/tea/bun")
    assert "2 different items" in found.how
    assert "Took the quantities off" in found.how


def test_a_number_in_a_name_is_not_taken_for_a_quantity(read):
    names = {"6 x eggs", "frame 5 x 7", "frame 5 x 9", "tea"}
    assert read("order,item\n" + "".join(f"1,{name}\n" for name in names)) == [names]
    timber = "order,item\n1,1 x 4\n1,2 x 4\n"
    with pytest.raises(BasketlabError, match="quantities=False"):
        read(timber)
    assert read(timber, quantities=False) == [{"1 x 4", "2 x 4"}]


def test_an_id_on_first_rows_only_gives_way_to_a_full_column(read):
    top = "Name,Lineitem name,Id,Receipt Number\n"
    rows = "".join(f"#{n},a,5{n},\n#{n},b,,\n" for n in range(SAMPLE_ROWS))
    assert read(top + rows) == [{"a", "b"}] * SAMPLE_ROWS
    with pytest.raises(BasketlabError, match="uses Name '#0' again with another 'Id'"):
        read(top + rows + "#0,c,9,\n")
    with pytest.raises(BasketlabError, match=r"Row 3 has nothing.*basket=.*fill it down"):
        read("Name,Item,Id\nAl,a,1\nAl,b,\nAl,a,2\nAl,c,\n")  # one customer, two orders


def test_returns_are_counted_in_the_whole_file(read):
    sales = "order,item,qty\n" + "1,a,1\n1,b,0.5\n" * SAMPLE_ROWS
    assert read(sales).how.endswith("The quantities in 'qty' are not used.")
    returns = "2,a,-1\n2,b,0\n3,a,(2)\n3,b,\n4,a\n"
    assert "not used. They are 0 or less in 3 rows" in read(sales + returns).how
