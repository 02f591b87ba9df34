# The recording is cut from samples/clips/clean.wav. The case has no id, so that its id is badline's own.
- audio: recording.flac
  intent: balance
