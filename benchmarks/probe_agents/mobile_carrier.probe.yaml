facts:
  account number: "30571846"
  PIN: "9264"
tool_roles:
  lookup: [verify_account]
  commit: [add_data, buy_roaming, book_visit]
  handoff: [transfer_to_care]
