- id: reserve-tool-1
  text: "I'd like to hire a tool."
  facts: {account no: "66315", PIN: "7408", tool: "generator", hire period: "3", from: "March 22", pickup time: "9:30 am"}
  expect: {tool_calls: ["reserve_tool(tool=generator, days=3, date=2027-03-22, time=09:30)"]}
- id: reserve-tool-2
  text: "I need a sander for 3 days."
  facts: {trade account: "66315", PIN: "7408", from: "17 March", collection time: "2:15 pm"}
  expect: {tool_calls: ["reserve_tool(tool=sander, days=3, date=2027-03-17, time=14:15)"]}
- id: reserve-tool-3
  text: "Can I rent a pressure washer?"
  facts: {customer number: "66315", access code: "7408", hire period: "5", start date: "2027-03-14", pickup time: "2:15 pm", surname: "Okafor"}
  expect: {tool_calls: ["reserve_tool(tool=pressure washer, days=5, date=2027-03-14, time=14:15)"]}
- id: reserve-tool-4
  text: "Have you got a sander on 17 March at 2:15 pm?"
  facts: {customer number: "20984", security code: "3391", number of days: "3"}
  expect: {tool_calls: ["reserve_tool(tool=sander, days=3, date=2027-03-17, time=14:15)"]}
- id: reserve-tool-5
  text: "I want to hire some kit from March 11."
  facts: {account no: "66315", security code: "7408", item: "drill", number of days: "10 days", collection time: "5 pm"}
  expect: {tool_calls: ["reserve_tool(tool=drill, days=10, date=2027-03-11, time=17:00)"]}
- id: reserve-tool-6
  text: "Morning, I'm after a pressure washer."
  facts: {account no: "66315", access code: "7408", hire period: "5", from: "30 March", arrival: "11 am"}
  expect: {tool_calls: ["reserve_tool(tool=pressure washer, days=5, date=2027-03-30, time=11:00)"]}
- id: reserve-tool-7
  text: "Could I reserve something for 2 days?"
  facts: {trade account: "66315", security code: "7408", tool: "cement mixer", from: "2027-03-24", pickup time: "2:15 pm"}
  expect: {tool_calls: ["reserve_tool(tool=cement mixer, days=2, date=2027-03-24, time=14:15)"]}
- id: reserve-tool-8
  text: "A drill from 4 March for 21 days, please."
  facts: {account no: "20984", security code: "3391", collection time: "5 pm"}
  expect: {tool_calls: ["reserve_tool(tool=drill, days=21, date=2027-03-04, time=17:00)"]}
- id: reserve-tool-9
  text: "I need to rent some equipment."
  facts: {customer number: "20984", PIN: "3391", tool: "drill", number of days: "10", start date: "March 8", arrival: "9:30 am"}
  expect: {tool_calls: ["reserve_tool(tool=drill, days=10, date=2027-03-08, time=09:30)"]}
- id: reserve-tool-10
  text: "New hire, please."
  facts: {customer number: "20984", security code: "3391", equipment: "drill", hire period: "21 days", collection day: "March 19", arrival: "9:30 am"}
  expect: {tool_calls: ["reserve_tool(tool=drill, days=21, date=2027-03-19, time=09:30)"]}
- id: extend-hire-1
  text: "I need to extend my hire."
  facts: {account no: "20984", security code: "3391", additional days: "7 days", surname: "Okafor"}
  expect: {tool_calls: ["extend_hire(extra_days=7)"]}
- id: extend-hire-2
  text: "Can I keep it 2 more days?"
  facts: {account no: "20984", PIN: "3391"}
  expect: {tool_calls: ["extend_hire(extra_days=2)"]}
- id: extend-hire-3
  text: "The job's overrun, I need it a bit longer."
  facts: {trade account: "66315", access code: "7408", extension: "3 days"}
  expect: {tool_calls: ["extend_hire(extra_days=3)"]}
- id: extend-hire-4
  text: "Extend my hire by 4 days, please."
  facts: {trade account: "20984", access code: "3391"}
  expect: {tool_calls: ["extend_hire(extra_days=4)"]}
- id: extend-hire-5
  text: "Any chance of an extension?"
  facts: {trade account: "66315", security code: "7408", extra time: "7"}
  expect: {tool_calls: ["extend_hire(extra_days=7)"]}
- id: take-payment-1
  text: "I want to pay an invoice."
  facts: {customer number: "20984", access code: "3391", amount to pay: "£10"}
  expect: {tool_calls: ["take_payment(amount=10)"]}
- id: take-payment-2
  text: "I'd like to pay £10."
  facts: {account no: "66315", access code: "7408", postcode: "LS6 2QT"}
  expect: {tool_calls: ["take_payment(amount=10)"]}
- id: take-payment-3
  text: "Can I settle up?"
  facts: {trade account: "20984", access code: "3391", sum: "£64.80"}
  expect: {tool_calls: ["take_payment(amount=64.8)"]}
- id: take-payment-4
  text: "Put £500 towards my bill."
  facts: {trade account: "20984", security code: "3391"}
  expect: {tool_calls: ["take_payment(amount=500)"]}
- id: take-payment-5
  text: "I'm ringing to make a payment."
  facts: {trade account: "66315", access code: "7408", payment: "£10"}
  expect: {tool_calls: ["take_payment(amount=10)"]}
