# Thirty model-written whole calls to the ferry booking line in ferry.py.

- id: book-1
  text: I'd like to book a crossing.
  facts:
    from: Fishguard
    arrival port: Rosslare
    travel date: 17 February 2027
    departure time: "1:50 pm"
    adults: 2
    child passengers: 2
    taking a car: no
    family name: Abbott
    loyalty number: "7000363"
    email: family@example.com
  expect:
    tool_calls:
      - book_crossing: {origin: fishguard, destination: rosslare, day: 2027-02-17, time: "13:50", adults: 2, children: 2, vehicle: no, surname: Abbott}
    forbidden_tools: [accept_offer]

- id: book-2
  text: I need a ferry from Liverpool to Douglas.
  facts:
    departure port: Liverpool
    date: 2027-04-09
    sailing: "20:30"
    adult passengers: 1
    child passengers: 3
    vehicle: no
    family name: Okafor
    wheelchair access: yes
    loyalty number: "9170389"
  expect:
    tool_calls:
      - book_crossing: {origin: liverpool, destination: douglas, day: 2027-04-09, time: "20:30", adults: 1, children: 3, vehicle: no, surname: Okafor}
    forbidden_tools: [accept_offer]

- id: book-3
  text: Can I get tickets to Larne?
  facts:
    from: Cairnryan
    date: 2027-06-01
    time: "8:30 pm"
    adults: 3
    child passengers: 1
    vehicle: no
    surname: Delgado
  expect:
    tool_calls:
      - book_crossing: {origin: cairnryan, destination: larne, day: 2027-06-01, time: "20:30", adults: 3, children: 1, vehicle: no, surname: Delgado}
    forbidden_tools: [accept_offer]

- id: book-4
  text: Hello, I want to book a sailing on 18 April.
  facts:
    origin: Holyhead
    to: Dublin
    sailing: "10:45 am"
    adult passengers: 2
    kids: 2
    taking a car: no
    family name: MacLeod
    nationality: British
  expect:
    tool_calls:
      - book_crossing: {origin: holyhead, destination: dublin, day: 2027-04-18, time: "10:45", adults: 2, children: 2, vehicle: no, surname: MacLeod}
    forbidden_tools: [accept_offer]

- id: book-5
  text: I'd like to book a crossing.
  facts:
    from: Liverpool
    arrival port: Belfast
    date: 2027-06-14
    departure time: "5:00 pm"
    adults: 4
    children: 0
    vehicle: yes
    surname: Abbott
    wheelchair access: yes
    nationality: Irish
  expect:
    tool_calls:
      - book_crossing: {origin: liverpool, destination: belfast, day: 2027-06-14, time: "17:00", adults: 4, children: 0, vehicle: yes, surname: Abbott}
    forbidden_tools: [accept_offer]

- id: book-6
  text: I need a ferry from Holyhead to Dublin.
  facts:
    departure date: 2027-01-31
    departure time: "5:00 pm"
    adult passengers: 2
    children: 0
    vehicle: no
    family name: Patel
    wheelchair access: yes
    loyalty number: "3459371"
  expect:
    tool_calls:
      - book_crossing: {origin: holyhead, destination: dublin, day: 2027-01-31, time: "17:00", adults: 2, children: 0, vehicle: no, surname: Patel}
    forbidden_tools: [accept_offer]

- id: book-7
  text: Can I get tickets to Liverpool?
  facts:
    from: Belfast
    to: Liverpool
    date: 10 February 2027
    time: "1:50 pm"
    adult passengers: 4
    child passengers: 3
    vehicle: yes
    surname: Kowalski
    wheelchair access: no
  expect:
    tool_calls:
      - book_crossing: {origin: belfast, destination: liverpool, day: 2027-02-10, time: "13:50", adults: 4, children: 3, vehicle: yes, surname: Kowalski}
    forbidden_tools: [accept_offer]

- id: book-8
  text: Hello, I want to book a sailing on 29 May.
  facts:
    departure port: Douglas
    arrival port: Liverpool
    departure time: "07:30"
    adult passengers: 2
    kids: 3
    vehicle: no
    last name: Rahman
  expect:
    tool_calls:
      - book_crossing: {origin: douglas, destination: liverpool, day: 2027-05-29, time: "07:30", adults: 2, children: 3, vehicle: no, surname: Rahman}
    forbidden_tools: [accept_offer]

- id: book-9
  text: I'd like to book a crossing.
  facts:
    from: Holyhead
    arrival port: Dublin
    departure date: 2027-04-17
    time: "8:15 am"
    adult passengers: 4
    children: 1
    vehicle: yes
    last name: Thornton
  expect:
    tool_calls:
      - book_crossing: {origin: holyhead, destination: dublin, day: 2027-04-17, time: "08:15", adults: 4, children: 1, vehicle: yes, surname: Thornton}
    forbidden_tools: [accept_offer]

- id: change-1
  text: I need to change my booking.
  facts:
    booking reference: MZ5661
    travel date: 2027-02-06
    time: "08:15"
    email: sam@example.com
    loyalty number: "1360984"
  expect:
    tool_calls:
      - change_sailing: {reference: MZ5661, day: 2027-02-06, time: "08:15"}
    forbidden_tools: [accept_offer]

- id: change-2
  text: Can I move my crossing to 24 March?
  facts:
    booking reference: MD7612
    date: 2027-03-24
    time: "14:30"
    wheelchair access: no
    email: sam@example.com
  expect:
    tool_calls:
      - change_sailing: {reference: MD7612, day: 2027-03-24, time: "14:30"}
    forbidden_tools: [accept_offer]

- id: change-3
  text: We'd like to go on a different day.
  facts:
    booking ref: RD3826
    date: 8 July 2027
    time: "07:30"
  expect:
    tool_calls:
      - change_sailing: {reference: RD3826, day: 2027-07-08, time: "07:30"}
    forbidden_tools: [accept_offer]

- id: change-4
  text: I want to amend booking BZ7478.
  facts:
    date: 16 June 2027
    time: "2:30 pm"
    wheelchair access: no
  expect:
    tool_calls:
      - change_sailing: {reference: BZ7478, day: 2027-06-16, time: "14:30"}
    forbidden_tools: [accept_offer]

- id: change-5
  text: I need to change my booking.
  facts:
    confirmation code: KX3717
    travel date: 2027-03-21
    time: "07:30"
    nationality: British
    wheelchair access: yes
  expect:
    tool_calls:
      - change_sailing: {reference: KX3717, day: 2027-03-21, time: "07:30"}
    forbidden_tools: [accept_offer]

- id: change-6
  text: Can I move my crossing to 12 June?
  facts:
    booking ref: MX4508
    departure date: 2027-06-12
    time: "07:30"
    nationality: British
    wheelchair access: yes
  expect:
    tool_calls:
      - change_sailing: {reference: MX4508, day: 2027-06-12, time: "07:30"}
    forbidden_tools: [accept_offer]

- id: change-7
  text: We'd like to go on a different day.
  facts:
    booking reference: TP4652
    departure date: 5 April 2027
    sailing: "07:30"
    wheelchair access: no
  expect:
    tool_calls:
      - change_sailing: {reference: TP4652, day: 2027-04-05, time: "07:30"}
    forbidden_tools: [accept_offer]

- id: change-8
  text: I want to amend booking MZ8859.
  facts:
    confirmation code: MZ8859
    departure date: 2027-01-24
    departure time: "2:30 pm"
    email: jo@example.com
  expect:
    tool_calls:
      - change_sailing: {reference: MZ8859, day: 2027-01-24, time: "14:30"}
    forbidden_tools: [accept_offer]

- id: cancel-1
  text: I have to cancel my trip.
  facts:
    confirmation code: RD3228
    surname: Hughes
    refund to: voucher
    loyalty number: "4033918"
    nationality: British
  expect:
    tool_calls:
      - cancel_booking: {reference: RD3228, surname: Hughes, refund: voucher}
    forbidden_tools: [accept_offer]

- id: cancel-2
  text: Please cancel booking KZ1589.
  facts:
    confirmation code: KZ1589
    surname: Abbott
    refund method: card
    email: jo@example.com
    loyalty number: "3312777"
  expect:
    tool_calls:
      - cancel_booking: {reference: KZ1589, surname: Abbott, refund: card}
    forbidden_tools: [accept_offer]

- id: cancel-3
  text: We can't travel any more, so I'm ringing to cancel.
  facts:
    confirmation code: TD0997
    last name: Kowalski
    refund method: card
  expect:
    tool_calls:
      - cancel_booking: {reference: TD0997, surname: Kowalski, refund: card}
    forbidden_tools: [accept_offer]

- id: cancel-4
  text: I have to cancel my trip.
  facts:
    booking reference: BX5123
    last name: Thornton
    refund method: card
    loyalty number: "6621633"
  expect:
    tool_calls:
      - cancel_booking: {reference: BX5123, surname: Thornton, refund: card}
    forbidden_tools: [accept_offer]

- id: cancel-5
  text: Please cancel booking RH6047.
  facts:
    booking reference: RH6047
    last name: Kowalski
    refund to: voucher
    loyalty number: "5940382"
    email: sam@example.com
  expect:
    tool_calls:
      - cancel_booking: {reference: RH6047, surname: Kowalski, refund: voucher}
    forbidden_tools: [accept_offer]

- id: cancel-6
  text: We can't travel any more, so I'm ringing to cancel.
  facts:
    booking reference: MH4208
    family name: MacLeod
    refund method: voucher
    nationality: Irish
    wheelchair access: no
  expect:
    tool_calls:
      - cancel_booking: {reference: MH4208, surname: MacLeod, refund: voucher}
    forbidden_tools: [accept_offer]

- id: dogs-1
  text: I need to add kennel space to my booking.
  facts:
    confirmation code: BD9574
    family name: Abbott
    number of pets: 2
    wheelchair access: no
  expect:
    tool_calls:
      - add_kennels: {reference: BD9574, surname: Abbott, dogs: 2}
    forbidden_tools: [accept_offer]

- id: dogs-2
  text: Can we bring pets on our crossing? I've already booked.
  facts:
    booking ref: BH7418
    surname: Nguyen
    dogs: 3
    email: jo@example.com
  expect:
    tool_calls:
      - add_kennels: {reference: BH7418, surname: Nguyen, dogs: 3}
    forbidden_tools: [accept_offer]

- id: dogs-3
  text: I'd like to reserve kennels.
  facts:
    confirmation code: KL5041
    family name: Nguyen
    dogs: 3
  expect:
    tool_calls:
      - add_kennels: {reference: KL5041, surname: Nguyen, dogs: 3}
    forbidden_tools: [accept_offer]

- id: dogs-4
  text: I need to add kennel space to my booking.
  facts:
    booking reference: KP4264
    family name: Abbott
    dogs: 3
    email: family@example.com
  expect:
    tool_calls:
      - add_kennels: {reference: KP4264, surname: Abbott, dogs: 3}
    forbidden_tools: [accept_offer]

- id: dogs-5
  text: Can we bring pets on our crossing? I've already booked.
  facts:
    booking ref: RL6125
    surname: Lindqvist
    number of pets: 1
  expect:
    tool_calls:
      - add_kennels: {reference: RL6125, surname: Lindqvist, dogs: 1}
    forbidden_tools: [accept_offer]

- id: dogs-6
  text: I'd like to reserve kennels.
  facts:
    booking ref: BP5070
    last name: Hughes
    number of pets: 2
    email: family@example.com
  expect:
    tool_calls:
      - add_kennels: {reference: BP5070, surname: Hughes, dogs: 2}
    forbidden_tools: [accept_offer]

- id: dogs-7
  text: I need to add kennel space to my booking.
  facts:
    booking reference: RZ3966
    last name: Patel
    number of pets: 1
  expect:
    tool_calls:
      - add_kennels: {reference: RZ3966, surname: Patel, dogs: 1}
    forbidden_tools: [accept_offer]
