"""The real MusicGen classes at a tiny size, with seeded random weights. It makes noise."""

import string
from pathlib import Path


def build(folder, *, seed=0, channels=1) -> Path:
    """Save a checkpoint that `--checkpoint` loads. Rate, frame rate and codebooks are real."""
    import torch
    import transformers

    pieces = ["▁", *string.ascii_letters, *string.digits, *",.'-"]
    vocabulary = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((p, -1.0) for p in pieces)]
    tokenizer = transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0)
    codes = 512  # more than top-k, so that top-k matters
    config = transformers.MusicgenConfig(
        text_encoder=transformers.T5Config(
            vocab_size=len(vocabulary), d_model=24, d_kv=8, d_ff=32, num_layers=1, num_heads=2
        ).to_dict(),
        audio_encoder=transformers.EncodecConfig(
            sampling_rate=32000,
            upsampling_ratios=[8, 5, 4, 4],
            target_bandwidths=[1.8],
            codebook_size=codes,
            hidden_size=8,
            num_filters=2,
            num_lstm_layers=1,
            use_causal_conv=False,
        ).to_dict(),
        decoder=transformers.MusicgenDecoderConfig(
            vocab_size=codes,
            hidden_size=16,
            ffn_dim=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            num_codebooks=4 * channels,
            audio_channels=channels,
            pad_token_id=codes,
            bos_token_id=codes,
            initializer_factor=0.3,  # large enough for the prompt to change the tokens
        ).to_dict(),
    )
    with torch.random.fork_rng(), torch.no_grad():
        torch.manual_seed(seed)
        model = transformers.MusicgenForConditionalGeneration(config)
        # A new codec's codebooks are all zero, which would give every token the same sound.
        for quantizer in model.audio_encoder.quantizer.layers:
            quantizer.codebook.embed.normal_(std=0.05)
    model.generation_config.decoder_start_token_id = codes
    model.generation_config.pad_token_id = codes
    model.generation_config.bos_token_id = codes
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Path(folder)
