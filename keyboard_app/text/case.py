"""Letter case."""


def match_case(form: str, typed: str, capital: bool = False) -> str:
    """`form` with the capitals already typed, and a capital first letter if one is due."""
    if not capital and "’" not in typed and (not typed or typed.islower()):
        return form
    form = form.replace("'", "’") if "’" in typed else form
    rest = typed[1:]
    if rest != rest.lower() and not form[1:].startswith(rest):
        if typed.isupper():
            return form.upper()
        is_late_shift = typed[:2].isupper() and typed[2:].islower()  # THis
        if not is_late_shift and form.lower().startswith(typed.lower()):
            start = "".join(t if t.isupper() else f for t, f in zip(typed, form, strict=False))
            form = start + form[len(typed) :]
    first_part = form.replace("’", "'").partition("'")[0]
    own_style = form[:1].islower() and not first_part.islower()  # iPhone keeps its small i
    is_due = capital or typed[:1].isupper()
    return form[:1].upper() + form[1:] if is_due and not own_style else form
