import errno
import os
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.assist import conversion
from keyboard_app.assist.download import FILES, WEIGHTS, AssistError, converted_folder
from keyboard_app.assist.messages import WORD_END, HowSpelt, WhatFollows
from keyboard_app.assist.network import Cache, load_network
from keyboard_app.assist.reader import FAR, NEAR, Reader
from keyboard_app.assist.shape import EMBEDDING, GRAPH, MATRICES
from tests.assist import tiny_model

TOKENS = np.arange(25, 300, 25)  # after the start token
# From LlamaForCausalLM in transformers 5.27, on the same folder.
REFERENCE = [-0.676972, -2.573157, -0.904578, -1.091428, -2.037649, 1.787667]
PAGE = " ".join(map(str, np.random.default_rng(0).integers(0, 999, 1500))) + " "


@pytest.fixture(scope="module")
def reader(model_folder):
    return Reader(model_folder)


@pytest.fixture
def unrounded(monkeypatch):
    """Converts without rounding to 8 bits, which a tiny random model magnifies."""

    def project(builder, states, matrix):
        return builder._node("MatMul", states, builder._constant([matrix.T.astype(np.float32)]))

    monkeypatch.setattr(conversion._Builder, "_project", project)


@pytest.fixture
def reads(monkeypatch):
    lengths, read = [], Cache.read

    def counting(cache, tokens, wanted=1):
        lengths.append(len(tokens))
        return read(cache, tokens, wanted)

    monkeypatch.setattr(Cache, "read", counting)
    return lengths


@pytest.mark.parametrize("cuts", [[], [2, 10], range(1, 11)])
def test_logits_match_the_reference_however_the_tokens_arrive(tmp_path, unrounded, cuts):
    cache = Cache(load_network(tiny_model.build(tmp_path)), 16)
    for piece in np.split(TOKENS, cuts):
        logits = cache.read(piece)[0]
    assert logits[:6] == pytest.approx(REFERENCE, abs=1e-4)


def test_eight_bits_stay_near_the_reference(model_folder):
    logits = Cache(load_network(model_folder), 16).read(TOKENS)[0]
    assert logits[:6] == pytest.approx(REFERENCE, abs=0.4)


def test_a_weight_is_rounded_by_half_a_step_at_most():
    matrix = np.random.default_rng(0).normal(size=(5, 100)) * [[0], [1e-6], [1], [1], [1e4]]
    weights, scales = conversion.quantise(matrix)
    restored = ((weights - 128.0) * scales[..., None]).reshape(5, -1)[:, :100]
    assert (abs(restored - matrix) <= abs(matrix).max(axis=1, keepdims=True) / 253).all()


def test_a_cache_that_has_moved_on_is_like_one_that_began_there(tmp_path, unrounded):
    """Exactly so with one layer, whose keys depend on no earlier token."""
    network = load_network(tiny_model.build(tmp_path, num_hidden_layers=1))
    moved = Cache(network, 16)
    for piece in np.split(np.arange(1, 301), 100):
        logits = moved.read(piece)
    assert moved.dropped > 280
    assert logits == pytest.approx(Cache(network, 16).read(moved.tokens), abs=1e-3)


def test_earlier_calls_do_not_change_the_answer(tmp_path, unrounded):
    reader, fresh = Reader(tiny_model.build(tmp_path)), Reader(tmp_path)

    @given(st.lists(st.text("ab the\né😀", max_size=50), min_size=2, max_size=4))
    def check(texts):
        for text in texts:
            answer = reader.next_token(texts[0] + text)
        fresh.far.cache.clear()
        fresh._answered.clear()
        assert answer == pytest.approx(fresh.next_token(texts[0] + texts[-1]), abs=1e-4)
        assert answer.sum() == pytest.approx(1, abs=1e-4)

    check()


def test_only_what_changed_is_read(reader, reads):
    reader.next_token("Look at the ")
    reads.clear()
    for context in "Look at the cat ", "Look at the car ", "Look at the car,", "Look at the car, ":
        reader.next_token(context)
    assert reads == [3, 1, 1]


def test_a_long_text_is_never_read_twice_even_as_it_loses_its_beginning(reader, reads):
    ends = [at + 1 for at, character in enumerate(PAGE) if character == " "][::5]
    for end in ends:
        reader.next_token(PAGE[max(end - 2000, 0) : end])
        assert len(reader.far.cache.tokens) >= min(end - 1, FAR[1])
    assert sum(reads) <= ends[-1]


def test_in_a_hurry_the_nearest_text_is_read_first_and_the_rest_later(model_folder, reads):
    reader = Reader(model_folder)
    reader.next_token(PAGE, hurry=True)
    reader.catch_up()
    reader.next_token(PAGE + "7 ", hurry=True)
    assert reads == [NEAR[1], 8, 2]
    while reader.is_behind:
        reader.catch_up()
    reads.clear()
    reader.next_token(PAGE + "7 8 ", hurry=True)
    assert reads == [2]
    assert len(reader.far.cache.tokens) > FAR[1]


def test_a_second_pass_also_gives_the_chance_that_the_word_ends(reader):
    [the] = reader.encode(" the")
    *after, ends = reader.answer(WhatFollows("at ", the)).probabilities
    assert after == pytest.approx(reader.next_token("at the "))
    goes_on = sum(after[reader.encode(letter)[0]] for letter in string.ascii_letters)
    assert ends == pytest.approx(1 - goes_on, abs=1e-4)
    spelt = reader.answer(HowSpelt(["the", "then"], ["", ""])).tokens[1, :, 0]
    assert spelt.tolist() == [[the, the], [WORD_END, *reader.encode("n")]]


def test_the_last_space_is_left_for_the_next_word(reader):
    assert list(reader.context_tokens("in the ")) == reader.encode("in the")
    assert list(reader.context_tokens("in (")) == reader.encode("in (")


@pytest.mark.parametrize("text", ["", "\ud83d ", "\0", "Ж😀" * 3000, "a " * 3000], ids=range(5))
def test_any_text_can_be_read(reader, text):
    assert np.isfinite(reader.next_token(text)).all()


@pytest.mark.parametrize("name", [GRAPH, MATRICES, EMBEDDING, WEIGHTS])
def test_a_model_is_converted_once_and_again_if_a_file_changes(tmp_path, monkeypatch, name):
    conversions, convert = [], conversion.convert
    monkeypatch.setattr(conversion, "convert", lambda *a: conversions.append(convert(*a)))
    answer = Reader(tiny_model.build(tmp_path)).next_token("the ")
    Reader(tmp_path)
    assert len(conversions) == 1
    if name == WEIGHTS:
        os.utime(tmp_path / name, (0, 0))
    else:
        (converted_folder(tmp_path) / name).write_bytes(b"cut short")
    assert (Reader(tmp_path).next_token("the ") == answer).all()
    assert len(conversions) == 2


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(AssistError, match=r"could not be prepared in .*No space"):
        Reader(tiny_model.build(tmp_path))
    assert not converted_folder(tmp_path).exists()


@pytest.mark.parametrize("name", FILES)
def test_a_missing_or_cut_file_is_named(tmp_path, name):
    file = tiny_model.build(tmp_path) / name
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(AssistError, match="damaged"):
        Reader(tmp_path)
    file.unlink()
    with pytest.raises(AssistError, match=f"lacks {name}"):
        Reader(tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        {"model_type": "gpt2"},
        {"tie_word_embeddings": False},
        {"num_hidden_layers": 3},
        {"num_attention_heads": 5},
        {"num_key_value_heads": 0},
        {"rope_theta": None},
        {"bos_token_id": 9999},
    ],
    ids=str,
)
def test_another_kind_of_model_is_refused(tmp_path, change):
    with pytest.raises(AssistError, match="another kind"):
        Reader(tiny_model.build(tmp_path, **change))
