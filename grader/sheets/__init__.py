"""The spreadsheets in which people type marks or answers."""
