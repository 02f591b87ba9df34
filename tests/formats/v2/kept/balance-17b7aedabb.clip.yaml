# A call kept by badline. You may edit known_failure, note, and what the case expects.
version: 1
id: balance-17b7aedabb
known_failure: false
case:
  id: balance
  turns:
  - text: Balance.
    expect:
      intent: balance
  locale: en-GB
  facts:
    date of birth: 03/04/1980
  habit:
  - terse
  patience: 2
recipe:
  voice: piper:en_US-kristin-medium
  noise: hiss.wav
  snr_db: 30.0
  seed: 3161378106
observed:
  agent: audio:agents.py:Bank
  outcome: wrong
  reason: expected intent "balance", got "transfer"
clips:
  turn1:
    audio_filepath: balance-17b7aedabb.wav
    sha256: e437081b05c949c1cffa3039463b446d071d1f083c4bdeb3561003627c8bfd9a
    duration: 1.6244
    speech:
    - 0.46
    - 1.08
    measured_snr_db: 30.0
    stoi: 0.986
    worst_local_snr_db: 21.9
    clean_filepath: clean-cc331991ba48c728.wav
    clean_sha256: cc331991ba48c72833fc460b56f3f8727cbe4f95a31f1e400ab3bda69785d30b
  date-of-birth-1:
    audio_filepath: balance-17b7aedabb.date-of-birth-1.wav
    sha256: c16603d6d03674e990aa7715ce6a82f28a9e5177a8343bd9a71a6cae8f7e20a2
    duration: 3.4122
    speech:
    - 0.45
    - 2.89
    measured_snr_db: 30.0
    stoi: 0.992
    worst_local_snr_db: 20.1
    clean_filepath: clean-6a76a315aeca8bbc.wav
    clean_sha256: 6a76a315aeca8bbc9b97831c8cff8602e7e9313795e285e4fec6ffceb8fcca7f
made_up:
  date-of-birth-1:
    text: 03/04/1980.
recordings:
  noise:
    path: recordings/b21d6b5550cbf7f5/hiss.wav
    sha256: b21d6b5550cbf7f557eeb04933bbc059cbf7b5638ec33db9b279aeb38de228fa
fingerprint: 93f1c8629de8bc92
