facts:
  booking reference: "35871"
  PIN: "6203"
tool_roles:
  lookup: [find_booking]
  commit: [book_crossing, change_booking, add_vehicle]
  handoff: [transfer_to_port]
