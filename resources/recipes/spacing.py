"""Builds the fonts that space the page's lines. See keyboard_app/ui/editor/type_face.py.

uv run --group recipes python resources/recipes/spacing.py
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from keyboard_app.session.preferences import LINE_SPACINGS

FOLDER = Path(__file__).parents[1] / "keyboard_app_data" / "spacing"
EM = 1000
ASCENT, DESCENT = 1100, 350  # more than those of the usual faces, so that all lines are alike
UNUSED = 0xF8FE  # a font must map some character


def box() -> object:
    """Shown for a character that no font has."""
    pen = TTGlyphPen(None)
    for corners in (
        [(60, 0), (60, 700), (540, 700), (540, 0)],
        [(110, 50), (490, 50), (490, 650), (110, 650)],
    ):
        pen.moveTo(corners[0])
        for corner in corners[1:]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def build(percent: int) -> None:
    gap, family = percent * EM // 100 - ASCENT - DESCENT, f"Keyboard Spacing {percent}"
    glyphs = [".notdef", "unused"]
    font = FontBuilder(EM)
    font.updateHead(created=2_082_844_800, modified=2_082_844_800)  # 1970: the same bytes each time
    font.setupGlyphOrder(glyphs)
    font.setupCharacterMap({UNUSED: "unused"})
    font.setupGlyf({name: box() for name in glyphs})
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 60)))
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT, lineGap=gap)
    names = dict.fromkeys(("familyName", "fullName", "uniqueFontIdentifier"), family)
    font.setupNameTable({**names, "styleName": "Regular", "psName": family.replace(" ", "")})
    font.setupOS2(
        version=4,
        fsType=0,
        fsSelection=0xC0,  # regular; use these metrics
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        sTypoLineGap=gap,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        ulUnicodeRange1=0xFFFFFFFF,  # or Qt would pass over it for text in a script that it lacks
        ulCodePageRange1=0x1FF,
    )
    font.setupPost()
    font.save(FOLDER / f"{percent}.ttf")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for percent in filter(None, LINE_SPACINGS):
        build(percent)
