"""Converting text to the ASCII that pdfLaTeX needs, and converting a LaTeX label back."""

import re
import unicodedata
from functools import cache


def _command_table(entries: str, template: str) -> dict[str, str]:
    """Map characters to LaTeX. An entry such as `≤leq` is a character, then its command's name.

    The name takes the place of the `*` in the template.
    """
    return {entry[0]: template.replace("*", entry[1:]) for entry in entries.split()}


_GREEK = {
    letter: rf"$\{name.title() if letter.isupper() else name}$"
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
_TEX_BY_CHARACTER = {
    # These two come first, so that their commands are read back as the usual characters.
    "╳": r"$\times$",
    "○": r"\textbigcircle{}",
    **{mark: f"\\{mark}" for mark in "#$%&_"},
    # Without braces, forest, babel or a ligature would take these.
    **{mark: f"{{{mark}}}" for mark in "[],=:;!?`'-"},
    '"': r"\texttt{\char34}",
    "\u00a0": "~",
    **_GREEK,
    **_command_table("ßss øo ØO æae ÆAE œoe ŒOE łl ŁL ıi ȷj ĳij ĲIJ …dots", r"\*{}"),
    **_command_table(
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
    **_command_table(
        "«guillemotleft »guillemotright ‹guilsinglleft ›guilsinglright ‚quotesinglbase "
        "„quotedblbase ÐDH ðdh ÞTH þth ĐDJ đdj ŊNG ŋng",
        r"{\fontencoding{T1}\selectfont\*}",
    ),
    **_command_table(
        "∞infty ≤leq ≥geq ≈approx ≠neq ≡equiv √surd ∑sum ∈in ∅emptyset ∧wedge ∨vee ′prime "
        "↔leftrightarrow ⇒Rightarrow ⇐Leftarrow △triangle ▽bigtriangledown ∇nabla ★star "
        "♠spadesuit ♡heartsuit ♢diamondsuit ♣clubsuit ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor",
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
_ACCENTS_BY_COMMAND = {command: accent for accent, command in _ACCENTS.items()}
_OTHER_NAMES = {
    "bigtriangleup": "△", "vartriangle": "△", "blacktriangle": "△", "triangledown": "▽",
    "blacktriangledown": "▽", "ldots": "…", "le": "≤", "ge": "≥", "max": "max", "min": "min",
    "textminus": "-", "quad": " ", "newline": "\n",
}  # fmt: skip
# What a backslash and one of these stand for. Before any other symbol, it only escapes it.
_CONTROL_SYMBOLS = {"\\": "\n", **dict.fromkeys(" ,;:", " "), **dict.fromkeys("!()", "")}
_FONT_COMMANDS = (
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc|normal)?|emph|mbox|ensuremath|boldsymbol|bm|underline"
    r"|bfseries|itshape|bf|it|sc|tiny|scriptsize|footnotesize|small|[Ll]arge|strut"
)


def _character_to_tex(character: str) -> str:
    """Return the LaTeX for one character, or its code point if pdfLaTeX cannot show it."""
    if character in _TEX_BY_CHARACTER or character.isascii():
        return _TEX_BY_CHARACTER.get(character, character)
    base, *accents = list(unicodedata.normalize("NFD", character))
    if base.isascii() and accents and all(accent in _ACCENTS for accent in accents):
        for accent in accents:
            base = f"\\{_ACCENTS[accent].replace(',', 'textcommabelow')}{{{base}}}"
        return (
            rf"{{\fontencoding{{T1}}\selectfont{base}}}" if "\u0328" in accents else f"{{{base}}}"
        )
    if (plain := unicodedata.normalize("NFKC", character)) != character:  # ﬁ, or a wide letter
        return "".join(map(_character_to_tex, plain))
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdfLaTeX has no glyph for it


def to_tex(text: str) -> str:
    """Return the text as LaTeX in ASCII, with every special character escaped."""
    return "".join(map(_character_to_tex, unicodedata.normalize("NFC", text)))


def prose_to_tex(text: str) -> str:
    """Return `to_tex` of running text, with minus signs, and with no braces around punctuation.

    It is easier to edit, but is not safe among the options of forest or TikZ.
    """
    tex = re.sub(r"(?<![A-Za-z0-9])\{-\}(?=[0-9(]|\$\\infty|[a-z]+\()", "$-$", to_tex(text))
    return re.sub(r"\{([,=:;?!'-])\}(?!\{[,`'-]\})", r"\1", tex)


@cache
def _characters_by_command() -> dict[str, str]:
    """Return the character that each known LaTeX command shows, by the command's name."""
    characters = {}
    for character, tex in _TEX_BY_CHARACTER.items():
        if commands := re.findall(r"\\([A-Za-z]+)", tex):
            characters[commands[-1]] = character
    return characters | _OTHER_NAMES


def _token_from_tex(token: re.Match[str]) -> str:
    """Return the text that one LaTeX command or special character shows."""
    if command := token["command"]:
        if re.fullmatch(_FONT_COMMANDS, command):
            return ""
        return _characters_by_command().get(command, token[0])
    if symbol := token["escaped"]:
        return _CONTROL_SYMBOLS.get(symbol, symbol)
    return {"~": " ", "{,}": ",", "--": "-"}.get(token[0], "")


def from_tex(text: str) -> str:
    """Return the text that a LaTeX label shows.

    A command that is not known is kept as it is, so that the label cannot pass for a number.
    """
    text = re.sub(
        r"\\(?:fontencoding|(?:text)?color|[hv]?phantom)\{[^{}]*\}|\\selectfont", "", text
    )
    text = text.replace(r"\texttt{\char34}", '"').replace("textcommabelow", ",")
    text = re.sub(
        r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}|\\[dt]?frac(\d)(\d)", r"\1\3/\2\4", text
    )
    accented = r"""\\([`'^~=."])(?:\{(\w\W?)\}|(\w))|\\([urHvdckb,])\{(\w\W?)\}"""
    for _ in range(2):  # a letter may have two accents
        text = re.sub(accented, _accented_from_tex, text)
    token = r"\\(?P<command>[A-Za-z]+)|\\(?P<escaped>.)|\{,\}|--|[${}~_]"
    return unicodedata.normalize("NFC", re.sub(token, _token_from_tex, text)).strip()


def _accented_from_tex(match: re.Match[str]) -> str:
    """Return the letter and the combining accent that an accent command stands for."""
    letter = match[2] or match[3] or match[5]
    return letter + _ACCENTS_BY_COMMAND[match[1] or match[4]]
