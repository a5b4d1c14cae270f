"""Reading the text of a PDF."""


def is_on_page(words, page):
    """Spaces are ignored, because older versions of pypdf put them inside words."""
    return "".join(words.split()) in "".join(page.extract_text().split())
