"""Named scenes: effects that come together in real calls, each inside the fair envelope."""

from typing import Any

SCENE_TAG = "scene"
CALLER_TAG = "caller_kind"
NO_SCENE = "none"

# None of them changes what is synthesised, so each suits every voice, and recordings too.
SCENES: dict[str, dict[str, Any]] = {
    "commuter": {"noise": "train", "snr_db": 10, "tempo": 1.15, "line": "gsm", "loss_percent": 2},
    "driving": {"noise": "street", "snr_db": 15, "room": "car", "cut_off_ms": 60, "line": "gsm"},
    "speakerphone": {"noise": "office", "snr_db": 20, "room": "living-room", "quiet_db": 10},
    "bad-mobile": {"noise": "wind", "snr_db": 20, "clipping_db": 6, "line": "gsm", "loss_percent": 5},
    "busy-cafe": {"noise": "cafe", "snr_db": 12, "talker_snr_db": 15, "line": "opus"},
    "home": {"noise": "rain", "snr_db": 25, "room": "kitchen", "burst": "dog", "burst_snr_db": 6},
}
"""Fields of `Recipe`, by the scene's name."""
