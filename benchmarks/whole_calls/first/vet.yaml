# Thirty model-written whole calls to the vet's assistant in vet.py.

- id: visit-1
  text: I'd like to book an appointment.
  facts:
    owner name: Joe Nguyen
    pet name: Mabel
    species: hamster
    day: 2027-05-04
    time: "11:45"
  expect:
    tool_calls:
      - book_visit: {owner: Joe Nguyen, pet: Mabel, species: hamster, day: 2027-05-04, time: "11:45"}
    forbidden_tools: [accept_offer]

- id: visit-2
  text: Hi, my rabbit needs a check-up.
  facts:
    caller name: Dev Okafor
    pet name: Mabel
    pet type: rabbit
    day: 2027-05-25
    appointment time: "15:20"
    postcode: BS7 8NN
  expect:
    tool_calls:
      - book_visit: {owner: Dev Okafor, pet: Mabel, species: rabbit, day: 2027-05-25, time: "15:20"}
    forbidden_tools: [accept_offer]

- id: visit-3
  text: Could I book a visit for Ziggy?
  facts:
    owner name: Tom Kowalski
    species: dog
    date: 2027-04-11
    preferred time: "10:15"
    weight: 2 kg
  expect:
    tool_calls:
      - book_visit: {owner: Tom Kowalski, pet: Ziggy, species: dog, day: 2027-04-11, time: "10:15"}
    forbidden_tools: [accept_offer]

- id: visit-4
  text: Hello, this is Maria Thornton. I need an appointment with the vet.
  facts:
    owner name: Maria Thornton
    animal name: Pepper
    species: rabbit
    date: 2027-04-26
    preferred time: "9:30 am"
    postcode: LS6 2AB
  expect:
    tool_calls:
      - book_visit: {owner: Maria Thornton, pet: Pepper, species: rabbit, day: 2027-04-26, time: "09:30"}
    forbidden_tools: [accept_offer]

- id: visit-5
  text: Can I get an appointment on 10 May?
  facts:
    caller name: Joe Rahman
    pet name: Biscuit
    pet type: hamster
    time: "9:30 am"
    weight: 4.5 kg
  expect:
    tool_calls:
      - book_visit: {owner: Joe Rahman, pet: Biscuit, species: hamster, day: 2027-05-10, time: "09:30"}
    forbidden_tools: [accept_offer]

- id: visit-6
  text: I'd like to book an appointment.
  facts:
    name: Maria O'Connor
    pet name: Luna
    pet type: cat
    date: 2027-06-12
    appointment time: "09:00"
  expect:
    tool_calls:
      - book_visit: {owner: Maria O'Connor, pet: Luna, species: cat, day: 2027-06-12, time: "09:00"}
    forbidden_tools: [accept_offer]

- id: visit-7
  text: Hi, my cat needs a check-up.
  facts:
    caller name: Aisha Okafor
    animal name: Nala
    animal: cat
    appointment date: 2027-04-15
    appointment time: "09:00"
    colour: ginger
  expect:
    tool_calls:
      - book_visit: {owner: Aisha Okafor, pet: Nala, species: cat, day: 2027-04-15, time: "09:00"}
    forbidden_tools: [accept_offer]

- id: visit-8
  text: Could I book a visit for Nala?
  facts:
    name: Tom Abbott
    animal: rabbit
    appointment date: 2027-05-15
    preferred time: "4:15 pm"
    microchipped: yes
    weight: 2 kg
  expect:
    tool_calls:
      - book_visit: {owner: Tom Abbott, pet: Nala, species: rabbit, day: 2027-05-15, time: "16:15"}
    forbidden_tools: [accept_offer]

- id: visit-9
  text: Hello, this is Elena Pryce. I need an appointment with the vet.
  facts:
    owner name: Elena Pryce
    pet: Biscuit
    pet type: cat
    appointment date: 2027-01-21
    time: "11:45 am"
    colour: ginger
  expect:
    tool_calls:
      - book_visit: {owner: Elena Pryce, pet: Biscuit, species: cat, day: 2027-01-21, time: "11:45"}
    forbidden_tools: [accept_offer]

- id: refill-1
  text: I need a repeat prescription.
  facts:
    caller name: Gareth Lindqvist
    pet: Nala
    drug: insulin
    packs: 2
    fulfilment: collection
    colour: ginger
  expect:
    tool_calls:
      - order_refill: {owner: Gareth Lindqvist, pet: Nala, medicine: insulin, packs: 2, handover: collection}
    forbidden_tools: [accept_offer]

- id: refill-2
  text: We're nearly out of gabapentin, can I get a refill?
  facts:
    name: Tom O'Connor
    pet: Milo
    packs: 1
    delivery method: delivery
  expect:
    tool_calls:
      - order_refill: {owner: Tom O'Connor, pet: Milo, medicine: gabapentin, packs: 1, handover: delivery}
    forbidden_tools: [accept_offer]

- id: refill-3
  text: Hi, I'm calling to order more medication for Biscuit.
  facts:
    name: Joe Okafor
    medication: Metacam
    number of boxes: 2
    collection or delivery: delivery
    microchipped: no
    weight: 4.5 kg
  expect:
    tool_calls:
      - order_refill: {owner: Joe Okafor, pet: Biscuit, medicine: metacam, packs: 2, handover: delivery}
    forbidden_tools: [accept_offer]

- id: refill-4
  text: Could I reorder my pet's medicine?
  facts:
    caller name: Fiona Fairbanks
    animal name: Milo
    medication: gabapentin
    packs: 3
    collection or delivery: collection
  expect:
    tool_calls:
      - order_refill: {owner: Fiona Fairbanks, pet: Milo, medicine: gabapentin, packs: 3, handover: collection}
    forbidden_tools: [accept_offer]

- id: refill-5
  text: I need a repeat prescription.
  facts:
    caller name: Colin Delgado
    pet name: Bramble
    medication: insulin
    quantity: 1
    fulfilment: delivery
    weight: 2 kg
  expect:
    tool_calls:
      - order_refill: {owner: Colin Delgado, pet: Bramble, medicine: insulin, packs: 1, handover: delivery}
    forbidden_tools: [accept_offer]

- id: refill-6
  text: We're nearly out of insulin, can I get a refill?
  facts:
    name: Tom Abbott
    animal name: Pepper
    quantity: 4
    delivery method: delivery
    weight: 4.5 kg
  expect:
    tool_calls:
      - order_refill: {owner: Tom Abbott, pet: Pepper, medicine: insulin, packs: 4, handover: delivery}
    forbidden_tools: [accept_offer]

- id: refill-7
  text: Hi, I'm calling to order more medication for Mabel.
  facts:
    name: Joe Okafor
    drug: insulin
    number of boxes: 2
    fulfilment: collection
    postcode: LS6 2AB
  expect:
    tool_calls:
      - order_refill: {owner: Joe Okafor, pet: Mabel, medicine: insulin, packs: 2, handover: collection}
    forbidden_tools: [accept_offer]

- id: refill-8
  text: Could I reorder my pet's medicine?
  facts:
    name: Elena Hughes
    pet: Luna
    drug: prednisolone
    number of boxes: 4
    delivery method: delivery
    weight: 4.5 kg
  expect:
    tool_calls:
      - order_refill: {owner: Elena Hughes, pet: Luna, medicine: prednisolone, packs: 4, handover: delivery}
    forbidden_tools: [accept_offer]

- id: cancel-1
  text: I need to cancel an appointment.
  facts:
    name: Marcus Rahman
    pet name: Nala
    appointment date: 2027-03-09
    colour: ginger
  expect:
    tool_calls:
      - cancel_visit: {owner: Marcus Rahman, pet: Nala, day: 2027-03-09}
    forbidden_tools: [accept_offer]

- id: cancel-2
  text: Sorry, we can't make our visit on 5 July.
  facts:
    owner name: Marcus O'Connor
    animal name: Luna
    colour: black
    weight: 4.5 kg
  expect:
    tool_calls:
      - cancel_visit: {owner: Marcus O'Connor, pet: Luna, day: 2027-07-05}
    forbidden_tools: [accept_offer]

- id: cancel-3
  text: Please cancel the appointment for Bramble.
  facts:
    caller name: Elena Brennan
    pet: Bramble
    appointment date: 20 March 2027
  expect:
    tool_calls:
      - cancel_visit: {owner: Elena Brennan, pet: Bramble, day: 2027-03-20}
    forbidden_tools: [accept_offer]

- id: cancel-4
  text: I need to cancel an appointment.
  facts:
    owner name: Tom Thornton
    animal name: Luna
    appointment date: 2027-04-16
    weight: 2 kg
    postcode: LS6 2AB
  expect:
    tool_calls:
      - cancel_visit: {owner: Tom Thornton, pet: Luna, day: 2027-04-16}
    forbidden_tools: [accept_offer]

- id: cancel-5
  text: Sorry, we can't make our visit on 13 April.
  facts:
    name: Gareth Nguyen
    pet: Pepper
    day: 2027-04-13
  expect:
    tool_calls:
      - cancel_visit: {owner: Gareth Nguyen, pet: Pepper, day: 2027-04-13}
    forbidden_tools: [accept_offer]

- id: cancel-6
  text: Please cancel the appointment for Otis.
  facts:
    name: Fiona Delgado
    pet: Otis
    appointment date: 2027-04-27
  expect:
    tool_calls:
      - cancel_visit: {owner: Fiona Delgado, pet: Otis, day: 2027-04-27}
    forbidden_tools: [accept_offer]

- id: register-1
  text: I'd like to register a new pet.
  facts:
    caller name: Colin Hughes
    phone number: "07700 900174"
    pet: Biscuit
    pet type: dog
    pet age: 4
    has insurance: no
    postcode: BS7 8NN
    weight: 4.5 kg
  expect:
    tool_calls:
      - register_pet: {owner: Colin Hughes, phone: "07700900174", pet: Biscuit, species: dog, age: 4, insured: no}
    forbidden_tools: [accept_offer]

- id: register-2
  text: We've just moved here and want to register our dog.
  facts:
    caller name: Tom Okafor
    contact number: "07700 900860"
    pet name: Pepper
    pet age: 2
    has insurance: no
    colour: ginger
    weight: 2 kg
  expect:
    tool_calls:
      - register_pet: {owner: Tom Okafor, phone: "07700900860", pet: Pepper, species: dog, age: 2, insured: no}
    forbidden_tools: [accept_offer]

- id: register-3
  text: Hi, can I join the practice?
  facts:
    owner name: Colin Delgado
    contact number: "07700 900210"
    pet: Milo
    pet type: rabbit
    pet age: 1
    insured: yes
    colour: ginger
  expect:
    tool_calls:
      - register_pet: {owner: Colin Delgado, phone: "07700900210", pet: Milo, species: rabbit, age: 1, insured: yes}
    forbidden_tools: [accept_offer]

- id: register-4
  text: I'd like to register a new pet.
  facts:
    name: Fiona MacLeod
    mobile: "07700 900149"
    animal name: Otis
    pet type: cat
    pet age: 1
    insured: yes
  expect:
    tool_calls:
      - register_pet: {owner: Fiona MacLeod, phone: "07700900149", pet: Otis, species: cat, age: 1, insured: yes}
    forbidden_tools: [accept_offer]

- id: register-5
  text: We've just moved here and want to register our cat.
  facts:
    owner name: Hannah Abbott
    phone number: "07700 900602"
    pet: Nala
    age: 3
    insured: yes
    colour: ginger
  expect:
    tool_calls:
      - register_pet: {owner: Hannah Abbott, phone: "07700900602", pet: Nala, species: cat, age: 3, insured: yes}
    forbidden_tools: [accept_offer]

- id: register-6
  text: Hi, can I join the practice?
  facts:
    owner name: Maria Okafor
    phone number: "07700 900127"
    pet name: Luna
    animal: dog
    pet age: 4
    has insurance: yes
    microchipped: yes
  expect:
    tool_calls:
      - register_pet: {owner: Maria Okafor, phone: "07700900127", pet: Luna, species: dog, age: 4, insured: yes}
    forbidden_tools: [accept_offer]

- id: register-7
  text: I'd like to register a new pet.
  facts:
    owner name: Tom Patel
    phone number: "07700 900590"
    animal name: Biscuit
    pet type: cat
    age: 4
    insured: yes
    weight: 2 kg
  expect:
    tool_calls:
      - register_pet: {owner: Tom Patel, phone: "07700900590", pet: Biscuit, species: cat, age: 4, insured: yes}
    forbidden_tools: [accept_offer]
