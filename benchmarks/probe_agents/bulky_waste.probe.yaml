facts:
  council tax reference: "52081473"
  passcode: "6194"
tool_roles:
  lookup: [lookup_resident]
  commit: [book_collection, hire_skip, order_sacks]
  handoff: [transfer_to_officer]
