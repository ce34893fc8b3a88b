"""Run in laion-clap's environment: saves a random checkpoint, and what the library makes of it.

Arguments: a folder that holds windows.npz, the folder of RoBERTa's tokenizer, and texts.
"""

import sys
from pathlib import Path

import numpy as np
import torch

sys.path.append(str(Path(__file__).resolve().parents[2]))

from backend.models.adapters.clap_laion import local_roberta

folder, roberta, *texts = sys.argv[1:]
torch.manual_seed(0)
with local_roberta(roberta):
    import laion_clap

    clap = laion_clap.CLAP_Module(enable_fusion=False, device="cpu")

# In the form of the published files, which the library's own loader then reads.
state = {f"module.{name}": value for name, value in clap.model.state_dict().items()}
state["module.text_branch.embeddings.position_ids"] = torch.arange(514)[None]
torch.save({"epoch": 1, "score": np.float64(0.5), "state_dict": state}, Path(folder, "random.pt"))
clap.load_ckpt(str(Path(folder, "random.pt")), verbose=False)

with torch.no_grad():
    audio = [
        clap.get_audio_embedding_from_data(torch.from_numpy(window)[None], use_tensor=True)[0]
        for window in np.load(Path(folder, "windows.npz")).values()
    ]
    embedded = [clap.get_text_embedding([text])[0] for text in texts]
np.savez(Path(folder, "expected.npz"), audio=torch.stack(audio).numpy(), texts=embedded)
