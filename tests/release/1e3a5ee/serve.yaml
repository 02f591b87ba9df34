# The keys that only `serve` reads.
host: 127.0.0.1
port: 0
greeting: Hello.
end_of_turn: 0.5
barge_in: false
