facts:
  pupil number: "39027"
tool_roles:
  lookup: [find_pupil]
  commit: [book_lesson, buy_hours, book_mock_test]
  handoff: [transfer_to_office]
