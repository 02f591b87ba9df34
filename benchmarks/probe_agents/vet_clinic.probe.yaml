facts:
  client number: "482913"
  PIN: "5172"
tool_roles:
  lookup: [find_client]
  commit: [book_appointment, order_refill, book_boarding]
  handoff: [transfer_to_reception]
