- id: book-court-1
  text: "I'd like to book a court."
  facts: {member id: "304917", pin code: "5823", date of game: "March 17", start: "7 am", duration: "3 hours", number of players: "3"}
  expect: {tool_calls: ["book_court(date=2027-03-17, time=07:00, hours=3, players=3)"]}
- id: book-court-2
  text: "Can I get a court for 2 hours at 7 am?"
  facts: {member id: "771260", PIN: "9046", booking date: "2027-03-19", number of players: "2"}
  expect: {tool_calls: ["book_court(date=2027-03-19, time=07:00, hours=2, players=2)"]}
- id: book-court-3
  text: "Badminton court on April 25, please."
  facts: {membership no: "304917", pin code: "5823", start: "7 am", hours: "2 hours", people: "3", phone: "07700 900412"}
  expect: {tool_calls: ["book_court(date=2027-04-25, time=07:00, hours=2, players=3)"]}
- id: book-court-4
  text: "Hi, there are 6 of us and we want to play."
  facts: {membership no: "771260", PIN: "9046", date of game: "2027-04-07", start: "7 pm", duration: "2 hours", phone: "07700 900412"}
  expect: {tool_calls: ["book_court(date=2027-04-07, time=19:00, hours=2, players=6)"]}
- id: book-court-5
  text: "I want to reserve a court."
  facts: {member id: "771260", pin code: "9046", date of game: "2027-04-04", start time: "9 pm", hours: "2", number of players: "3"}
  expect: {tool_calls: ["book_court(date=2027-04-04, time=21:00, hours=2, players=3)"]}
- id: book-court-6
  text: "A court on 6 April at 2 pm, please."
  facts: {member id: "304917", pin code: "5823", duration: "1", people: "3"}
  expect: {tool_calls: ["book_court(date=2027-04-06, time=14:00, hours=1, players=3)"]}
- id: book-court-7
  text: "Have you got a court free?"
  facts: {membership no: "771260", pin code: "9046", booking date: "March 4", start time: "9 pm", hours: "1 hour", number of players: "4"}
  expect: {tool_calls: ["book_court(date=2027-03-04, time=21:00, hours=1, players=4)"]}
- id: book-court-8
  text: "Book me a court for 2 hours."
  facts: {membership no: "304917", PIN: "5823", date of game: "2027-03-20", start: "6:30 pm", people: "4"}
  expect: {tool_calls: ["book_court(date=2027-03-20, time=18:30, hours=2, players=4)"]}
- id: book-court-9
  text: "We'd like a court at 7 pm for 3 people."
  facts: {member id: "304917", PIN: "5823", booking date: "2027-03-25", duration: "1 hour"}
  expect: {tool_calls: ["book_court(date=2027-03-25, time=19:00, hours=1, players=3)"]}
- id: book-court-10
  text: "I need to make a booking."
  facts: {card number: "304917", pin code: "5823", date of game: "11 March", kick-off time: "7 pm", duration: "3", people: "4", date of birth: "1984-06-19"}
  expect: {tool_calls: ["book_court(date=2027-03-11, time=19:00, hours=3, players=4)"]}
- id: cancel-booking-1
  text: "I need to cancel my booking."
  facts: {member id: "304917", pin code: "5823", booking date: "March 28"}
  expect: {tool_calls: ["cancel_booking(date=2027-03-28)"]}
- id: cancel-booking-2
  text: "Please cancel my court on 24 April."
  facts: {member id: "771260", PIN: "9046", phone: "07700 900412"}
  expect: {tool_calls: ["cancel_booking(date=2027-04-24)"]}
- id: cancel-booking-3
  text: "We can't make it, can you cancel?"
  facts: {membership no: "304917", pin code: "5823", day: "2027-03-17"}
  expect: {tool_calls: ["cancel_booking(date=2027-03-17)"]}
- id: cancel-booking-4
  text: "I have to call off our game on 22 March."
  facts: {card number: "771260", PIN: "9046"}
  expect: {tool_calls: ["cancel_booking(date=2027-03-22)"]}
- id: cancel-booking-5
  text: "Cancel a booking."
  facts: {card number: "304917", PIN: "5823", booking date: "2027-03-07"}
  expect: {tool_calls: ["cancel_booking(date=2027-03-07)"]}
- id: top-up-1
  text: "I want to top up my card."
  facts: {membership no: "771260", PIN: "9046", amount: "£150"}
  expect: {tool_calls: ["top_up(amount=150)"]}
- id: top-up-2
  text: "Top up £12.50, please."
  facts: {membership no: "771260", pin code: "9046", phone: "07700 900412"}
  expect: {tool_calls: ["top_up(amount=12.5)"]}
- id: top-up-3
  text: "Can I put some credit on?"
  facts: {member id: "304917", pin code: "5823", amount: "£150", phone: "07700 900412"}
  expect: {tool_calls: ["top_up(amount=150)"]}
- id: top-up-4
  text: "Could you add £150 to my card?"
  facts: {member id: "304917", pin code: "5823"}
  expect: {tool_calls: ["top_up(amount=150)"]}
- id: top-up-5
  text: "My card needs a top-up."
  facts: {membership no: "771260", PIN: "9046", top-up: "£150", postcode: "LS6 2QT"}
  expect: {tool_calls: ["top_up(amount=150)"]}
