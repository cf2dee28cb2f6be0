"""The encodings that a user can choose from, and what they are called."""

MIXED = "mixed"  # no codec: UTF-8 in which some bytes are Windows-1252

SCRIPTS = {
    "Unicode": ("utf-8", MIXED, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
    "Western": ("cp1252", "iso8859-15", "mac-roman", "cp850", "cp437"),
    "Central European": ("cp1250", "iso8859-2", "iso8859-16", "mac-latin2", "cp852"),
    "Arabic": ("cp1256", "iso8859-6", "cp720"),
    "Baltic": ("cp1257", "iso8859-13", "iso8859-4", "cp775"),
    "Chinese": ("gb18030", "big5hkscs"),
    "Cyrillic": ("cp1251", "koi8-r", "koi8-u", "iso8859-5", "mac-cyrillic", "cp866", "cp855"),
    "Greek": ("cp1253", "iso8859-7", "mac-greek", "cp737"),
    "Hebrew": ("cp1255", "iso8859-8", "cp862"),
    "Japanese": ("cp932", "euc_jis_2004", "iso2022_jp_2"),
    "Korean": ("cp949",),
    "Thai": ("cp874",),
    "Turkish": ("cp1254", "iso8859-3", "mac-turkish", "cp857"),
    "Vietnamese": ("cp1258",),
}
_NAMES = {
    MIXED: "UTF-8 mixed with Windows-1252",
    "big5hkscs": "Big5",
    "cp874": "Windows-874",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP",
    "mac-latin2": "Mac Latin 2",
}


def encoding_name(codec: str) -> str:
    if codec.startswith("mac-"):
        usual = codec.replace("-", " ").title()
    else:
        usual = codec.upper().replace("CP125", "Windows-125").replace("ISO", "ISO-")
    return _NAMES.get(codec, usual.replace("_", "-"))
