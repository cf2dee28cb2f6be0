"""The headings are model-written, after those of many mail programs."""

from textwrap import fill, indent

import pytest

from keyboard_app.corpus.readers.replies import own_text

OWN = "Hi Kim,\nTuesday suits me.\nSam"
THEIRS = "The walrus needs feeding.\n\nSo does the seal."

ATTRIBUTIONS = [
    "On Fri, May 3, 2024 at 10:12\u202fAM Kim Lee <k@example.org> wrote:",
    "On 3 May 2024, at 10:12, Kim Lee <k@example.org> wrote:",
    "On Friday, May 3, 2024, 10:12:33 AM GMT+1, Kim Lee <k@example.org> wrote:",
    "On 5/3/24 10:12 AM, Kim Lee wrote:",
    "On 2024-05-03 10:12, kim wrote:",
    "On Friday, May 3rd, 2024 at 10:12, k@example.org wrote:",
    "On 3 May at 10:12, Kim wrote:",
    "Kim Lee <k@example.org> writes:",
    "Quoting Kim Lee <k@example.org>:",
    "Kim Lee wrote on 03/05/2024 10:12:",
    "Le ven. 3 mai 2024 à 10:12, Kim Lee <k@example.org> a écrit\u00a0:",
    "Le 03/05/2024 à 10h12, Kim Lee a écrit :",
    "Am 03.05.24 um 10:12 schrieb Kim Lee:",
    "Kim Lee <k@example.org> hat am 03.05.2024 10:12 CEST geschrieben:",
    "El vie, 3 de mayo de 2024 a las 10:12, Kim Lee (<k@example.org>) escribió:",
    "Em sex., 3 de mai. de 2024 às 10:12, Kim Lee <k@example.org> escreveu:",
    "Il giorno ven 3 mag 2024 alle ore 10:12 Kim Lee <k@example.org> ha scritto:",
    "Op 03-05-2024 om 10:12 schreef Kim Lee:",
    "Den fre. 3. maj 2024 kl. 10.12 skrev Kim Lee <k@example.org>:",
    "Kim Lee kirjoitti 3.5.2024 klo 10.12:",
    "W dniu 3.05.2024 o 10:12, Kim Lee pisze:",
    "пт, 3 мая 2024 г. в 10:12, Ким Ли <k@example.org>:",
    "Στις 3/5/24 10:12, ο/η Kim Lee έγραψε:",
    "Kim Lee <k@example.org>, 3 May 2024 Cum, 10:12 tarihinde şunu yazdı:",
    "2024年5月3日(金) 10:12 Kim Lee <k@example.org>:",
    "Kim Lee <k@example.org> 于2024年5月3日周五 10:12写道：",
    "在 2024/5/3 10:12, 李金 写道:",
    "2024년 5월 3일 (금) 오전 10:12, Kim Lee <k@example.org>님이 작성:",
    "\u202bבתאריך יום ו׳, 3 במאי 2024 ב-10:12 מאת \u202aKim\u202c\u200f <k@example.org>:\u202c",
    "في الجمعة، ٣ مايو ٢٠٢٤ في ١٠:١٢ ص Kim <k@example.org> كتب:",
    "2024-05-03 10:12 GMT+02:00 Kim Lee <k@example.org>:",
    "2024/5/3 Kim Lee <k@example.org>",
    "Am Fr., 3. Mai 2024 um 10:12 Uhr schrieb Kim Lee <\nk@example.org>:",
    "On Fri, May 3, 2024 at 10:12 AM Kim Lee <k@example.org>\nwrote:",
    "On Fri, May 3, 2024 at 10:12 AM Kimberley Lee of the Zoo\n<k@example.org> wrote:",
    "Le ven. 3 mai 2024 à 10:12, Kim Lee <k@example.org> a\nécrit :",
]
HEADINGS = [
    "---- On Fri, 03 May 2024 10:12:00 +0100 Kim <k@example.org> wrote ----",
    "---- Kim Lee wrote ----",
    "-----Message d'origine-----",
    "-------- Oorspronkelijk bericht --------",
    "-----原始邮件-----\n发件人: 李金",
    "--- Исходное сообщение ---\nОт кого: Ким <k@example.org>\nДата: 3 мая 2024, 10:12",
    ">>> Kim Lee <k@example.org> 05/03/24 10:12 AM >>>",
    "Von: Kim Lee\nGesendet: Freitag, 3. Mai 2024 10:12\nAn: Sam\nBetreff: Plan",
    "Von: Kim Lee\nGesendet: Freitag, 3. Mai 2024 10:12\nAn: Sam",
    "Von: Kim Lee\nGesendet: Freitag\nAn: Sam\nBetreff: Lunch",
    "Van: kim lee\nVerzonden: vrijdag 3 mei 2024 10:12\nAan: sam\nOnderwerp: het plan",
    "Da: Kim [mailto:k@example.org]\nInviato: venerdì 3 maggio 2024 10.12\nA: Sam",
    "*De :* Kim <k@example.org>\n*Envoyé :* vendredi 3 mai 2024 10:12\n*Objet :* Plan",
    "Lähettäjä: Kim Lee\nLähetetty: perjantai 3. toukokuuta 2024 10.12\nVastaanottaja: Sam",
    "Od: Kim <k@example.org>\n\nWysłane: piątek, 3 maja 2024 10:12\n\nDo: Sam\n\nTemat: Plan",
    "Feladó: k@example.org\nCímzett: s@example.org\nTárgy: Terv",
    "Kimden: Kim <k@example.org>\nKime: a@example.org,\n b@example.org,\n c@example.org\nKonu: X",
    "差出人: 李金\n送信日時: 2024年5月3日 10:12\n宛先: 山田\n件名: 計画",
    "发件人：李金\n发送时间：2024年5月3日（星期五）10:12\n收件人：王\n主　题：计划",
    "보낸 사람: 김리 <k@example.org>\n보낸 날짜: 2024년 5월 3일 금요일 오전 10:12\n제목: 계획",
    "प्रेषक: Kim <k@example.org>\nभेजा गया: 3 मई 2024 10:12\nप्रति: Sam\nविषय: योजना",
    "Date: Fri, 3 May 2024 10:12:00 +0100\nSubject: Plan\nFrom: k@example.org\nTo: s@example.org",
    "Betreff:\n\nPlan\n\nDatum:\n\n3 May 2024 10:12\n\nVon:\n\nKim <k@example.org>\n\nAn:\n\nSam",
    "Début du message réexpédié :\n\nDe: Kim <k@example.org>\nObjet: Plan\nDate: 3 mai 2024",
    "Kim Lee/Zoo@Zoo\n05/03/2024 10:12 AM\n\n\tTo:\tSam Hill/Zoo@Zoo\n\tcc:\n\tSubject:\tPlan",
    "‐‐‐‐‐‐‐ Original Message ‐‐‐‐‐‐‐",
    "-------- Message d'origine --------De : Kim Date : 03/05/2024 10:12 Objet : Plan Feed it.",
    "On Fri, May 3, 2024 at 10:12 AM Kim <k@example.org> wrote: Feed it.",
    "> Message du 03/05/24 10:12\n> De : Kim <k@example.org>\n> A : Sam\n> Objet : Plan\n>",
    "Fra: Kim\nSendt: 3. mai 2024\nTil: Sam\nEmne: Plan",
    "From: k@example.org\nTo: s@example.org",
    "Kim Lee on 05/03/2024 10:12:33 AM\nTo: Sam Hill\ncc:\nSubject: Plan",
    f"{'_' * 32}\nFra: Kim Lee <k@example.org>\nSendt: 3. maj 2024 10:12\nTil: Sam\nEmne: Plan",
]
OWN_WORDS = [
    "On 3 May at 10:12 my doctor wrote:\nrest for a week.",
    "On 3 May 2024 at 10:12 my doctor wrote:\n\nrest for a week.",
    "On 3 May 2024 at 10:12 she wrote:\nrest for a week.",
    "On Monday at 9:30 the school wrote:\nbring boots.",
    "On 3 May at 10:12 Dr Lee wrote:\nrest for a week.",
    "Am 3. Mai um 10:12 schrieb mein Arzt:\neine Woche Ruhe.",
    "Le 3 mai 2024 à 10:12, mon médecin a écrit :\nreposez-vous.",
    "Here is the plan for 3 May 2024 at 10:00:\nwe walk.",
    "Agenda for 3 May 2024, 10:00:\nwe walk.",
    "Please send these to kim@example.org:\nthe form and a photo.",
    "I wrote to kim@example.org on 3 May 2024 at 10:12 and said this:\nplease come.",
    "I wrote to Kim <k@example.org> on 3 May 2024 at 10:12.",
    "Date: 3 May 2024\nTime: 10:00\nPlace: Town Hall\nContact: kim@example.org",
    "When: 3 May 2024 at 19:00\nWhere: Town Hall\nBring: a dish",
    "What: a party\nWhen: 3 May 2024 at 19:00\nWhere: our house",
    "From: London\nTo: Paris\nDate: 3 May 2024",
    "Name: Sam Hill\nEmail: sam@example.org\nPhone: 01632 960000",
    "Email: sam@example.org\nBorn: 3 May 1980\nPhone: 01632 960000",
    "Kim: k@example.org\nJo: j@example.org\nAl: a@example.org",
    "Monday: 9:00 to 17:00\nTuesday: closed\nNote: ring first",
    "--- Shopping list ---\nmilk",
    "===== Part two =====\nWe walked.",
    "From now on I rest.",
]


def lines(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=["close", "apart"])
@pytest.mark.parametrize("heading", ATTRIBUTIONS + HEADINGS)
def test_nothing_below_a_heading_is_kept(heading, gap):
    assert lines(own_text(f"{OWN}{gap}{heading}{gap}{THEIRS}", "AW: Lunch")) == lines(OWN)


@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=["close", "apart"])
@pytest.mark.parametrize("heading", [*ATTRIBUTIONS, "Kim a écrit :", "On Friday, Kim Lee wrote:"])
def test_answers_below_a_marked_quote_are_kept(heading, gap):
    body = f"{OWN}{gap}{heading}{gap}{indent(THEIRS, '> ', bool)}\nI fed it."
    assert lines(own_text(body)) == [*lines(OWN), "I fed it."]


@pytest.mark.parametrize("quote", ["", "\n\n> Theirs.", f"\n\n{HEADINGS[7]}\n\nTheirs."])
@pytest.mark.parametrize("words", OWN_WORDS)
def test_own_words_are_kept_whole(words, quote):
    body = f"{OWN}\n\n{words}\n\nSo I shall stay at home."
    assert lines(own_text(body + quote, "Re: Lunch")) == lines(body)


@pytest.mark.parametrize("mark", ["> ", ">", "  > ", ">> ", "KL> ", "Kim> ", "＞"])
def test_any_mark(mark):
    assert lines(own_text(f"{mark}Theirs.\nMine.")) == ["Mine."]


@pytest.mark.parametrize("last", ["seal", "Mary", "seal."])
def test_a_quoted_line_that_was_wrapped_again(last):
    quote = f"> The walrus needs feeding at noon every day of the week and so does the {last}"
    assert lines(own_text(f"{fill(quote, 72)}\n> Thanks.\n\nMine.")) == ["Mine."]
