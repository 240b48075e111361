"""Writes the workbooks in this folder. Needs XlsxWriter and openpyxl."""
from datetime import date, datetime, time
from pathlib import Path

import openpyxl
import xlsxwriter

here = Path(__file__).parent

for epoch in (1900, 1904):
    with xlsxwriter.Workbook(here / f"customers-{epoch}.xlsx", {"date_1904": epoch == 1904}) as book:
        style = lambda code: book.add_format({"num_format": code})
        book.add_worksheet("Read me").write("A1", "Fill in the next sheet.")
        sheet = book.add_worksheet("Customers")
        sheet.merge_range("B1:E1", "New customers")
        sheet.write_row("B3", ["Name *", "ZIP", "Amount (EUR)", "Joined", "Share", "Team", "At", "Phone"])
        sheet.write_rich_string("B4", "Ada ", book.add_format({"bold": True}), "Lovelace")
        sheet.write("B5", "Zoë\r\nNg")
        sheet.write_column("C4", [1234, 90210], style("00000"))
        sheet.write("D4", 1.234, style("#,##0.00 [$€-407]"))
        sheet.write_formula("D5", "=0.1+0.2", None, 0.1 + 0.2)
        sheet.write_column("E4", [date(2031, 4, 3), datetime(1999, 12, 31, 9, 30)], style(14))
        sheet.write_column("F4", [0.07, 0.125], style("0%"))
        sheet.merge_range("G4:G5", "North")
        sheet.write_column("H4", [time(9, 30), time(17, 0, 5)], style("h:mm AM/PM"))
        sheet.write_column("I4", [2025550143, 5550143], style("[<=9999999]###-####;(###) ###-####"))
        sheet.set_row(4, options={"hidden": True})
        sheet.write("B6", "Total")
        sheet.write_formula("D6", "=SUM(D4:D5)", None, 1.534)

book = openpyxl.Workbook()
for row in (["card", "sum", "ratio"], [1234567890123456789, "=1+1", "#DIV/0!"]):
    book.active.append(row)
book.save(here / "spoiled.xlsx")
