"""Real Whisper, Qwen2-Audio, Audio Flamingo 3, MPNet and BERT classes at a tiny size.

Their weights are seeded and random: they prove the wiring, and know nothing.
"""

import string
from pathlib import Path

from tests.support.tiny_text_models import saved

_CHAT = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
_WHISPER = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
_FLAMINGO_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{% for part in m.content %}"
    "{{ '<sound>' if part.type == 'audio' else part.text }}{% endfor %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
_TEXT = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
_TEXT |= {"num_attention_heads": 2, "initializer_range": 0.5}
_LETTERS = [*string.ascii_letters, *"ĠĊ.,:;>()?"]  # Ġ and Ċ are a space and a line break


def _bytewise(tokenizer_class, special):
    vocabulary = {symbol: at for at, symbol in enumerate([*special, *_LETTERS])}
    return tokenizer_class(
        vocab=vocabulary, merges=[], pad_token=special[0], extra_special_tokens=special[1:]
    )


def whisper(folder) -> Path:
    import transformers

    tokenizer = _bytewise(transformers.WhisperTokenizer, [_CHAT[0], *_WHISPER])
    config = transformers.WhisperConfig(
        vocab_size=len(tokenizer),
        d_model=16,
        encoder_layers=1,
        decoder_layers=1,
        encoder_attention_heads=1,
        decoder_attention_heads=1,
        encoder_ffn_dim=16,
        decoder_ffn_dim=16,
        pad_token_id=0,
        bos_token_id=0,
        eos_token_id=0,
        decoder_start_token_id=1,
        begin_suppress_tokens=[0],
        init_std=0.5,
    )
    parts = tokenizer, transformers.WhisperFeatureExtractor()
    return saved(folder, transformers.WhisperForConditionalGeneration, config, *parts)


def _language(tokenizer):
    sizes = {"vocab_size": len(tokenizer), "num_key_value_heads": 1}
    return {"model_type": "qwen2", "eos_token_id": 2, "pad_token_id": 0} | sizes | _TEXT


def qwen2_audio(folder) -> Path:
    import transformers

    special = [*_CHAT, "<|AUDIO|>", "<|audio_bos|>", "<|audio_eos|>"]
    tokenizer = _bytewise(transformers.Qwen2Tokenizer, special)
    hearing = {"d_model": 16, "encoder_layers": 1, "encoder_attention_heads": 1}
    hearing |= {"encoder_ffn_dim": 16, "num_mel_bins": 128, "initializer_range": 0.5}
    config = transformers.Qwen2AudioConfig(
        audio_config=hearing, text_config=_language(tokenizer), audio_token_index=3
    )
    features = transformers.WhisperFeatureExtractor(feature_size=128)
    processor = transformers.Qwen2AudioProcessor(features, tokenizer)
    return saved(folder, transformers.Qwen2AudioForConditionalGeneration, config, processor)


def audio_flamingo(folder) -> Path:
    import transformers

    tokenizer = _bytewise(transformers.Qwen2Tokenizer, [*_CHAT, "<sound>"])
    config = transformers.AudioFlamingo3Config(
        audio_config=dict(_TEXT), text_config=_language(tokenizer), audio_token_id=3
    )
    features = transformers.WhisperFeatureExtractor(feature_size=128)
    processor = transformers.AudioFlamingo3Processor(features, tokenizer, _FLAMINGO_TEMPLATE)
    return saved(folder, transformers.AudioFlamingo3ForConditionalGeneration, config, processor)


def _pieces(special):
    letters = string.ascii_lowercase
    pieces = [*special, *letters, *(f"##{letter}" for letter in letters), *",.;"]
    return {piece: at for at, piece in enumerate(pieces)}


def mpnet(folder) -> Path:
    import transformers

    tokenizer = transformers.MPNetTokenizer(_pieces(["<s>", "<pad>", "</s>", "[UNK]", "<mask>"]))
    sizes = _TEXT | {"num_hidden_layers": 2, "initializer_range": 0.2}
    config = transformers.MPNetConfig(
        vocab_size=len(tokenizer), max_position_embeddings=514, **sizes
    )
    return saved(folder, transformers.MPNetModel, config, tokenizer)


def negbleurt(folder, outputs=1) -> Path:
    """NegBLEURT is BERT with one output, and a tokenizer that sets no limit."""
    import transformers

    tokenizer = transformers.BertTokenizer(_pieces(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]))
    config = transformers.BertConfig(vocab_size=len(tokenizer), num_labels=outputs, **_TEXT)
    return saved(folder, transformers.BertForSequenceClassification, config, tokenizer)
