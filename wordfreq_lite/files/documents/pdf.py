"""PDF, through pypdf, which has its own limits on what it decompresses."""

import io
import logging
import unicodedata

from wordfreq_lite.extras import require
from wordfreq_lite.files.documents import formats

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}

# Without a handler, pypdf prints each flaw that it has mended.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_text(data: bytes) -> str:
    """The lines of every page. Raises ValueError if the file is damaged, locked or a scan."""
    pypdf = require("pypdf", "pdf")
    pages, size = [], 0
    try:
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            pages.append(page.extract_text().rstrip())
            if (size := size + len(pages[-1])) > formats.LARGEST_MARKUP:
                break
    except pypdf.errors.FileNotDecryptedError:
        raise ValueError("the PDF is locked with a password") from None
    except pypdf.errors.DependencyError as error:
        raise ValueError(f"the PDF needs another package ({error})") from None
    except Exception as error:
        # pypdf documents that a damaged file may raise anything.
        raise ValueError(f"the PDF is cut off or damaged ({error})") from None
    if size > formats.LARGEST_MARKUP:
        raise formats.too_large(formats.LARGEST_MARKUP)
    if not size:
        raise ValueError("the PDF holds no text; a scan needs text recognition (OCR) first")
    # A font's table may give half of a surrogate pair.
    return "\n".join(pages).translate(_LIGATURES).encode(errors="ignore").decode()
