facts:
  order number: "48213"
  PIN: "5926"
tool_roles:
  lookup: [find_order]
  commit: [place_order, move_collection, cancel_order]
  handoff: [transfer_to_counter]
