import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.assist.download import FILES, AssistError
from keyboard_app.assist.network import CAPACITY, Network
from keyboard_app.assist.reader import LEAST_CONTEXT, Reader, window_start
from keyboard_app.assist.weights import load_weights
from tests.assist import tiny_model


@pytest.fixture(scope="module")
def reader(model_folder):
    return Reader(model_folder)


def record_reads(reader, monkeypatch):
    lengths, read = [], reader.network.read
    monkeypatch.setattr(reader.network, "read", lambda t: lengths.append(len(t)) or read(t))
    return lengths


@pytest.mark.parametrize("cuts", [[], [1, 3, 11], range(1, 12)])
def test_logits_match_the_reference_however_the_tokens_arrive(model_folder, cuts):
    network = Network(load_weights(model_folder))
    for piece in np.split(np.arange(0, 300, 25), cuts):
        logits = network.logits(network.read(piece))[-1]
    # From LlamaForCausalLM in transformers 5.27, on the same folder.
    expected = [-0.676972, -2.573157, -0.904578, -1.091428, -2.037649, 1.787667]
    assert logits[:6] == pytest.approx(expected, abs=1e-4)


@given(st.lists(st.text("ab the\né😀", max_size=90), min_size=2, max_size=4))
def test_earlier_calls_do_not_change_the_answer(reader, texts):
    for text in texts:
        answer = reader.next_token(texts[0] + text)
    reader.network.rewind(np.array([]))
    assert answer == pytest.approx(reader.next_token(texts[0] + texts[-1]), abs=1e-5)
    assert answer.sum() == pytest.approx(1, abs=1e-4)


def test_only_what_changed_is_read(reader, monkeypatch):
    reader.next_token("Look at the ")
    lengths = record_reads(reader, monkeypatch)
    reader.next_token("Look at the cat ")
    reader.next_token("Look at the car ")
    assert lengths == [3, 1]


def test_the_last_space_is_left_for_the_next_word(reader):
    assert list(reader.context_tokens("in the ")) == [0, *reader.encode("in the")]
    assert list(reader.context_tokens("in (")) == [0, *reader.encode("in (")]


def test_an_outdated_read_stops_and_the_next_goes_on_from_there(reader, monkeypatch):
    lengths = record_reads(reader, monkeypatch)
    assert reader.next_token("xyz" * 100, outdated=lambda: True) is None
    assert sum(lengths) < 100
    assert reader.next_token("xyz" * 100) is not None
    assert sum(lengths) <= 301


@pytest.mark.parametrize("text", ["", "\ud83d ", "\0", "Ж😀" * 3000], ids=range(4))
def test_any_text_can_be_read(reader, text):
    assert np.isfinite(reader.next_token(text)).all()


def test_the_window_moves_rarely_and_ignores_text_far_behind():
    tokens = np.random.default_rng(0).integers(0, 50_000, 12_000)
    ends = range(4000, len(tokens), 3)
    starts = [window_start(tokens[:end]) for end in ends]
    assert len(set(starts)) < 20
    for end, start in zip(ends, starts, strict=True):
        assert LEAST_CONTEXT <= end - start < CAPACITY
        assert end - 3000 + window_start(tokens[end - 3000 : end]) == start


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
