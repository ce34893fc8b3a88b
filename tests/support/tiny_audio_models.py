"""The real audio libraries' classes at a tiny size, with seeded random weights.

Run by path in the audio environment, in an empty folder. Each checkpoint is saved under the name
and in the layout of the published one, so that the folder can stand for the hub.
"""

import json
import string
import sys
from pathlib import Path

import diffusers
import sentencepiece
import spacy
import torch
import transformers
from omegaconf import OmegaConf
from safetensors.torch import save_file, save_model
from tangoflux.model import TangoFlux

sys.modules["laion_clap"] = None  # audiocraft would import it, and it fetches tokenizers
from audiocraft.models import builders  # noqa: E402


def t5(name, width):
    folder = Path(name)
    folder.mkdir(parents=True)
    with (folder / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([f"{string.ascii_letters} {string.digits},.'-"]),
            model_writer=file,
            vocab_size=80,
            hard_vocab_limit=False,
            character_coverage=1.0,
            **{"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1, "minloglevel": 2},
        )
    tokenizer = transformers.T5Tokenizer(
        str(folder / "spiece.model"), extra_ids=0, model_max_length=64
    )
    config = transformers.T5Config(
        vocab_size=len(tokenizer), d_model=width, d_kv=8, d_ff=32, num_layers=1, num_heads=2
    )
    model = transformers.T5EncoderModel(config).eval()
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return model, tokenizer


def codec(rate):
    seanet = {"dimension": 8, "n_filters": 2, "n_residual_layers": 1, "lstm": 1}
    return {
        "device": "cpu",
        "compression_model": "encodec",
        "encodec": {
            "autoencoder": "seanet",
            "quantizer": "rvq",
            "sample_rate": rate,
            "channels": 1,
        },
        "seanet": {**seanet, "ratios": [8, 5, 4, rate // 8000], "encoder": {}, "decoder": {}},
        "rvq": {"n_q": 4, "bins": 512, "kmeans_init": False},
    }


def language_model(text_encoder, window, normalise):
    """As audiocraft's own configurations have it, in all but size."""
    conditioner = {"name": text_encoder, "finetune": False, "normalize_text": normalise}
    return {
        "device": "cpu",
        "dtype": "float32",
        "lm_model": "transformer_lm",
        "dataset": {"segment_duration": window},
        "transformer_lm": {
            **{"n_q": 4, "card": 512, "dim": 16, "num_heads": 2, "num_layers": 2},
            **{"causal": True, "memory_efficient": True, "norm_first": True, "dropout": 0.0},
            **{"bias_attn": False, "bias_ff": False, "bias_proj": False, "weight_init": "gaussian"},
        },
        "codebooks_pattern": {"modeling": "delay", "delay": {"delays": [0, 1, 2, 3]}},
        "attribute_dropout": {},
        "classifier_free_guidance": {"training_dropout": 0.1, "inference_coef": 3.0},
        "fuser": {"sum": [], "prepend": [], "cross": ["description"], "input_interpolate": []},
        "conditioners": {"description": {"model": "t5", "t5": conditioner}},
    }


def audiocraft(name, rate, text_encoder, window, *, as_text, normalise=False):
    """MusicGen's files hold their configuration as text, and AudioGen's as objects."""
    Path(name).mkdir(parents=True)
    for file, build, keys in (
        ("compression_state_dict.bin", builders.get_compression_model, codec(rate)),
        ("state_dict.bin", builders.get_lm_model, language_model(text_encoder, window, normalise)),
    ):
        config = OmegaConf.create(keys)
        saved = {"best_state": build(config).state_dict(), "version": "1.3.0", "exported": True}
        saved["xp.cfg"] = OmegaConf.to_yaml(config) if as_text else config
        torch.save(saved, Path(name, file))


def encodec():
    config = transformers.EncodecConfig(
        sampling_rate=32000,
        upsampling_ratios=[8, 5, 4, 4],
        target_bandwidths=[1.8],
        **{"codebook_size": 512, "hidden_size": 8, "num_filters": 2, "num_lstm_layers": 1},
    )
    model = transformers.EncodecModel(config)
    for quantizer in model.quantizer.layers:
        quantizer.codebook.embed.normal_(std=0.05)
    model.save_pretrained("facebook/encodec_32khz")


def english():
    """Saved under the package's name too, which is where a direct call looks."""
    language = spacy.blank("en")
    ruler = language.add_pipe("attribute_ruler")
    for word in ("dog", "barks", "rain", "drums", "long", "quiet", "drone"):
        ruler.add([[{"LOWER": word}]], {"LEMMA": word.removesuffix("s")})
    Path("spacy").mkdir()
    for folder in ("spacy/en_core_web_sm", "en_core_web_sm"):
        language.to_disk(folder)


def audioldm2():
    letters = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_letters, ","]
    Path("vocab.json").write_text(json.dumps({piece: at for at, piece in enumerate(letters)}))
    Path("merges.txt").write_text("#version: 0.2\n")
    small = {"hidden_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}
    clap = transformers.ClapConfig(
        text_config={**small, "vocab_size": 64, "intermediate_size": 8, "initializer_factor": 8.0},
        audio_config={"hidden_size": 16, "patch_embeds_hidden_size": 8, "depths": [1, 1]},
        projection_dim=16,
    )
    gpt2 = transformers.GPT2Config(n_embd=16, n_head=2, n_layer=1, vocab_size=8, max_new_tokens=8)
    vocoder = transformers.SpeechT5HifiGanConfig(
        model_in_dim=8,
        upsample_initial_channel=16,
        upsample_rates=[16, 10],
        upsample_kernel_sizes=[32, 20],
        **{"resblock_kernel_sizes": [3], "resblock_dilation_sizes": [[1, 3]]},
        **{"normalize_before": False, "initializer_range": 0.1},
    )
    encoder, tokenizer = t5("parts/audioldm2", 32)
    blocks = {"block_out_channels": (8, 16), "norm_num_groups": 4, "layers_per_block": 1}
    diffusers.AudioLDM2Pipeline(
        vae=diffusers.AutoencoderKL(
            **{"in_channels": 1, "out_channels": 1, "latent_channels": 4, **blocks},
            down_block_types=["DownEncoderBlock2D"] * 2,
            up_block_types=["UpDecoderBlock2D"] * 2,
        ),
        text_encoder=transformers.ClapModel(clap),
        text_encoder_2=encoder,
        projection_model=diffusers.AudioLDM2ProjectionModel(16, 32, 16),
        language_model=transformers.GPT2LMHeadModel(gpt2),
        tokenizer=transformers.RobertaTokenizer("vocab.json", "merges.txt", model_max_length=64),
        tokenizer_2=tokenizer,
        feature_extractor=transformers.ClapFeatureExtractor(),
        unet=diffusers.AudioLDM2UNet2DConditionModel(
            **{"sample_size": 32, "in_channels": 4, "out_channels": 4, **blocks},
            down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
            up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
            cross_attention_dim=([None, 16, 32], [None, 16, 32]),
            attention_head_dim=2,
        ),
        scheduler=diffusers.DDIMScheduler(
            **{"beta_start": 0.0015, "beta_end": 0.0195, "beta_schedule": "scaled_linear"},
            **{"clip_sample": False, "set_alpha_to_one": False, "steps_offset": 1},
        ),
        vocoder=transformers.SpeechT5HifiGan(vocoder),
    ).save_pretrained("cvssp/audioldm2")
    index = Path("cvssp/audioldm2/model_index.json")  # the published one names the older class
    index.write_text(index.read_text().replace("GPT2LMHeadModel", "GPT2Model"))
    transformers.GPT2Model(gpt2).save_pretrained("cvssp/audioldm2/language_model")


def stable_audio():
    encoder, tokenizer = t5("parts/stable-audio", 32)
    diffusers.StableAudioPipeline(
        vae=diffusers.AutoencoderOobleck(
            **{"encoder_hidden_size": 12, "decoder_channels": 3, "decoder_input_channels": 6},
            **{"downsampling_ratios": [16, 32], "channel_multiples": [2, 4]},
        ),
        text_encoder=encoder,
        projection_model=diffusers.StableAudioProjectionModel(32, 8, 0, 32),
        tokenizer=tokenizer,
        transformer=diffusers.StableAudioDiTModel(
            **{"sample_size": 48, "in_channels": 6, "out_channels": 6, "num_layers": 1},
            **{"attention_head_dim": 8, "num_attention_heads": 2, "time_proj_dim": 8},
            **{"num_key_value_attention_heads": 2, "global_states_input_dim": 16},
            **{"cross_attention_dim": 8, "cross_attention_input_dim": 8},
        ),
        scheduler=diffusers.CosineDPMSolverMultistepScheduler(),
    ).save_pretrained("stabilityai/stable-audio-open-1.0")


def tangoflux():
    """Its library fixes the size of its autoencoder, so that part is as large as the real one."""
    t5("google/flan-t5-large", 32)
    folder = Path("declare-lab/TangoFlux")
    folder.mkdir(parents=True)
    config = {"num_layers": 1, "num_single_layers": 1, "num_attention_heads": 1}
    config |= {"joint_attention_dim": 32, "audio_seq_len": 9}
    (folder / "config.json").write_text(json.dumps(config))
    save_model(TangoFlux(config), folder / "tangoflux.safetensors")
    save_file(diffusers.AutoencoderOobleck().state_dict(), folder / "vae.safetensors")


if __name__ == "__main__":
    torch.manual_seed(0)
    t5("t5-base", 768)
    t5("t5-large", 1024)
    encodec()
    english()
    audiocraft("facebook/musicgen-small", 32000, "t5-base", 30, as_text=True)
    audiocraft("facebook/audiogen-medium", 16000, "t5-large", 10, as_text=False)
    audiocraft("own", 32000, "t5-base", 30, as_text=True, normalise=True)
    torch.save({"pretrained": "facebook/encodec_32khz"}, "own/compression_state_dict.bin")
    audioldm2()
    stable_audio()
    tangoflux()
