facts:
  member number: "730542"
  phone PIN: "8164"
tool_roles:
  lookup: [verify_member]
  commit: [send_transfer, open_certificate, book_appointment]
  handoff: [transfer_to_member_services]
