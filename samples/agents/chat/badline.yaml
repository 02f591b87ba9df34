# A prompt and its tools, on any OpenAI-compatible server. From this folder:
#   badline run YOUR_SUITE --out run
agent: chat+http://127.0.0.1:8080/v1
timeout: 60

tool_roles:
  lookup: [get_balance]
  commit: [pay_bill]

chat:
  model: local-model
  # api_key_env: MY_API_KEY
  temperature: 0
  system_prompt: |
    You answer the phone for a bank, in one short sentence.
    You read a transcript that may be misheard, so confirm an amount before you pay it.
  tools:
    get_balance:
      description: The balance of the caller's account.
      result: '{"dollars": 120.5, "overdrawn": false}'  # JSON text keeps numbers and booleans.
    pay_bill:
      description: Pay the caller's bill.
      parameters:
        type: object
        properties:
          amount: {type: number, minimum: 1}
        required: [amount]
        additionalProperties: false
      result: paid
