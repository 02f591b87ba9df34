facts:
  job number: "71259"
  passcode: "3086"
tool_roles:
  lookup: [find_job]
  commit: [book_move, order_boxes, reschedule_move]
  handoff: [transfer_to_office]
