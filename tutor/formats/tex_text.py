"""Text as pdfLaTeX needs it, in ASCII, and back again."""

import re
import unicodedata
from functools import cache


def _table(entries: str, form: str) -> dict[str, str]:
    return {entry[0]: form.replace("*", entry[1:]) for entry in entries.split()}


_GREEK = {
    letter: rf"$\{name.title() if letter.isupper() else name}$"
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
_SPELLED = {
    **{mark: f"\\{mark}" for mark in "#$%&_"},
    **{mark: f"{{{mark}}}" for mark in "[],=:;!?`'-"},  # or forest, babel or a ligature takes them
    '"': r"\texttt{\char34}",
    "\u00a0": "~",
    **_GREEK,
    **_table("ßss øo ØO æae ÆAE œoe ŒOE łl ŁL ıi ȷj ĳij ĲIJ …dots", r"\*{}"),
    **_table(
        r"""\backslash {braceleft }braceright ^asciicircum ~asciitilde |bar <less >greater
        ‘quoteleft ’quoteright “quotedblleft ”quotedblright –endash —emdash ¡exclamdown
        ¿questiondown ¢cent £sterling ¤currency ¥yen €euro ₩won ₫dong ₦naira ₱peso ₤lira ฿baht
        ƒflorin ¦brokenbar §section ¶paragraph ©copyright ®registered ™trademark №numero
        ªordfeminine ºordmasculine ¬lnot °degree ±pm ×times ÷div µmu ·periodcentered
        ¹onesuperior ²twosuperior ³threesuperior ¼onequarter ½onehalf ¾threequarters
        ¨asciidieresis ¯asciimacron ´asciiacute ˇasciicaron ˘asciibreve ‖bardbl †dagger
        ‡daggerdbl •bullet ◦openbullet ◯bigcircle ‰perthousand ℃celsius ⁄fractionsolidus
        ←leftarrow ↑uparrow →rightarrow ↓downarrow ⟨langle ⟩rangle ♪musicalnote ␣visiblespace""",
        r"\text*{}",
    ),
    # The default font lacks these, and a teacher may paste the figure into any document.
    **_table(
        "«guillemotleft »guillemotright ‹guilsinglleft ›guilsinglright ‚quotesinglbase "
        "„quotedblbase ÐDH ðdh ÞTH þth ĐDJ đdj ŊNG ŋng",
        r"{\fontencoding{T1}\selectfont\*}",
    ),
    **_table(
        "∞infty ≤leq ≥geq ≈approx ≠neq ≡equiv √surd ∑sum ∈in ∅emptyset ∧wedge ∨vee ′prime "
        "↔leftrightarrow ⇒Rightarrow ⇐Leftarrow △triangle ▽bigtriangledown ∇nabla ★star "
        "♠spadesuit ♡heartsuit ♢diamondsuit ♣clubsuit",
        r"$\*$",
    ),
    "−": "$-$",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0326",
        "`'^~=u.\"rHvdckb,",
        strict=True,
    )
)
_OTHER_NAMES = {
    "bigtriangleup": "△", "vartriangle": "△", "blacktriangle": "△", "triangledown": "▽",
    "blacktriangledown": "▽", "ldots": "…", "le": "≤", "ge": "≥", "max": "max", "min": "min",
    "textminus": "-", "quad": " ", "newline": "\n",
}  # fmt: skip
_LOOKS = (
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc|normal)?|emph|mbox|ensuremath|boldsymbol|bm|underline"
    r"|bfseries|itshape|bf|it|sc|tiny|scriptsize|footnotesize|small|[Ll]arge|strut"
)


def _letter(character: str) -> str:
    if character in _SPELLED or character.isascii():
        return _SPELLED.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and marks and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            base = f"\\{_ACCENTS[mark].replace(',', 'textcommabelow')}{{{base}}}"
        return rf"{{\fontencoding{{T1}}\selectfont{base}}}" if "\u0328" in marks else f"{{{base}}}"
    if (plain := unicodedata.normalize("NFKC", character)) != character:  # ﬁ, or a wide letter
        return "".join(map(_letter, plain))
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdfLaTeX has no glyph for it


def to_tex(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", text)))


@cache
def _characters() -> dict[str, str]:
    commands = ((re.findall(r"\\([A-Za-z]+)", spelled), each) for each, spelled in _SPELLED.items())
    return {names[-1]: each for names, each in commands if names} | _OTHER_NAMES


def from_tex(text: str) -> str:
    """What a label shows. A command that is not known stays, so that it can pass for no number."""

    def piece(found: re.Match[str]) -> str:
        if name := found["command"]:
            return "" if re.fullmatch(_LOOKS, name) else _characters().get(name, found[0])
        if mark := found["escaped"]:
            return (
                "\n" if mark == "\\" else " " if mark in " ,;:" else "" if mark in "!()" else mark
            )
        return {"~": " ", "{,}": ",", "--": "-"}.get(found[0], "")

    text = re.sub(
        r"\\(?:fontencoding|(?:text)?color|[hv]?phantom)\{[^{}]*\}|\\selectfont", "", text
    )
    text = text.replace(r"\texttt{\char34}", '"').replace("textcommabelow", ",")
    text = re.sub(
        r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}|\\[dt]?frac(\d)(\d)", r"\1\3/\2\4", text
    )
    marks = {command: mark for mark, command in _ACCENTS.items()}
    accent = r"""\\([`'^~=."])(?:\{(\w\W?)\}|(\w))|\\([urHvdckb,])\{(\w\W?)\}"""
    for _ in range(2):  # a letter may have two
        text = re.sub(accent, lambda it: (it[2] or it[3] or it[5]) + marks[it[1] or it[4]], text)
    pieces = r"\\(?P<command>[A-Za-z]+)|\\(?P<escaped>.)|\{,\}|--|[${}~_]"
    return unicodedata.normalize("NFC", re.sub(pieces, piece, text)).strip()
