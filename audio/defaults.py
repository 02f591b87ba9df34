"""What is used when none is named. These stand apart so that --help needs no NumPy."""

DEFAULT_VOICES = ("piper:en_US-bryce-medium", "piper:en_US-john-medium", "piper:en_US-kristin-medium")
SERVED_VOICE = "piper:en_US-ljspeech-medium"
DEFAULT_NOISES = ("cafe", "street", "train", "office", "wind", "rain")
DEFAULT_RECOGNISER = "whisper:base"
