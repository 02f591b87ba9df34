- text: My zip code is 02139.
  intent: zip_code
  slots: {zip_code: 02139}
  tags: {area: address}
- turns:
    - I'd like to pay my bill.
    - silence: 1
    - keys: "1"
  answers:
    - when: is that right
      say: yes
  max_turns: 6
  expect:
    tool_calls:
      - pay_bill: {amount: 40}
    forbidden_tools: [transfer_funds]
