# demo-menu: what it listens for. Its tools and policies are those of bank.yaml.
version: 1

keys:
  "1": {intent: balance, values: {account: checking}}
  "2": {intent: balance, values: {account: savings}}
  "3": {intent: transactions}
  "4": {intent: transfer}
  "5": {intent: pay_bill}
  "6": {intent: report_lost_card}
  "7": {intent: report_fraud}
  "8": {intent: routing}
  "9": {intent: help}
  "0": {intent: agent}
  "*": {intent: repeat}
confirmation_keys: {"1": "yes", "2": "no"}

# The first request keyword in the caller's words wins. Of two that start together, the longer wins.
keywords:
  balance: [balance, balances, how much money]
  transactions: [transaction, transactions, activity, purchases, statement]
  spending_history: [spend, spent, spending]
  transfer: [transfer, move, send]
  pay_bill: [pay, make a payment, bill pay, bill payment]
  bill_balance: [owe, bill balance, bill amount, amount due, how much is my bill]
  bill_due: [due, due date, deadline]
  min_payment: [minimum]
  interest_rate: [interest, rate, rates, apr]
  routing: [routing, aba]
  order_checks: [checks, checkbook, checkbooks, check book, cheques]
  pin_change: [pin]
  freeze_account: [freeze, lock, block]
  account_blocked: [blocked, locked, frozen, on hold]
  report_fraud: [fraud, fraudulent, unauthorized, suspicious, dispute]
  report_lost_card: [lost, stolen, stole, missing]
  account_number: [account number]
  phone_number: [phone number, telephone number]
  zip_code: [zip, zipcode, postal code]
  agent: [agent, operator, representative, person, human, customer service, transfer me]
  "yes": ["yes", yeah, yep, correct, right, sure, okay, ok]
  "no": ["no", nope, wrong, incorrect, not right, not correct, isn't right, isn't correct]
  repeat: [repeat, again]
  help: [help, options, menu]
  stop: [stop, cancel, goodbye, never mind, that's all, that's everything, no that's all, no that's everything]

overrides:
  name: demo-menu
  replies:
    menu: >-
      Say what you need, or press 1 for your checking balance, 2 for your savings balance, 3 for transactions,
      4 for transfers, 5 to pay a bill, 6 for a lost card, 7 for fraud, 8 for the routing number, 9 for more options,
      or 0 for the operator.
  slots:
    card_digits: {prompt: Say or enter the last four digits of your card.}
    amount: {prompt: "Say or enter the amount in dollars. For a decimal point, press star."}
    from_account: {prompt: "From which account? Press 1 for checking or 2 for savings, or say its name."}
  intents:
    transfer:
      confirm: "{amount} from {from_account} to {to_account}. Is that right? Press 1 for yes or 2 for no."
    pay_bill:
      confirm: "A payment of {amount}. Is that right? Press 1 for yes or 2 for no."
    freeze_account:
      confirm: "Freeze your account. Is that right? Press 1 for yes or 2 for no."
    report_lost_card:
      confirm: "Block your card. Is that right? Press 1 for yes or 2 for no."
    help:
      reply: You can also say spending, amount due, due date, minimum payment, interest, checks, PIN or freeze.
