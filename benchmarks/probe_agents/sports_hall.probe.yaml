facts:
  membership number: "304917"
  PIN: "5823"
tool_roles:
  lookup: [find_member, check_pin]
  commit: [book_court, cancel_booking, top_up]
  handoff: [transfer_to_reception]
