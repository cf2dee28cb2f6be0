import pytest

from keyboard_app.corpus.readers import Unreadable

FIRST = [
    "Our findings",
    "The committee met twice in the spring and agreed that the new recom-",
    "mendations should be sent to every member before the well-known and well-",
    "known summer recess, so that each of them has the time to read it all and",
]
SECOND = ["to reply in writing.", "Kind regards", "Alex"]


def pdf(*pages, trailer=""):
    """The least that makes a PDF: readers rebuild the missing table of offsets."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        text = "BT /F 10 Tf 12 TL 50 750 Td " + "".join(f"({line})' " for line in lines) + "ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_a_paragraph_runs_across_pages_without_their_headers(read):
    report = pdf(["Acme report", *FIRST, "Page 1 of 2"], ["Acme report", *SECOND, "Page 2 of 2"])
    assert read("a.pdf", report)[0].splitlines() == [
        "Our findings",
        "The committee met twice in the spring and agreed that the new recommendations should be "
        "sent to every member before the well-known and well-known summer recess, so that each of "
        "them has the time to read it all and to reply in writing.",
        "Kind regards",
        "Alex",
    ]


def test_a_single_page_loses_only_its_number(read):
    assert read("a.pdf", pdf(["Dear Sam,", "Thank you.", "- 1 -"])) == ["Dear Sam,\nThank you."]


def test_pages_without_text_are_called_a_scan(read):
    with pytest.raises(Unreadable, match="scan"):
        read("a.pdf", pdf([], []))


def test_a_password_is_named(read):
    key = "ab" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<ab><ab>]"
    with pytest.raises(Unreadable, match="password-protected"):
        read("a.pdf", pdf(FIRST, trailer=lock))
