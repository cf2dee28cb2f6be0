import pytest


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("Yo creo que tambien puedo ir.", "tambien", "también"),
        ("Vamos a ver la pelicula esta noche.", "pelicula", "película"),
        ("No sé si voy a bolver a casa.", "bolver", "volver"),
        ("Je suis deja dans le train.", "deja", "déjà"),
        ("Je vous remercie beacoup pour votre aide.", "beacoup", "beaucoup"),
        ("Nous allons à l'écolle avec les enfants.", "l'écolle", "l'école"),
        ("Je vous parle d'ornitologie depuis une heure.", "d'ornitologie", "d'ornithologie"),
        ("Ich komme vieleicht morgen zu dir.", "vieleicht", "vielleicht"),
        ("Wir sind mit der Qualitat sehr zufrieden.", "Qualitat", "Qualität"),
        ("Ich habe eine neue wohnung in der Stadt.", "wohnung", "Wohnung"),
        ("Ich suche den Gartenschlüsel seit gestern.", "Gartenschlüsel", "Gartenschlüssel"),
    ],
)
def test_each_language_is_corrected(engine, text, wrong, right):
    assert [(each.word, each.corrections[0]) for each in engine.check(text)] == [(wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "¿Puedes decírmelo mañana? ¡Muchas gracias por el gato negro!",
        "Est-ce qu'il est en retard ? Nous nous parlons d'ornithologie, c'est-à-dire d'oiseaux.",
        "Die Frau, die die Fahrradkellertür öffnet, hat z. B. ein dickes Buch.",
    ],
)
def test_what_is_right_in_each_language_is_left_alone(engine, text):
    assert engine.check(text) == []


def test_each_paragraph_is_checked_in_its_own_language(engine):
    text = "I will recieve it.\nJe vous remercie beacoup.\nBonjour,\nIch komme vieleicht zu dir."
    assert [each.word for each in engine.check(text)] == ["recieve", "beacoup", "vieleicht"]


def test_a_slip_waits_for_review_in_its_own_language(engine):
    engine.learn("Je vous remercie beacoup pour votre gentillesse. ")
    assert engine.words.review() == ["beacoup"]
