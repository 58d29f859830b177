"""Give each formula of a workbook its value: the stored one, else a computed one, else a report."""

import re
import zipfile
from pathlib import Path
from typing import Any

import ironcalc
import openpyxl
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

Place = tuple[str, int, int]

_NOT_UNDERSTOOD = ("#NAME?", "#ERROR!", "#N/IMPL!", "#CIRC!")
_CATCHES_ERRORS = re.compile(r"\b(?:IFERROR|ISERR|ISERROR|ISNUMBER|AGGREGATE)\(", re.I)
_FUNCTION = re.compile(r"(?<![\w.])([A-Za-z_][\w.]*+)\(")


def formula_values(path: Path, sheets: dict[str, dict[Any, Any]]) -> dict[Place, object]:
    cells = {
        (name, row, column): cell
        for name, own in sheets.items()
        for (row, column), cell in own.items()
        if cell.data_type == "f"
    }
    if not cells:
        return {}
    saved = openpyxl.load_workbook(path, data_only=True, keep_links=False)
    stored = {place: saved[place[0]].cell(*place[1:]) for place in cells}
    # XlsxWriter stores 0 for every formula, and asks the program that opens it to compute them.
    asks = _asks_to_be_computed(path)
    values: dict[Place, object] = {place: cell.value for place, cell in stored.items()}
    lacking = [place for place, cell in stored.items() if _has_no_value(cell, asks)]
    formulas = {place: str(getattr(c.value, "text", c.value)) for place, c in cells.items()}
    computed = _compute(path, formulas) if lacking else {}
    for place in lacking:
        value = computed.get(place)
        if value is None or value in _NOT_UNDERSTOOD:
            value = f"[not computed: {formulas[place]}]"
        elif isinstance(value, float) and is_date_format(cells[place].number_format):
            value = from_excel(value, saved.epoch)
        values[place] = value
    return values


def _has_no_value(cell: Any, distrust_zero: bool) -> bool:
    if cell.value is None:
        return bool(cell.data_type != "str")  # which is a formula that gave ""
    return distrust_zero and (cell.value == 0 or str(cell.value) == "00:00:00")


def _asks_to_be_computed(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        return any(re.search(rb"fullCalcOnLoad=.(?:1|true)", part) for part in parts)


def _compute(path: Path, formulas: dict[Place, str]) -> dict[Place, object]:
    try:
        model = ironcalc.load_from_xlsx(str(_bare_copy(path)), "en", "UTC")
        numbers = {sheet["name"]: n for n, sheet in enumerate(model.get_worksheets_properties())}
        model.evaluate()

        def values() -> dict[Place, object]:
            return {p: model.get_cell_value(numbers[p[0]], p[1], p[2]) for p in formulas}

        found = values()
        if any(value in _NOT_UNDERSTOOD for value in found.values()) or _is_foreign(formulas):
            # IFERROR(x, 0) would turn what the library does not know into a zero.
            for (sheet, row, column), formula in formulas.items():
                if _CATCHES_ERRORS.search(formula):
                    model.set_user_input(numbers[sheet], row, column, "=#NAME?")
            model.evaluate()
            found = values()
    except BaseException:  # A panic in the library's Rust is no Exception.
        return {}
    return found


def _bare_copy(path: Path) -> Path:
    """The library refuses a workbook with notes as openpyxl writes them. It needs only cells."""
    book = openpyxl.load_workbook(path, keep_links=False)
    for sheet in book.worksheets:
        sheet.legacy_drawing = None
        sheet.conditional_formatting = type(sheet.conditional_formatting)()
        for cell in sheet._cells.values():
            if cell.comment:
                cell.comment = None
    book.save(copy := path.with_name("bare.xlsx"))
    return copy


def _is_foreign(formulas: dict[Place, str]) -> bool:
    """Tell whether a formula refers to another file, or calls what the library does not have."""
    code = re.sub(r"\"[^\"]*\"", "", "\n".join(formulas.values()))
    probe = ironcalc.create("probe", "en", "UTC")
    names = {name.rpartition("_xlfn.")[2] for name in _FUNCTION.findall(code)}
    for row, name in enumerate(names, 1):
        probe.set_user_input(0, row, 1, f"={name}()")
    probe.evaluate()
    unknown = (probe.get_cell_value(0, row + 1, 1) == "#NAME?" for row in range(len(names)))
    return any(unknown) or bool(re.search(r"\[[^\]\n]{1,200}\][^!\n]{0,40}!", code))
