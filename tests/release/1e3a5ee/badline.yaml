# Every key of the release. The tests give the same values as keywords, and fill in PEER.
version: 1
suite: spoken.yaml
agent: demo-menu
out: out
overwrite: false
resume: false
shard: 1/1
cluster: tcp://PEER
workers: 1
seed: 3
stems: false
text_only: false
repeat: 2
concurrency: 2
calls_per_minute: 600

scene: [none, commuter]
voice: piper:en_US-john-medium
snr: [20, 10]
noise: cafe
rewording: 1
accent: french
mumble: 0.4
fillers: 1
restart: 2
number_pause: 600
tempo: 1.2
pitch: -2
engine: librosa
quiet: 10
clipping: 12
cut_off: 60
room: car
talker: 15
burst: beep
burst_at: 0.3
burst_snr: 6
line: gsm
loss: 2
loss_run: 5

asr: whisper:base
asr_model: whisper-1
asr_key_env: SECRET
device: auto
language: en

min_pass_rate: {all: 0.85, snr=20: 0.95}
max_wrong: 2
max_latency: {p50: 800, p95: 1500}
max_wer: 0.3
intents: {balance: your balance}
handoff_patterns: [a colleague]
reprompt_patterns: [come again]

timeout: 10
import_timeout: 60
http:
  headers: {X-Team: voice}
  request: {query: "{text}"}
  response: {text: a, intent: b, slots: c, tool_calls: d, heard: e}
chat:
  model: small
  system_prompt: Be brief.
  tools: &tools
    get_balance:
      description: The balance.
      parameters: {type: object, properties: {account: {type: string}}}
      fixtures:
        - when: {account: savings}
          returns: {balance: "120"}
      result: unknown
  respond: {intents: [balance], decisions: [refuse]}
  tool_calling: json
  api_key_env: SECRET
  temperature: 0.5
  max_tool_rounds: 4
  extra_body: {user: tests}
phone:
  greeting_wait: 2
  end_of_turn: 0.8
  from_number: "+15555550110"
  to_number: "+15555550111"
  report_url: http://PEER/calls/{call_id}
twilio:
  auth_token_env: SECRET
  account_sid: AC00000000000000000000000000000001
  method: GET
  parameters: {tenant: a}
sip:
  user: tester
  password_env: SECRET
realtime:
  model: small
  instructions: Be brief.
  tools: *tools
  api_key_env: SECRET
  audio_format: pcm
  greets: true
  session: {voice: a}

budget: 50
strategy: random
effects: [noise, tempo]
max_effects: 2
shrink_share: 0.5
max_edits: 10

llm: http://PEER/v1
llm_model: small
llm_key_env: SECRET
llm_timeout: 30
llm_budget: 0
llm_cache: false
llm_roles: [caller, extractor, writer, judge]

openers: spoken.yaml
facts: {last four digits: "4821"}
statements: statements.yaml
instructions: instructions.yaml
audit: spec.yaml
selector: random
reward: faults
