facts:
  account number: "66315"
  security code: "7408"
tool_roles:
  lookup: [find_account]
  commit: [reserve_tool, extend_hire, take_payment]
  handoff: [transfer_to_branch]
