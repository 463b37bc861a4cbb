"""From a CSV file or a workbook to a table of typed columns."""
