"""Each adapter against a direct call of its library, alone and in a batch."""

import numpy as np
import pytest

from backend.models import choosing, weights
from backend.models.protocol import Message
from backend.operations.job import finish
from backend.operations.machine import install_model
from tests.support import tiny_listeners
from workbench.errors import EarmarkError

TEXTS = ["A dog barks", "No dog barks, but a long and heavy train rolls by", "Rain", "a " * 700]
QUESTIONS = ["What is it?", "Which fits? (A) Rain (B) No rain at all", "Describe it."]


def clips():
    noise = np.random.default_rng(0).normal(0, 0.2, 16000)
    tone = np.sin(np.arange(5000) * 0.3)
    return [samples.astype(np.float32) for samples in (noise, tone, np.zeros(1600))]


def alone_and_together(adapter, key, items, arrays=()):
    def ask(chosen):
        sounds = [arrays[at] for at in chosen if arrays]
        reply = adapter.handle(Message({key: [items[at] for at in chosen]}, sounds))
        return list(reply.arrays[0] if reply.arrays else reply.body["texts"])

    places = range(len(items))
    return [ask([at])[0] for at in places], ask(places)


@pytest.mark.slow
def test_real_mpnet_encodes_as_sentence_transformers():
    from sentence_transformers import SentenceTransformer

    from backend.models.adapters.text_encoder import TextEncoder

    finish(install_model("all-mpnet-base-v2"))
    model = choosing.find("all-mpnet-base-v2")
    folder = weights.folder(model.weights, model.files)
    direct = SentenceTransformer(str(folder), device="cpu").encode(TEXTS)
    for vectors in alone_and_together(TextEncoder({"folder": folder}), "texts", TEXTS):
        np.testing.assert_allclose(vectors, direct, atol=2e-6)


def test_tiny_mpnet_is_the_mean_of_its_tokens(tiny):
    import torch
    import transformers

    from backend.models.adapters.text_encoder import TextEncoder

    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny("mpnet"))
    model = transformers.MPNetModel.from_pretrained(tiny("mpnet"))
    with torch.no_grad():
        tokens = [tokenizer(t, truncation=True, max_length=512, return_tensors="pt") for t in TEXTS]
        means = torch.cat([model(**each).last_hidden_state.mean(1) for each in tokens])
    for vectors in alone_and_together(TextEncoder({"folder": tiny("mpnet")}), "texts", TEXTS):
        np.testing.assert_allclose(vectors, means / means.norm(dim=1, keepdim=True), atol=1e-5)


def test_negbleurt_is_the_raw_logit_of_reference_then_candidate(tiny):
    import torch
    import transformers

    from backend.models.adapters.text_regressor import TextRegressor

    folder = tiny("negbleurt")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    pairs = [TEXTS[:2], TEXTS[1::-1], TEXTS[2:]]
    with torch.no_grad():
        tokens = [
            tokenizer(*p, truncation=True, max_length=512, return_tensors="pt") for p in pairs
        ]
        direct = [float(model(**each).logits) for each in tokens]
    assert "token_type_ids" in tokens[0] and abs(direct[0] - direct[1]) > 1e-3
    for scores in alone_and_together(TextRegressor({"folder": folder}), "pairs", pairs):
        np.testing.assert_allclose(scores, direct, atol=1e-4)


def assert_captions_as_its_authors_do(folder):
    import torch
    import transformers

    from backend.models.adapters.whisper_captioner import WhisperCaptioner

    tokenizer = transformers.WhisperTokenizer.from_pretrained(folder)
    features = transformers.WhisperFeatureExtractor.from_pretrained(folder)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(folder)
    forced = tokenizer.convert_tokens_to_ids(["<|en|>", "<|transcribe|>", "<|notimestamps|>"])
    style = tokenizer("audiocaps > caption: ", add_special_tokens=False).input_ids
    prefix = [model.config.decoder_start_token_id, *forced, *style]
    direct = []
    for clip in clips():
        tokens = transformers.GenerationMixin.generate(
            model,
            features(clip, sampling_rate=16000, return_tensors="pt").input_features,
            decoder_input_ids=torch.tensor([prefix]),
            max_new_tokens=80,
        )
        direct.append(tokenizer.decode(tokens[0, len(prefix) :], skip_special_tokens=True))
    adapter = WhisperCaptioner({"folder": folder})
    assert alone_and_together(adapter, "questions", QUESTIONS, clips()) == (direct, direct)
    return direct


def test_whisper_captions_after_the_audiocaps_prefix(tiny):
    assert len(set(assert_captions_as_its_authors_do(tiny("whisper")))) > 1


@pytest.mark.slow
def test_the_prefix_suits_whisper_s_real_tokenizer_and_generation_settings():
    """Plain Whisper is no captioner, but the captioners were fine-tuned from it."""
    name = "whisper-tiny-captioner=openai/whisper-tiny"
    finish(install_model(name))
    assert_captions_as_its_authors_do(weights.folder("openai/whisper-tiny"))


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize(
    ("name", "model_class"),
    [
        ("qwen2_audio", "Qwen2AudioForConditionalGeneration"),
        ("audio_flamingo", "AudioFlamingo3ForConditionalGeneration"),
    ],
)
def test_audio_chat_replies_as_the_library_does(tiny, name, model_class, heard):
    import transformers

    from backend.models.adapters.audio_chat import AudioChat

    processor = transformers.AutoProcessor.from_pretrained(tiny(name))
    model = getattr(transformers, model_class).from_pretrained(tiny(name))
    direct = []
    for question, clip in zip(QUESTIONS, clips(), strict=True):
        content = [{"type": "audio", "audio": clip}] * heard + [{"type": "text", "text": question}]
        inputs = processor.apply_chat_template(
            [{"role": "user", "content": content}],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
        )
        assert ("input_features" in inputs) == heard
        tokens = model.generate(**inputs, max_new_tokens=80)[0, inputs["input_ids"].shape[1] :]
        direct.append(processor.decode(tokens, skip_special_tokens=True))
    adapter, arrays = AudioChat({"folder": tiny(name)}), clips() if heard else ()
    assert alone_and_together(adapter, "questions", QUESTIONS, arrays) == (direct, direct)
    assert len(set(direct)) > 1
    marked = Message({"questions": ["<sound> or <|AUDIO|>?"]}, arrays[:1])
    assert len(adapter.handle(marked).body["texts"]) == 1


def test_a_model_of_another_kind_is_refused(tiny, tmp_path):
    from backend.models.adapters.audio_chat import AudioChat
    from backend.models.adapters.text_encoder import TextEncoder
    from backend.models.adapters.text_regressor import TextRegressor
    from backend.models.adapters.whisper_captioner import WhisperCaptioner

    other = tiny_listeners.negbleurt(tmp_path, outputs=3)
    (other / "1_Pooling").mkdir()
    (other / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    for adapter, why in (
        (AudioChat, "not an audio chat model"),
        (WhisperCaptioner, "not a Whisper model"),
        (TextRegressor, "one output"),
        (TextEncoder, "mean of its tokens"),
    ):
        with pytest.raises(EarmarkError, match=why):
            adapter({"folder": other})
