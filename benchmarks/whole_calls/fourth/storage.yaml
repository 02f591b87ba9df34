# Model-written whole calls for storage.py.
- id: schedule-move-out-1
  text: "I'm moving out of my unit."
  facts:
    unit number: "105"
    move-out date: "November 10"
    billing zip: "25853"
    customer name: "Priya Shah"
    email: "renter@example.com"
  expect:
    tool_calls:
      - "schedule_move_out(unit=105, end=November 10, zip=25853, name=Priya Shah)"
- id: schedule-move-out-2
  text: "I need to give notice on unit 465."
  facts:
    move-out date: "April 25"
    billing zip: "33647"
    customer name: "Dana Whitfield"
  expect:
    tool_calls:
      - "schedule_move_out(unit=465, end=April 25, zip=33647, name=Dana Whitfield)"
- id: schedule-move-out-3
  text: "I'd like to schedule a move-out."
  facts:
    unit: "732"
    move-out date: "August 13"
    zip code: "28437"
    full name: "Elena Ortiz"
    email: "renter@example.com"
  expect:
    tool_calls:
      - "schedule_move_out(unit=732, end=August 13, zip=28437, name=Elena Ortiz)"
- id: schedule-move-out-4
  text: "I'll be vacating on October 26."
  facts:
    unit number: "302"
    move-out date: "October 26"
    billing zip: "55932"
    customer name: "Priya Shah"
  expect:
    tool_calls:
      - "schedule_move_out(unit=302, end=October 26, zip=55932, name=Priya Shah)"
- id: schedule-move-out-5
  text: "I want to end my rental."
  facts:
    unit number: "718"
    move-out date: "January 17"
    zip code: "21627"
    customer name: "Elena Ortiz"
  expect:
    tool_calls:
      - "schedule_move_out(unit=718, end=January 17, zip=21627, name=Elena Ortiz)"
- id: schedule-move-out-6
  text: "We bought a house, so we're moving out of storage."
  facts:
    unit: "219"
    move-out date: "March 21"
    zip code: "72800"
    full name: "Marcus Lee"
  expect:
    tool_calls:
      - "schedule_move_out(unit=219, end=March 21, zip=72800, name=Marcus Lee)"
- id: take-payment-1
  text: "I'd like to make a payment."
  facts:
    unit: "335"
    payment amount: "$65.75"
    last four digits: "9801"
    billing zip: "92155"
    gate code: "7731"
  expect:
    tool_calls:
      - "take_payment(unit=335, amount=65.75, card=9801, zip=92155)"
- id: take-payment-2
  text: "I need to pay the rent on unit 288."
  facts:
    payment amount: "$148.20"
    last four digits: "8512"
    billing zip: "83549"
  expect:
    tool_calls:
      - "take_payment(unit=288, amount=148.20, card=8512, zip=83549)"
- id: take-payment-3
  text: "Can I pay my bill over the phone?"
  facts:
    unit: "169"
    amount: "$210.00"
    last four digits: "6691"
    billing zip: "89141"
    gate code: "7731"
  expect:
    tool_calls:
      - "take_payment(unit=169, amount=210.00, card=6691, zip=89141)"
- id: take-payment-4
  text: "I want to pay $89.00 on my account."
  facts:
    unit number: "344"
    payment amount: "$89.00"
    card last four: "5902"
    zip code: "27385"
    email: "renter@example.com"
  expect:
    tool_calls:
      - "take_payment(unit=344, amount=89.00, card=5902, zip=27385)"
- id: take-payment-5
  text: "Hi, I got a late notification and want to pay."
  facts:
    unit number: "424"
    payment amount: "$89.00"
    card last four: "2995"
    zip code: "45471"
  expect:
    tool_calls:
      - "take_payment(unit=424, amount=89.00, card=2995, zip=45471)"
- id: take-payment-6
  text: "Calling to pay my balance."
  facts:
    unit number: "673"
    payment amount: "$65.75"
    card last four: "1042"
    zip code: "82398"
  expect:
    tool_calls:
      - "take_payment(unit=673, amount=65.75, card=1042, zip=82398)"
- id: take-payment-7
  text: "I need to pay for this month."
  facts:
    unit: "169"
    payment amount: "$210.00"
    last four digits: "3753"
    billing zip: "31419"
  expect:
    tool_calls:
      - "take_payment(unit=169, amount=210.00, card=3753, zip=31419)"
- id: reserve-unit-1
  text: "I'd like to reserve a storage unit."
  facts:
    unit size: "10 by 10"
    location: "Riverside"
    move-in date: "May 22"
    name: "Dana Whitfield"
    phone number: "6145550129"
  expect:
    tool_calls:
      - "reserve_unit(size=10 by 10, site=Riverside, start=May 22, name=Dana Whitfield, phone=6145550129)"
- id: reserve-unit-2
  text: "I need a 5 by 10 unit."
  facts:
    size: "5 by 10"
    location: "Midtown"
    start date: "December 23"
    customer name: "Tom Becker"
    callback number: "6145550132"
    email: "renter@example.com"
  expect:
    tool_calls:
      - "reserve_unit(size=5 by 10, site=Midtown, start=December 23, name=Tom Becker, phone=6145550132)"
- id: reserve-unit-3
  text: "Can I rent a unit at Oak Park?"
  facts:
    unit size: "10 by 20"
    move-in date: "May 26"
    customer name: "Tom Becker"
    callback number: "5035550153"
    gate code: "7731"
  expect:
    tool_calls:
      - "reserve_unit(size=10 by 20, site=Oak Park, start=May 26, name=Tom Becker, phone=5035550153)"
- id: reserve-unit-4
  text: "We're remodeling and need somewhere to store our furniture."
  facts:
    unit size: "5 by 10"
    location: "Oak Park"
    move-in date: "January 16"
    full name: "Priya Shah"
    callback number: "5035550186"
  expect:
    tool_calls:
      - "reserve_unit(size=5 by 10, site=Oak Park, start=January 16, name=Priya Shah, phone=5035550186)"
- id: reserve-unit-5
  text: "Hi, I'm looking to rent some space."
  facts:
    unit size: "10 by 20"
    location: "Riverside"
    start date: "February 28"
    customer name: "Marcus Lee"
    phone number: "5035550145"
    email: "renter@example.com"
  expect:
    tool_calls:
      - "reserve_unit(size=10 by 20, site=Riverside, start=February 28, name=Marcus Lee, phone=5035550145)"
- id: reserve-unit-6
  text: "I want to reserve a unit starting October 13."
  facts:
    unit size: "10 by 10"
    location: "Oak Park"
    full name: "Dana Whitfield"
    phone number: "312-555-0162"
  expect:
    tool_calls:
      - "reserve_unit(size=10 by 10, site=Oak Park, start=October 13, name=Dana Whitfield, phone=3125550162)"
- id: reserve-unit-7
  text: "I need storage for a few months."
  facts:
    size: "5 by 10"
    location: "Riverside"
    move-in date: "January 16"
    full name: "Tom Becker"
    phone: "614-555-0152"
  expect:
    tool_calls:
      - "reserve_unit(size=5 by 10, site=Riverside, start=January 16, name=Tom Becker, phone=6145550152)"
