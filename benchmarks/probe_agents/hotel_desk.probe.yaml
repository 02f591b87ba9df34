facts:
  booking reference: "482913"
  PIN: "5170"
tool_roles:
  lookup: [find_booking]
  commit: [book_room, late_checkout, cancel_booking]
  handoff: [transfer_to_reception]
