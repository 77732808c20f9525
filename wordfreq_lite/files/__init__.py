"""The one way in and out: opening, decoding, documents and atomic writes."""
