"""The real classes of the audio encoders, tiny and with seeded random weights."""

import json
import string

import torch
import transformers

SPEECH = {
    "hubert-base": (transformers.HubertConfig, transformers.HubertModel),
    "wav2vec2-base": (transformers.Wav2Vec2Config, transformers.Wav2Vec2Model),
    "wavlm-base": (transformers.WavLMConfig, transformers.WavLMModel),
}
_SMALL = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}


def speech(name, folder):
    config, model = SPEECH[name]
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "conv_dim": (8,) * 7, "num_conv_pos_embedding_groups": 2}
    model(config(**sizes, **_SMALL)).save_pretrained(folder)
    transformers.Wav2Vec2FeatureExtractor(do_normalize=name != "wavlm-base").save_pretrained(folder)
    return folder


def clap(folder, seconds=10, rate=48_000):
    """Its tokens are letters, and its spectrograms have 126 frames."""
    folder.mkdir(parents=True, exist_ok=True)
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_letters, *",."]
    (folder / "vocab.json").write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    (folder / "merges.txt").write_text("#version: 0.2\n")
    transformers.RobertaTokenizer.from_pretrained(folder).save_pretrained(folder)
    hop = seconds * rate // 125
    transformers.ClapFeatureExtractor(
        feature_size=32,
        sampling_rate=rate,
        hop_length=hop,
        max_length_s=seconds,
        fft_window_size=2 * hop,
        frequency_max=7000,
        truncation="rand_trunc",
    ).save_pretrained(folder)
    audio = {"spec_size": 64, "num_mel_bins": 32, "window_size": 4, "enable_fusion": False}
    audio |= {"depths": [1, 1], "num_attention_heads": [2, 2], "hidden_dropout_prob": 0.0}
    audio |= {"patch_embeds_hidden_size": 24, "hidden_size": 48}
    text = {"vocab_size": len(tokens), "hidden_size": 32, "max_position_embeddings": 130, **_SMALL}
    text |= {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    torch.manual_seed(0)
    config = transformers.ClapConfig(text_config=text, audio_config=audio, projection_dim=24)
    transformers.ClapModel(config).save_pretrained(folder)
    return folder


def train_clap(folder, clips, labels, phrases, steps=250):
    """Teach the CLAP in `folder` which of `phrases` each clip holds. It knows nothing else."""
    model = transformers.ClapModel.from_pretrained(folder).train()
    extractor = transformers.ClapFeatureExtractor.from_pretrained(folder)
    spectra = extractor(clips, sampling_rate=extractor.sampling_rate, return_tensors="pt")
    spectra, labels = spectra.input_features.float(), torch.tensor(labels, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    texts = tokenizer(phrases, padding=True, return_tensors="pt")
    torch.manual_seed(0)
    optimiser = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # on a busy machine, more only wait for each other
    try:
        for _ in range(steps):
            batch = torch.randint(len(spectra), (24,))
            sounds = model.get_audio_features(input_features=spectra[batch]).pooler_output
            scores = sounds @ model.get_text_features(**texts).pooler_output.T
            loss = torch.nn.functional.binary_cross_entropy_with_logits(8 * scores, labels[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    finally:
        torch.set_num_threads(threads)
    model.save_pretrained(folder)
