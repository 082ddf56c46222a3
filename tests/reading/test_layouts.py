"""The same five baskets, written down in many ways."""

import bz2
import gzip
import json
import lzma
import zipfile
from functools import partial

import openpyxl
import pandas as pd
import pytest

from basketlab import read_baskets

ROWS = [["tea", "jam"], ["tea"], ["bun", "jam", "tea"], ["bun", "fig"], ["fig", "jam"]]
BASKETS = list(map(frozenset, ROWS))
ITEMS = ["bun", "fig", "jam", "tea"]
ORDERS = pd.DataFrame({"order": range(1, 6), "item": ROWS}).explode("item", ignore_index=True)
FLAGS = pd.DataFrame([{item: item in row for item in ITEMS} for row in ROWS])


def lines(pattern="{items}", joiner=",", top=""):
    rows = (pattern.format(n=n, items=joiner.join(row), row=row) for n, row in enumerate(ROWS, 1))
    return top + "\n".join(rows) + "\n"


def order_lines(top, pattern="{n},{item}"):
    rows = (pattern.format(n=n, item=item) for n, row in enumerate(ROWS, 1) for item in row)
    return top + "\n".join(rows) + "\n"


def padded(top="", filler="", lead=""):
    rows = (lead.format(n=n, size=len(row)) + ",".join([*row, filler, filler, filler][:4])
            for n, row in enumerate(ROWS, 1))  # fmt: skip
    return top + "\n".join(rows) + "\n"


def onehot(yes, no, corner=None, lead="{n},"):
    top = ",".join(ITEMS if corner is None else [corner, *ITEMS])
    rows = (
        ("" if corner is None else lead.format(n=n))
        + ",".join(yes if item in row else no for item in ITEMS)
        for n, row in enumerate(ROWS, 1)
    )
    return "\n".join([top, *rows]) + "\n"


ARFF = (
    "% shop\n@RELATION shop\n" + "".join(f"@attribute '{i}' {{f, t}}\n" for i in ITEMS) + "@data\n"
)
TEXTS = {
    "commas": lines(),
    "commas and spaces": lines(joiner=", "),
    "spaces": lines(joiner="  "),
    "tabs": lines(joiner="\t"),
    "semicolons": lines(joiner=";"),
    "bars": lines(joiner="|"),
    "old Mac line ends": lines().replace("\n", "\r"),
    "code fence": "```csv\n" + lines() + "```\n",
    "Excel's sep line": lines(joiner=":", top="sep=:\n"),
    "title": lines(top="Our baskets\n\n"),
    "comment": lines(top="# made up\n"),
    "one named column": lines(top="Items\n"),
    "quoted whole": lines('"{items}"'),
    "quoted whole, named": lines('"{items}"', top="products\n"),
    "id first": lines("T{n},{items}"),
    "number first": lines("{n},{items}"),
    "date first": lines("1/{n}/2024,{items}"),
    "id first, spaces": lines("T{n}00 {items}", " "),
    "id and colon": lines("T{n}: {items}", ", "),
    "id and colon, spaces": lines("{n}: {items}", " "),
    "id, space, commas": lines("T{n} {items}", top="TID Items\n"),
    "id, tab, commas": lines("T{n}\t{items}", ", "),
    "id, tab, spaces": lines("T{n}\t{items}", " "),
    "header, all spaces": lines("T{n} {items}", " ", "TID Items\n"),
    "unquoted list": lines("{n},{items}", top="TID,Items\n"),
    "semicolon list": lines("{n},{items}", ";", "id,items\n"),
    "bar list": lines("{n},{items}", "|", "order_id,products\n"),
    "space list": lines("{n},{items}", " ", "TID,Items\n"),
    "list in an oddly named column": lines('{n},"{items}"', top="ID,Transaction\n"),
    "list in another language": lines('{n},"{items}"', top="Zakaz,Tovary\n"),
    "list beside a title with a comma": lines(
        '{n},"Film{n}, {n}a",{items}', "|", "id,title,genres\n"
    ),
    "order lines in another language": order_lines("Nomor,Barang\n"),
    "braces": lines("{{{items}}}", ", "),
    "id and braces": lines("T{n} {{{items}}}", ", ", "TID Items\n"),
    "Python lists": lines("{row}"),
    "Python lists in a cell": lines('{n},"{row}"', top="id,things\n"),
    "NumPy's lists in a cell": lines("{n},\"['{items}']\"", "' '", "id,things\n"),
    "frozensets in a cell": lines("{n},\"frozenset({{'{items}'}})\"", "', '", "id,things\n"),
    "JSON": json.dumps(ROWS, indent=1),
    "JSON lines": "\n".join(map(json.dumps, ROWS)),
    "JSON object": json.dumps({f"T{n}": row for n, row in enumerate(ROWS)}),
    "JSON records": json.dumps({"orders": [{"id": n, "items": r} for n, r in enumerate(ROWS)]}),
    "JSON columns": json.dumps(ORDERS.to_dict("list")),
    "JSON columns, by pandas": ORDERS.to_json(),
    "JSON one-hot, by pandas": FLAGS.to_json(),
    "JSON rows, by pandas": ORDERS.to_json(orient="values"),
    "JSON records by their index": ORDERS.to_json(orient="index"),
    "padded": padded(),
    "padded with NaN": padded(filler="NaN"),
    "padded by pandas": padded("0,1,2,3\n"),
    "padded by pandas, with its index": padded(",0,1,2,3\n", lead="{n},"),
    "padded by pandas, under a title": padded("Sales,,,\n,,,\n0,1,2,3\n"),
    "braces, then R's row numbers": lines('"{{{items}}}",{n}', top='"items",""\n'),
    "0 and 1, with a row of dashes": onehot("1", "0").replace("\n", "\n-,-,-,-\n", 1),
    "padded by R": padded("V1,V2,V3,V4\n", "NA"),
    "padded, with sizes": padded("Item(s),Item 1,Item 2,Item 3,Item 4\n", lead="{size},"),
    "padded, sizes and no header": padded(lead="{size},"),
    "padded under one name": padded("TID,Items,,,\n", lead="{n},"),
    "order lines": order_lines("order_id,product\n"),
    "order lines, item first": order_lines("ITEM,INVOICE NO\n", "{item},{n}"),
    "order lines, no header": order_lines(""),
    "order lines by user": order_lines("user,item\n", "u{n},{item}"),
    "order lines, code and name": order_lines(
        "InvoiceNo,StockCode,Description,Quantity\n", "{n},8{n},{item},1"
    ),
    "order lines, German": order_lines("Bon;Artikel;Preis\n", "{n};{item};1,99"),
    "order lines under a title": order_lines("Sales, by order\nDate:,2024-01-01\n\nOrder,Item\n"),
    "order lines with units": order_lines("Order,Item\n(no.),(name)\n"),
    "order lines with a total": order_lines("Order,Item,Qty\n", "{n},{item},1") + "Total,,10\n",
    "order lines, header twice": order_lines("Order,Item\n").replace("4,b", "Order,Item\n4,b"),
    "order lines, empty rows": order_lines("Order,Item\n").replace("\n3", "\n,\n \n3") + ",\n",
    "Markdown table": order_lines("| Order | Item |\n|---|---|\n", "| {n} | {item} |"),
    "0 and 1": onehot("1", "0"),
    "1.0 and nothing": onehot("1.0", "", "TID"),
    "True and False": onehot("True", "False", ""),
    "yes and no": onehot("Yes", "no", "Customer", "c{n},"),
    "crosses": onehot("x", ""),
    "t and ?": onehot("t", "?"),
    "counts": onehot("3", "0", "InvoiceNo"),
    "each item under its own name": "bun,fig,jam,tea\n"
    + "\n".join(",".join(item * (item in row) for item in ITEMS) for row in ROWS),
    "ARFF": ARFF + onehot("t", "?").partition("\n")[2],
    "sparse ARFF": ARFF + "{2 t, 3 t}\n{3 t}\n{0 t,2 t,3 t}\n{0 t, 1 t}\n{1 t, 2 t}\n",
    "SPMF": "@ITEM=1=bun\n@ITEM=2=fig\n@ITEM=3=jam\n@ITEM=4=tea\n3 4\n4\n# x\n1 3 4\n1 2\n2 3",
}


@pytest.mark.parametrize("name", TEXTS)
def test_text_layouts_are_read_with_no_help(name, tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_bytes(TEXTS[name].encode())
    assert read_baskets(path) == BASKETS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "f").write_bytes("thé,crème\r\nthé\r\n".encode(encoding))
    assert read_baskets(tmp_path / "f") == [{"thé", "crème"}, {"thé"}]


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, partial(bz2.compress, compresslevel=1), lzma.compress]
)
def test_packed_files_whatever_their_name(pack, tmp_path):
    (tmp_path / "f.csv").write_bytes(pack(lines().encode()))
    assert read_baskets(tmp_path / "f.csv") == BASKETS


def test_zip_made_on_a_mac(tmp_path):
    with zipfile.ZipFile(tmp_path / "f.zip", "w") as archive:
        archive.writestr("data/f.csv", lines())
        archive.writestr("__MACOSX/data/._f.csv", "\0")
    assert read_baskets(tmp_path / "f.zip") == BASKETS


def test_workbook_with_notes_and_an_offset_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Sales")
    for row in [[], [None, "Order", "Item"], [None, 1, 12], [None, 1, "007"], [None, 2, 12.0]]:
        sheet.append(row)
    book.save(tmp_path / "f.xlsx")
    assert read_baskets(tmp_path / "f.xlsx") == [{"12", "007"}, {"12"}]

    book.copy_worksheet(sheet).title = "Returns"
    book.save(tmp_path / "f.xlsx")
    with pytest.raises(ValueError, match=r"sheet=.*'Sales', 'Returns'"):
        read_baskets(tmp_path / "f.xlsx")
    assert len(read_baskets(tmp_path / "f.xlsx", sheet="sales")) == 2


FRAMES = {
    "lists": pd.DataFrame({"items": ROWS}),
    "order lines": pd.DataFrame({"items": ROWS}).explode("items").rename_axis("order_id"),
    "padded": pd.DataFrame([[*row, None, None][:3] for row in ROWS]),
    "one-hot": FLAGS,
}


@pytest.mark.parametrize("name", FRAMES)
def test_data_frames_and_parquet(name, tmp_path):
    assert read_baskets(FRAMES[name]) == BASKETS
    FRAMES[name].rename(columns=str).to_parquet(tmp_path / "f")
    assert read_baskets(tmp_path / "f") == BASKETS
