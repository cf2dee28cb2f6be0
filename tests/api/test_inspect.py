import math
import random

import pytest

from keyboard_app import KeyboardError
from keyboard_app.models.followers import Source


def counts(table, **options):
    return {row.text: row.count for row in table.rows(**options)}


def test_word_and_character_ngrams(engine):
    ngrams = engine.inspect.ngrams
    assert counts(ngrams("fine thank you", 2)) == {"fine thank": 1, "thank you": 1}
    assert ngrams("fine thank you\n", 2, chars=True).total == 13
    assert set(counts(ngrams("AGCTTCGA", 3, chars=True))) == {
        "AGC",
        "GCT",
        "CTT",
        "TTC",
        "TCG",
        "CGA",
    }
    assert counts(ngrams("", 3)) == counts(ngrams("", 3, chars=True)) == {}


def test_a_table_is_searched_and_sorted(engine):
    table = engine.inspect.ngrams("The cat sat. the cat ran. A dog sat.", 2)
    assert list(counts(table, limit=2).items()) == [("the cat", 2), ("a dog", 1)]
    assert list(counts(table, search="CA", sort="a-z")) == ["cat ran", "cat sat", "the cat"]
    assert list(counts(table, search="cat s")) == ["cat sat"]
    assert (
        list(counts(table, sort="rarest"))[-1] == next(iter(counts(table, sort="z-a"))) == "the cat"
    )


def test_the_evidence_for_a_prediction(engine):
    for line in ("how are you doing", "how are you", "how are they"):
        engine.learn(line)
    assert engine.suggest("how are ")[0].text == "you"
    you, they = (engine.inspect.explain(word, "how are ") for word in ("you", "they"))
    assert you.evidence[0].sentence == 'After "how are" you wrote "you" 2 times out of 3.'
    assert (they.evidence[0].count, they.evidence[0].total) == (1, 3)
    assert you.orders[0] < you.orders[2] < you.orders[4]
    assert you.orders[4] == pytest.approx(engine.suggest("how are ")[0].probability)


@pytest.mark.parametrize("way", ["typed", "imported"])
def test_what_comes_before_and_after_a_word(engine, write, way):
    text = "Good job brother\nIt was a difficult job\nThank you for this good job\n"
    if way == "typed":
        engine.learn(text)
        bigrams = engine.inspect.typed_ngrams(2)
    else:
        bigrams = engine.inspect.corpus_ngrams(engine.import_corpus(write("a.txt", text)).name, 2)
    assert [(r.text, r.count, r.share) for r in bigrams.neighbours("good").after] == [("job", 2, 1)]
    before = [(row.text, round(row.share, 2)) for row in bigrams.neighbours("job").before]
    assert before == [("good", 0.67), ("difficult", 0.33)]


@pytest.mark.parametrize(("before", "after"), [("We feed the ", ""), ("We feed the a", " daily")])
def test_the_panel_s_numbers_are_the_ranking_s(engine, before, after):
    engine.learn("We feed the axolotl daily. ")
    predictions = engine.inspect.predictions(before, 20, after)
    suggestions = engine.suggest(before, 20, after)
    assert [(p.text, p.probability) for p in predictions] == [
        (s.text, s.probability) for s in suggestions
    ]
    for prediction in predictions:
        assert sum(prediction.sources.values()) == pytest.approx(prediction.probability, rel=1e-4)


def test_each_source_is_credited_with_its_own_words(engine, write):
    engine.learn("Ask Zorvan. ")
    engine.import_corpus([write("a.txt", "Ask Zoltrix.")])
    found = engine.inspect.predictions("I met Zokwell.\nI saw Zo", 20)
    main = {p.text: max(p.sources, key=p.sources.get) for p in found}
    expected = {"Zorvan": Source.TYPED, "Zoltrix": Source.CORPORA, "Zokwell": Source.DOCUMENT}
    assert expected.items() | {("Zoe", Source.GENERAL)} <= main.items()


def test_a_sentence_scores_higher_than_its_words_shuffled(engine):
    words = ["machine", "learning", "is", "fun", "and", "is", "not", "boring"]
    score = engine.inspect.score(" ".join(words))
    assert score.perplexity == pytest.approx(math.prod(p for _, p in score.words) ** (-1 / 8))
    for seed in range(5):
        shuffled = " ".join(random.Random(seed).sample(words, 8))
        assert engine.inspect.score(shuffled).log10_probability < score.log10_probability


@pytest.mark.parametrize("order", range(1, 6))
def test_the_same_seed_generates_the_same_sentence(engine, order):
    first, other, again = (engine.inspect.generate(order=order, seed=seed) for seed in (1, 2, 1))
    assert first == again != other
    assert engine.words.learned() == []


def test_generating_from_the_user_s_text_alone(engine):
    with pytest.raises(KeyboardError, match="no text of yours"):
        engine.inspect.generate(personal=True)
    engine.learn("We feed the axolotl, daily. ")
    assert engine.inspect.generate(personal=True) == "We feed the axolotl, daily."
    assert engine.inspect.generate("We feed", personal=True) == " the axolotl, daily."


def test_the_likeliest_next_letter(engine):
    letters = engine.inspect.next_letters("How are yo")
    assert max(letters, key=letters.get) == "u"
    assert sum(letters.values()) == pytest.approx(1)
