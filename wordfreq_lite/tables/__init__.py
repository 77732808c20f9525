"""The one reader and writer of tables: separator, header, numerals and xlsx."""
