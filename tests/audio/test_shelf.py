import numpy as np

from backend.audio.shelf import Shelf
from backend.audio.sound import Sound


def test_a_clip_on_show_is_decoded_once_and_the_others_are_let_go():
    shelf, decoded = Shelf(), []

    def get(key):
        return shelf.get(key, lambda: decoded.append(key) or Sound(np.ones((9, 1), "f4"), 8000))

    on_show = get("pinned")
    for key in range(200):
        get(key)
    assert get("pinned") is on_show and decoded.count("pinned") == 1
    get(0), get(199)
    assert (decoded.count(0), decoded.count(199)) == (2, 1)
