"""Real Qwen3 and BART classes at a tiny size, with seeded random weights. They know nothing."""

import string
from pathlib import Path

_TEMPLATE = (
    "{% for m in messages %}<s>{{ m.role }} {{ m.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<s>assistant {% endif %}"
)
NLI_LABELS = ("contradiction", "neutral", "entailment")


def _tokenizer():
    import tokenizers
    import transformers

    symbols = ["<s>", "<pad>", "</s>", "<unk>", *string.ascii_letters, *" ,.:;"]
    vocabulary = {symbol: number for number, symbol in enumerate(symbols)}
    core = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, [], unk_token="<unk>"))
    core.decoder = tokenizers.decoders.Fuse()
    core.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, bos_token="<s>", pad_token="<pad>", eos_token="</s>"
    )


def saved(folder, model_class, config, *parts) -> Path:
    import torch

    with torch.random.fork_rng():
        torch.manual_seed(0)
        model_class(config).save_pretrained(folder)
    for part in parts:
        part.save_pretrained(folder)
    return Path(folder)


def chat(folder, *, template=_TEMPLATE) -> Path:
    import transformers

    tokenizer = _tokenizer()
    tokenizer.chat_template = template
    config = transformers.Qwen3Config(
        vocab_size=len(tokenizer),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        num_key_value_heads=1,
        head_dim=8,
        eos_token_id=2,
        initializer_range=0.3,  # large enough for the prompt to change the tokens
    )
    return saved(folder, transformers.Qwen3ForCausalLM, config, tokenizer)


def entailment(folder, *, labels=NLI_LABELS) -> Path:
    import transformers

    tokenizer = _tokenizer()
    config = transformers.BartConfig(
        vocab_size=len(tokenizer),
        d_model=16,
        encoder_layers=1,
        decoder_layers=1,
        encoder_attention_heads=2,
        decoder_attention_heads=2,
        encoder_ffn_dim=16,
        decoder_ffn_dim=16,
        id2label=dict(enumerate(labels)),
        init_std=0.5,
    )
    return saved(folder, transformers.BartForSequenceClassification, config, tokenizer)
