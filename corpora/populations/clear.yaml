# Callers who all speak clearly, into a good handset in a dry room. They flatter an agent.
version: 1
voices:
  en:
    - piper:en_US-bryce-medium
    - piper:en_US-john-medium
    - piper:en_US-kristin-medium
    - piper:en_US-ljspeech-medium
    - kokoro:af_aoede
    - kokoro:af_heart
    - kokoro:af_jessica
    - kokoro:af_river
    - kokoro:af_sarah
    - kokoro:am_adam
    - kokoro:am_echo
    - kokoro:am_eric
    - kokoro:am_fenrir
    - kokoro:am_michael
    - kokoro:am_onyx
    - kokoro:bf_alice
    - kokoro:bf_emma
    - kokoro:bf_lily
    - kokoro:bm_daniel
    - kokoro:bm_george
    - kokoro:bm_lewis
kinds:
  clear:
    tempo: [0.95, 1, 1.05]
    pitch: [-1, 0, 1]
