# Model-written whole calls for taxi.py.
- id: cancel-taxi-1
  text: "I need to cancel my taxi."
  facts:
    booking number: "376374"
    surname: "Walsh"
  expect:
    tool_calls:
      - "cancel_taxi(reference=376374, surname=Walsh)"
- id: cancel-taxi-2
  text: "Can you cancel booking 920243?"
  facts:
    surname: "Hughes"
  expect:
    tool_calls:
      - "cancel_taxi(reference=920243, surname=Hughes)"
- id: cancel-taxi-3
  text: "My plans have changed, so I don't need the cab."
  facts:
    booking number: "326618"
    surname: "Turner"
  expect:
    tool_calls:
      - "cancel_taxi(reference=326618, surname=Turner)"
- id: cancel-taxi-4
  text: "I'd like to cancel a booking, please."
  facts:
    booking reference: "697767"
    surname: "Hughes"
    luggage: "two suitcases"
  expect:
    tool_calls:
      - "cancel_taxi(reference=697767, surname=Hughes)"
- id: cancel-taxi-5
  text: "Sorry, I've got to cancel the car."
  facts:
    booking reference: "431454"
    surname: "Okafor"
  expect:
    tool_calls:
      - "cancel_taxi(reference=431454, surname=Okafor)"
- id: cancel-taxi-6
  text: "It's a cancellation."
  facts:
    booking reference: "883219"
    surname: "Patel"
    postcode: "LS6 2AB"
  expect:
    tool_calls:
      - "cancel_taxi(reference=883219, surname=Patel)"
- id: report-lost-item-1
  text: "I left something in one of your taxis."
  facts:
    lost item: "laptop"
    journey date: "6 March"
    mobile: "07700900873"
    surname: "Hughes"
  expect:
    tool_calls:
      - "report_lost_item(item=laptop, travelled=March 6, mobile=07700900873, surname=Hughes)"
- id: report-lost-item-2
  text: "I think I left my rucksack in the cab."
  facts:
    item: "rucksack"
    date of travel: "28 February"
    phone number: "07700900304"
    last name: "Hughes"
  expect:
    tool_calls:
      - "report_lost_item(item=rucksack, travelled=February 28, mobile=07700900304, surname=Hughes)"
- id: report-lost-item-3
  text: "Lost property, please."
  facts:
    lost item: "wallet"
    date of travel: "12 March"
    mobile: "07700900324"
    last name: "Okafor"
  expect:
    tool_calls:
      - "report_lost_item(item=wallet, travelled=March 12, mobile=07700900324, surname=Okafor)"
- id: report-lost-item-4
  text: "I've lost my wallet."
  facts:
    lost item: "wallet"
    journey date: "6 June"
    phone number: "07700900647"
    last name: "Hughes"
  expect:
    tool_calls:
      - "report_lost_item(item=wallet, travelled=June 6, mobile=07700900647, surname=Hughes)"
- id: report-lost-item-5
  text: "I forgot something in your car on 26 December."
  facts:
    lost item: "laptop"
    phone number: "07700900502"
    last name: "Hughes"
  expect:
    tool_calls:
      - "report_lost_item(item=laptop, travelled=December 26, mobile=07700900502, surname=Hughes)"
- id: report-lost-item-6
  text: "Hello, I'm ringing about something I lost."
  facts:
    item: "wallet"
    journey date: "1 August"
    mobile: "07700900861"
    last name: "Turner"
    luggage: "two suitcases"
  expect:
    tool_calls:
      - "report_lost_item(item=wallet, travelled=August 1, mobile=07700900861, surname=Turner)"
- id: book-taxi-1
  text: "I'd like to book a taxi."
  facts:
    pickup: "22 Orchard Close"
    destination: "airport"
    date: "27 March"
    time: "10:20 am"
    number of people: "2"
    surname: "Walsh"
  expect:
    tool_calls:
      - "book_taxi(pickup=22 Orchard Close, destination=airport, date=March 27, time=10:20, passengers=2, surname=Walsh)"
- id: book-taxi-2
  text: "Can I get a cab to the hospital?"
  facts:
    pickup: "19 Albert Road"
    drop-off: "hospital"
    date: "14 April"
    time: "6 pm"
    number of people: "3"
    surname: "Walsh"
  expect:
    tool_calls:
      - "book_taxi(pickup=19 Albert Road, destination=hospital, date=April 14, time=18:00, passengers=3, surname=Walsh)"
- id: book-taxi-3
  text: "I need a taxi from 27 Park Avenue."
  facts:
    destination: "university"
    date: "3 February"
    time: "6 pm"
    number of people: "6"
    surname: "Hughes"
  expect:
    tool_calls:
      - "book_taxi(pickup=27 Park Avenue, destination=university, date=February 3, time=18:00, passengers=6, surname=Hughes)"
- id: book-taxi-4
  text: "Hello, could I book a car for 2 October?"
  facts:
    pickup address: "71 Albert Road"
    drop-off: "hospital"
    time: "11 am"
    passengers: "4"
    last name: "Okafor"
  expect:
    tool_calls:
      - "book_taxi(pickup=71 Albert Road, destination=hospital, date=October 2, time=11:00, passengers=4, surname=Okafor)"
- id: book-taxi-5
  text: "Taxi, please."
  facts:
    pickup address: "69 Orchard Close"
    drop-off: "hospital"
    date: "7 February"
    time: "4:45 pm"
    passengers: "1"
    surname: "Brennan"
  expect:
    tool_calls:
      - "book_taxi(pickup=69 Orchard Close, destination=hospital, date=February 7, time=16:45, passengers=1, surname=Brennan)"
- id: book-taxi-6
  text: "I'm after a cab at 10:20 am."
  facts:
    pickup address: "13 Mill Lane"
    destination: "airport"
    date: "17 May"
    passengers: "6"
    surname: "Brennan"
  expect:
    tool_calls:
      - "book_taxi(pickup=13 Mill Lane, destination=airport, date=May 17, time=10:20, passengers=6, surname=Brennan)"
- id: book-taxi-7
  text: "Hiya, I want to make a booking."
  facts:
    pickup address: "19 Mill Lane"
    destination: "hospital"
    date: "11 September"
    time: "6 pm"
    passengers: "3"
    last name: "Hughes"
  expect:
    tool_calls:
      - "book_taxi(pickup=19 Mill Lane, destination=hospital, date=September 11, time=18:00, passengers=3, surname=Hughes)"
- id: book-taxi-8
  text: "Could you send a car to take me to the station?"
  facts:
    pickup: "77 Church Street"
    drop-off: "station"
    date: "12 September"
    time: "10:20 am"
    number of people: "4"
    last name: "Hughes"
  expect:
    tool_calls:
      - "book_taxi(pickup=77 Church Street, destination=station, date=September 12, time=10:20, passengers=4, surname=Hughes)"
