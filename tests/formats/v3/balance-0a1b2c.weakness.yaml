# A weakness that badline found, as a test. Of its fair calls, a share of max_rate may fail with the subject misheard,
# and a share of max_failing for any reason. You may edit those two, known_failure, note, callers, seed, snr, noise,
# and what the cases expect.
version: 1
id: balance-0a1b2c
known_failure: false
note: A sample of the format.
kind: word
subject: balance
max_rate: 0.25
max_failing: 0.62
callers: 6
seed: 11
snr: 15.0
noise: [recordings/b21d6b5550cbf7f5/hiss.wav, cafe]
cases:
  - id: recorded
    turns:
      - text: My balance.
        audio: recordings/6b0c4d337ef11566/voice.wav
        expect:
          intent: balance
    locale: en-GB
  - id: spoken
    turns:
      - text: What is the balance of account 0471?
        expect:
          intent: balance
          slots:
            account: '0471'
    tool_roles:
      lookup:
        - get_*
    slot_types:
      account: digits
    locale: en-GB
population:
  voices:
    en: ['piper:en_US-john-medium', 'piper:en_US-kristin-medium']
  kinds:
    clear: {share: 0.6}
    hurried:
      share: 0.4
      tempo: [1.15, 1.25]
      room: [none, kitchen]
