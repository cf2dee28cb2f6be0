from email.message import EmailMessage
from textwrap import fill

import pytest

from keyboard_app.corpus.readers import Unreadable, read_documents

OWN = "Hi Sam,\nThe café is booked.\nKind regards\nAlex"
OUTLOOK = "From: Sam Lee\nSent: Monday, 1 June 2020 10:00\nTo: Alex\nSubject: Lunch\n\nTheir words."
ENVELOPE = b"From - Mon Jun  1 10:00:00 2020\n"


def message(body, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "alex@example.org", "A header"
    mail.set_content(body, **options)
    return mail


def mailbox(*messages):
    return b"\n".join(ENVELOPE + bytes(mail) for mail in messages)


@pytest.mark.parametrize(
    "quote",
    [
        OUTLOOK,
        f"-----Original Message-----\n{OUTLOOK}",
        f"{'_' * 32}\n{OUTLOOK}",
        "*From:* Sam\n*Sent:* Monday\n\nTheir words.",
        "Von: Sam\nGesendet: 1. Juni 2020 10:00\nAn: Alex\n\nTheir words.",
        "---------- Forwarded message ---------\nTheir words.",
        "On 1 June 2020, Sam wrote:\n> Their words.\n>> Older words.",
        "On Mon, 1 Jun 2020 at 10:00, Sam Lee <\nsam@example.org> wrote:\n\n> Their words.",
        "On 1 June 2020 at 10:00, Sam wrote:\n\nTheir words, not marked.",
        "Sam Lee wrote:\n> Their words.",
        "Sent from my iPhone\n\n> On 1 June 2020, Sam wrote:\n> Their words.",
    ],
)
def test_quoted_mail_is_left_out(read, quote):
    assert read("a.eml", bytes(message(f"{OWN}\n\n{quote}\n"))) == [OWN]


@pytest.mark.parametrize(
    "quote",
    [
        '<div class="gmail_quote x">On Monday Sam wrote:<blockquote>Theirs</blockquote></div>',
        '<blockquote type="cite">Their words.</blockquote>',
        "<hr><div><b>From:</b> Sam<br><b>Sent:</b> Monday</div><p>Their words.</p>",
        "<p>From: Sam</p><p>Sent: Monday</p><p>Their words.</p>",
    ],
)
def test_quoted_html_mail_is_left_out(read, quote):
    html = "<div>" + OWN.replace("\n", "<br>") + "</div>" + quote
    assert read("a.eml", bytes(message(html, subtype="html"))) == [OWN]


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("On 1 June, Sam wrote:\n> When?\nAt noon.\n\n> Where?\n\nHere.", "plain"),
        ("On 1 June, Sam wrote:<blockquote>When?</blockquote>At noon.<pre>Here.</pre>", "html"),
    ],
)
def test_answers_between_quotes_are_kept(read, body, subtype):
    assert read("a.eml", bytes(message(body, subtype=subtype))) == ["At noon.\nHere."]


@pytest.mark.parametrize(
    "body",
    [
        "On 3 May 1946 Orwell wrote:\nNever use a long word.",
        "From: London\nTo: Paris\nDo come.",
        "On 3 May at 10:00 we meet.\nAs my mother wrote:\nBe early.",
    ],
)
def test_own_words_that_look_like_a_quote_are_kept(read, body):
    assert read("a.eml", bytes(message(body))) == [body]


@pytest.mark.parametrize(
    "heading",
    ["On Fri, 3 May 2024, Kim Lee wrote:", "Le 03/05/2024, Kim a écrit :", "On 5/3/24, Kim wrote:"],
)
def test_a_heading_needs_no_time_of_day(read, heading):
    assert read("a.eml", bytes(message(f"Yes.\n\n{heading}\nCan you come?"))) == ["Yes."]


def test_alternatives_count_once_and_attachments_never(read):
    mail = message(OWN)
    mail.add_alternative(f"<p>{OWN}</p>", subtype="html")
    mail.add_attachment("Attached words.", filename="notes.txt")
    mail.add_attachment(message("Forwarded words."))
    assert read("no extension", bytes(mail)) == [OWN]


@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "cp1252", "iso-8859-15"])
def test_any_transfer_encoding(read, transfer, charset):
    assert read("a.eml", bytes(message(OWN, cte=transfer, charset=charset))) == [OWN]


@pytest.mark.parametrize("label", ["", "; charset=iso-8859-1", "; charset=utf-8", "; charset=x-no"])
def test_a_wrong_or_missing_charset(read, label):
    source = f"Content-Type: text/plain{label}\n\nIt’s a café."
    assert read("a.eml", source.encode("cp1252")) == ["It’s a café."]


def test_flowed_text(read):
    source = "Content-Type: text/plain; format=flowed\n\nShort \nlines \njoin.\nAlex"
    assert read("a.eml", source) == ["Short lines join.\nAlex"]


@pytest.mark.parametrize("name", ["2020.mbox", "Sent"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_mailbox_gives_a_document_a_message(read, name, line_end):
    deleted, encrypted = message("Deleted."), message("")
    deleted["X-Mozilla-Status"] = "0009"
    encrypted.set_type("multipart/encrypted")
    box = mailbox(message(OWN), deleted, encrypted, message("Yes.\n\n>From now on, yes."))
    assert read(name, box.replace(b"\n", line_end)) == [OWN, "Yes.\nFrom now on, yes."]


def test_a_disclaimer_is_the_same_paragraph_in_every_message(read):
    disclaimer = " ".join(["This message is confidential and meant for you alone."] * 6)
    mails = [message(f"{OWN}\n\n{fill(disclaimer, width)}\n\n{OUTLOOK}") for width in (64, 72, 76)]
    assert read("Sent", mailbox(*mails)) == [f"{OWN}\n{disclaimer}"] * 3


def test_prose_that_starts_with_from_is_not_a_mailbox(read):
    assert read("story", "From here on\nit is uphill.") == ["From here on\nit is uphill."]


def test_an_encrypted_message_is_named(read):
    with pytest.raises(Unreadable, match="encrypted"):
        read("a.eml", "Content-Type: application/pkcs7-mime\n\nabcd")


@pytest.mark.parametrize(
    ("header", "left_out", "kept"),
    [
        ("X-Status", "AD", "AF"),
        ("X-Gmail-Labels", "Archived,Spam,Unread", "Sent,Spam recipes"),
        ("X-Gmail-Labels", "Sent,Trash", "Sent"),
        ("X-Gmail-Labels", "Отправленные,Корзина", "Отправленные"),
        ("X-Mozilla-Status2", "00200000", "00800000"),
        ("X-Mozilla-Keys", "junk", "nonjunk"),
        ("X-Keywords", "$Junk", "$NotJunk"),
        ("X-Evolution", "00000003-0012", "00000002-0010"),
        ("X-Spam-Flag", "YES", "NO"),
        ("Auto-Submitted", "auto-replied", "no"),
        ("Delivered-To", "sam@example.org", "Alex@example.org"),
    ],
)
def test_a_mailbox_gives_only_what_its_owner_wrote_and_kept(tmp_path, header, left_out, kept):
    theirs, ours, notes = message("Walrus."), message("Mine."), []
    theirs[header], ours[header] = left_out, kept
    (path := tmp_path / "All mail").write_bytes(mailbox(theirs, ours))
    assert list(read_documents(path, notes.append)) == ["Mine."]
    assert notes[-1].startswith("Left out 1 message")
    path.write_bytes(mailbox(theirs))
    with pytest.raises(Unreadable, match="no mail that you sent"):
        list(read_documents(path))


@pytest.mark.parametrize(
    "line", ["From now on", "From Mon 3 May 9:00", "From me\nNote: rest\nAlso: eat", "From "]
)
def test_a_body_line_does_not_split_a_message(read, line):
    deleted = message(f"Walrus.\n\n{line}\n\nSeal.")
    deleted["X-Status"] = "D"
    box = mailbox(message(f"Yes.\n\n{line}\n\nNo."), deleted)
    assert read("a.mbox", box) == [f"Yes.\n{line.strip()}\nNo."]


@pytest.mark.parametrize(
    "envelope",
    [b"From \n", b"From sam\n", b"From 17@xxx Fri May 03 10:12:00 +0000 2024\n"],
)
def test_any_envelope_line(read, envelope):
    box = mailbox(message("One."), message("Two.")).replace(ENVELOPE, envelope)
    assert read("Sent", box) == ["One.", "Two."]


def test_answers_inside_gmails_quote_are_kept(read):
    quote = '<blockquote class="gmail_quote">When?</blockquote>'
    html = f'<div class="gmail_quote"><div>On 1 June 2020 Sam wrote:</div>{quote}At noon.</div>'
    assert read("a.eml", bytes(message(html, subtype="html"))) == ["At noon."]
