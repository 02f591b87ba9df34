version: 1
suite: calls.csv

snr: 15
noise: cafe
min_pass_rate: 0.7

tool_roles:
  lookup: [verify_caller, get_*]
  commit: [transfer_funds, pay_bill, order_checks, send_pin_reset, freeze_account, open_fraud_case, block_card]
