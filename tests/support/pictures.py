"""Saves Chromium's screenshots small enough to keep in the repository."""

from io import BytesIO

from PIL import Image

from tests.support.server import PROJECT


def photograph(page, **options):
    return Image.open(BytesIO(page.screenshot(animations="disabled", **options)))


def save_png(image, path):
    path.parent.mkdir(exist_ok=True)
    flat = image.convert("RGB")
    # Pillow dithers only when it is given a palette, and without that the felt shows bands.
    palette = flat.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    flat.quantize(palette=palette).save(path, optimize=True)
    print(f"{path.relative_to(PROJECT)}: {path.stat().st_size // 1000} KB")
