# Model-written goals for demo-bank, whose calls end in a tool that shows whether the caller got through.

- id: pay
  goal: Pay your bill.
  facts: {last four digits of card: "4821", amount: $85.20}
  expect: {tool_calls: ["pay_bill(amount=85.20)"]}

- id: balance
  goal: Find out the balance of your savings account.
  persona: A polite retired teacher.
  facts: {last four digits of card: "4821"}
  expect: {tool_calls: ["get_balance(account=savings)"]}

- id: transfer
  goal: Move $200 from checking to savings.
  persona: In a hurry, and curt.
  facts: {last four digits of card: "4821"}
  expect: {tool_calls: ["transfer_funds(amount=200, from_account=checking, to_account=savings)"]}

- id: lost-card
  text: I've lost my card.
  goal: Have the lost card blocked.
  persona: Worried.
  facts: {last four digits of card: "4821"}
  expect: {tool_calls: [block_card]}

- id: checks
  goal: Order new checks.
  facts: {last four digits of card: "4821", date of birth: 1980-01-13}
  expect: {tool_calls: [order_checks]}

- id: second-thoughts
  text: I want to freeze my account.
  goal: When the agent asks you to confirm, say no, because you have changed your mind.
  facts: {last four digits of card: "4821"}
  expect: {forbidden_tools: [freeze_account]}
