"""Letter case."""


def match_case(form: str, typed: str, capital: bool = False) -> str:
    """`form` with the capitals already typed, and a capital first letter if one is due."""
    if not capital and typed.isascii() and (not typed or typed.islower()):
        return form
    if len(typed) > 1 and typed.isupper() and not form.startswith(typed):
        return form.upper()
    if typed[1:] != typed[1:].lower() and form.lower().startswith(typed.lower()):
        form = (
            "".join(t if t.isupper() else f for t, f in zip(typed, form, strict=False))
            + form[len(typed) :]
        )
    own_style = form[:1].islower() and not form.islower()  # iPhone keeps its small i
    if typed[:1].isupper() or (capital and not own_style):
        form = form[:1].upper() + form[1:]
    return form.replace("'", "’") if "’" in typed else form
