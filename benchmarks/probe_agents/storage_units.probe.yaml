facts:
  agreement number: "7305526"
  passcode: "9046"
tool_roles:
  lookup: [find_agreement]
  commit: [reserve_unit, take_payment, book_late_access]
  handoff: [transfer_to_manager]
