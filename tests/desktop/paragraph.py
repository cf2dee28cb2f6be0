"""One paragraph, as a user would type it with suggestions, and the text that must come of it."""

TAKE, BACKSPACE = "<take>", "<backspace>"
ABBREVIATIONS = {"cfe": "café 😀", "ty": "thank you"}
KEYS = [
    *("It was wonderf", TAKE, ", and we met at the cfe", TAKE, "on wednesd", TAKE, ". "),
    *("Everyb", TAKE, "'s bill was 3.5 eurx", BACKSPACE, "os, unfortunat", TAKE, "! Ty", TAKE, "."),
]
TEXT = (
    "It was wonderful, and we met at the café 😀 on Wednesday. "
    "Everybody's bill was 3.5 euros, unfortunately! Thank you."
)


def teach(engine):
    for short, text in ABBREVIATIONS.items():
        engine.words.abbreviate(short, text)
