"""QR codes as images that a page can show without another request."""

import segno


def qr_image(text: str) -> str:
    """An SVG `data:` URL, dark on white whatever the page's theme."""
    # Choosing the best of the eight masks would take most of the time, and any one scans.
    code = segno.make_qr(text, error="m", mask=2)
    return str(code.svg_data_uri(scale=4, light="white"))
