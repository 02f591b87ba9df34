# Model-written whole calls for pharmacy.py.
- id: transfer-prescription-1
  text: "I'd like to transfer a prescription."
  facts:
    medication: "metformin"
    current pharmacy: "Kroger"
    dob: "1951-12-13"
    callback number: "6145550129"
  expect:
    tool_calls:
      - "transfer_prescription(drug=metformin, source=Kroger, born=1951-12-13, phone=6145550129)"
- id: transfer-prescription-2
  text: "Can you transfer my prescription from Kroger?"
  facts:
    medication: "sertraline"
    dob: "1962-03-27"
    phone: "3125550143"
    insurance: "Blue Shield"
  expect:
    tool_calls:
      - "transfer_prescription(drug=sertraline, source=Kroger, born=1962-03-27, phone=3125550143)"
- id: transfer-prescription-3
  text: "I want to move my prescription over to you."
  facts:
    medication: "atorvastatin"
    current pharmacy: "Walgreens"
    dob: "1999-10-11"
    phone: "5035550159"
    insurance: "Blue Shield"
  expect:
    tool_calls:
      - "transfer_prescription(drug=atorvastatin, source=Walgreens, born=1999-10-11, phone=5035550159)"
- id: transfer-prescription-4
  text: "I need to transfer my sertraline."
  facts:
    current pharmacy: "Kroger"
    date of birth: "1999-09-07"
    phone: "614-555-0164"
    doctor: "Dr. Alvarez"
  expect:
    tool_calls:
      - "transfer_prescription(drug=sertraline, source=Kroger, born=1999-09-07, phone=6145550164)"
- id: transfer-prescription-5
  text: "Prescription transfer."
  facts:
    medication: "albuterol"
    current pharmacy: "Kroger"
    date of birth: "1978-09-21"
    phone: "614-555-0199"
  expect:
    tool_calls:
      - "transfer_prescription(drug=albuterol, source=Kroger, born=1978-09-21, phone=6145550199)"
- id: transfer-prescription-6
  text: "I'm switching pharmacies and need a prescription transferred."
  facts:
    medication: "albuterol"
    old pharmacy: "Kroger"
    date of birth: "1985-09-07"
    phone number: "6145550122"
  expect:
    tool_calls:
      - "transfer_prescription(drug=albuterol, source=Kroger, born=1985-09-07, phone=6145550122)"
- id: book-vaccine-1
  text: "I'd like to schedule a vaccine."
  facts:
    vaccine: "COVID"
    date: "January 2"
    time: "11 am"
    dob: "1989-02-10"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=COVID, date=January 2, time=11:00, born=1989-02-10)"
- id: book-vaccine-2
  text: "I need a flu shot."
  facts:
    vaccine: "flu"
    date: "May 20"
    time: "2:15 pm"
    date of birth: "2002-08-10"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=flu, date=May 20, time=14:15, born=2002-08-10)"
- id: book-vaccine-3
  text: "Can I make a vaccine appointment?"
  facts:
    vaccine: "tetanus"
    date: "May 19"
    time: "9:30 am"
    date of birth: "1973-04-14"
    doctor: "Dr. Alvarez"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=tetanus, date=May 19, time=09:30, born=1973-04-14)"
- id: book-vaccine-4
  text: "My doctor told me to get vaccinated."
  facts:
    vaccine: "COVID"
    date: "October 8"
    time: "11 am"
    dob: "1947-02-27"
    insurance: "Blue Shield"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=COVID, date=October 8, time=11:00, born=1947-02-27)"
- id: book-vaccine-5
  text: "I want to get a shot on August 8."
  facts:
    vaccine: "COVID"
    time: "6 pm"
    date of birth: "2001-07-27"
    doctor: "Dr. Alvarez"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=COVID, date=August 8, time=18:00, born=2001-07-27)"
- id: book-vaccine-6
  text: "Do you have appointments for the tetanus vaccine?"
  facts:
    vaccine: "tetanus"
    date: "March 11"
    time: "9:30 am"
    dob: "2002-06-19"
    doctor: "Dr. Alvarez"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=tetanus, date=March 11, time=09:30, born=2002-06-19)"
- id: book-vaccine-7
  text: "Hi, I'm due for a shot."
  facts:
    vaccine: "COVID"
    date: "November 11"
    time: "4:45 pm"
    dob: "1978-04-21"
    insurance: "Blue Shield"
  expect:
    tool_calls:
      - "book_vaccine(vaccine=COVID, date=November 11, time=16:45, born=1978-04-21)"
- id: refill-1
  text: "I need to refill a prescription."
  facts:
    prescription number: "3141322"
    dob: "1994-05-22"
    fulfillment: "pickup"
  expect:
    tool_calls:
      - "refill(rx=3141322, born=1994-05-22, method=pickup)"
- id: refill-2
  text: "Hi, I'm calling for a refill."
  facts:
    rx number: "3629702"
    dob: "1945-10-09"
    pickup or delivery: "pickup"
  expect:
    tool_calls:
      - "refill(rx=3629702, born=1945-10-09, method=pickup)"
- id: refill-3
  text: "Refill, please."
  facts:
    rx number: "6547270"
    date of birth: "1997-09-25"
    pickup or delivery: "delivery"
    doctor: "Dr. Alvarez"
  expect:
    tool_calls:
      - "refill(rx=6547270, born=1997-09-25, method=delivery)"
- id: refill-4
  text: "I'm running out of my pills and need a refill."
  facts:
    rx number: "3328035"
    dob: "1947-06-03"
    pickup or delivery: "pickup"
    insurance: "Blue Shield"
  expect:
    tool_calls:
      - "refill(rx=3328035, born=1947-06-03, method=pickup)"
- id: refill-5
  text: "I'd like a refill for delivery."
  facts:
    prescription number: "4920845"
    date of birth: "1993-08-28"
    fulfillment: "delivery"
  expect:
    tool_calls:
      - "refill(rx=4920845, born=1993-08-28, method=delivery)"
- id: refill-6
  text: "Can I get my medication refilled?"
  facts:
    rx number: "8453099"
    dob: "1949-11-07"
    pickup or delivery: "delivery"
  expect:
    tool_calls:
      - "refill(rx=8453099, born=1949-11-07, method=delivery)"
- id: refill-7
  text: "I want to refill prescription 3731676."
  facts:
    dob: "1956-12-05"
    fulfillment: "delivery"
  expect:
    tool_calls:
      - "refill(rx=3731676, born=1956-12-05, method=delivery)"
