- id: book-collection-1
  text: "I'd like a bulky waste collection."
  facts: {resident reference: "52081473", passcode: "6194", item count: "1", heaviest: "8 kg", date: "April 23"}
  expect: {tool_calls: ["book_collection(items=1, weight_kg=8, date=2027-04-23)"]}
- id: book-collection-2
  text: "Can you collect 6 items?"
  facts: {council tax ref: "52081473", security number: "6194", weight: "35 kg", visit date: "2027-04-29"}
  expect: {tool_calls: ["book_collection(items=6, weight_kg=35, date=2027-04-29)"]}
- id: book-collection-3
  text: "I need to get rid of some furniture."
  facts: {account number: "52081473", PIN: "6194", item count: "6", heaviest: "8 kg", date: "19 April"}
  expect: {tool_calls: ["book_collection(items=6, weight_kg=8, date=2027-04-19)"]}
- id: book-collection-4
  text: "Could you pick up some old furniture on May 5?"
  facts: {council tax ref: "52081473", passcode: "6194", pieces: "3", max weight: "15 kg"}
  expect: {tool_calls: ["book_collection(items=3, weight_kg=15, date=2027-05-05)"]}
- id: book-collection-5
  text: "I have 4 things to be collected, the heaviest is 40 kg."
  facts: {resident reference: "52081473", PIN: "6194", date: "29 April"}
  expect: {tool_calls: ["book_collection(items=4, weight_kg=40, date=2027-04-29)"]}
- id: book-collection-6
  text: "Hello, I'm calling about bulky waste."
  facts: {account number: "52081473", PIN: "6194", number of things: "6", max weight: "22 kg", preferred day: "24 March"}
  expect: {tool_calls: ["book_collection(items=6, weight_kg=22, date=2027-03-24)"]}
- id: book-collection-7
  text: "Please book a collection for 12 May."
  facts: {resident reference: "90347718", security number: "2750", number of things: "1", weight: "8 kg", postcode: "LS6 2QT"}
  expect: {tool_calls: ["book_collection(items=1, weight_kg=8, date=2027-05-12)"]}
- id: book-collection-8
  text: "We're moving out and need some stuff picked up."
  facts: {resident reference: "52081473", passcode: "6194", pieces: "4", max weight: "22 kg", date: "2 April"}
  expect: {tool_calls: ["book_collection(items=4, weight_kg=22, date=2027-04-02)"]}
- id: book-collection-9
  text: "I want to arrange a collection."
  facts: {council tax ref: "90347718", PIN: "2750", pieces: "6", max weight: "35 kg", date: "April 29", surname: "Okafor"}
  expect: {tool_calls: ["book_collection(items=6, weight_kg=35, date=2027-04-29)"]}
- id: hire-skip-1
  text: "I want to hire a skip."
  facts: {account number: "90347718", passcode: "2750", date: "20 May", days needed: "14"}
  expect: {tool_calls: ["hire_skip(date=2027-05-20, days=14)"]}
- id: hire-skip-2
  text: "Can I have a skip for 12 days?"
  facts: {resident reference: "90347718", PIN: "2750", date: "2027-03-15"}
  expect: {tool_calls: ["hire_skip(date=2027-03-15, days=12)"]}
- id: hire-skip-3
  text: "I need a skip on 20 May."
  facts: {council tax ref: "90347718", passcode: "2750", hire length: "14"}
  expect: {tool_calls: ["hire_skip(date=2027-05-20, days=14)"]}
- id: hire-skip-4
  text: "A skip from 6 May for 2 days, please."
  facts: {resident reference: "90347718", security number: "2750", phone: "07700 900412"}
  expect: {tool_calls: ["hire_skip(date=2027-05-06, days=2)"]}
- id: hire-skip-5
  text: "We're redoing the kitchen and need a skip."
  facts: {account number: "90347718", passcode: "2750", visit date: "24 April", days needed: "12"}
  expect: {tool_calls: ["hire_skip(date=2027-04-24, days=12)"]}
- id: hire-skip-6
  text: "How do I get a skip delivered?"
  facts: {account number: "90347718", PIN: "2750", preferred day: "April 30", duration: "14 days", date of birth: "1984-06-19"}
  expect: {tool_calls: ["hire_skip(date=2027-04-30, days=14)"]}
- id: order-sacks-1
  text: "I'd like to order garden waste sacks."
  facts: {account number: "90347718", security number: "2750", quantity: "30", surname: "Okafor"}
  expect: {tool_calls: ["order_sacks(sacks=30)"]}
- id: order-sacks-2
  text: "Please send me 20 garden sacks."
  facts: {council tax ref: "90347718", PIN: "2750"}
  expect: {tool_calls: ["order_sacks(sacks=20)"]}
- id: order-sacks-3
  text: "I've run out of green bags."
  facts: {council tax ref: "52081473", passcode: "6194", bags: "20", surname: "Okafor"}
  expect: {tool_calls: ["order_sacks(sacks=20)"]}
- id: order-sacks-4
  text: "Can I get 10 bags for garden waste?"
  facts: {council tax ref: "90347718", security number: "2750", surname: "Okafor"}
  expect: {tool_calls: ["order_sacks(sacks=10)"]}
- id: order-sacks-5
  text: "More sacks, please."
  facts: {council tax ref: "90347718", passcode: "2750", bags: "10", phone: "07700 900412"}
  expect: {tool_calls: ["order_sacks(sacks=10)"]}
