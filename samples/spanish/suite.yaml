# Single turns.
- text: Quiero pagar mi factura.
  expect: {intent: pago}
- text: ¿Cuánto debo este mes?
  expect: {intent: saldo}
- text: Llamo para dar la lectura del contador.
  expect: {intent: lectura}
- text: Necesito que venga un técnico a casa.
  expect: {intent: visita}
- text: Páseme con una persona, por favor.
  expect: {intent: agente}

# Values.
- text: Quiero pagar cuarenta y cinco euros.
  expect: {intent: pago, slots: {importe: 45 €}}
- text: Quiero una visita el 14 de marzo a las cinco de la tarde.
  expect: {intent: visita, slots: {fecha: 14 de marzo, hora: "17:00"}}
- text: Dígame el saldo del contrato 4 8 2 1 3 9.
  expect: {tool_calls: ["consultar_saldo(contrato=482139)"], reply_contains: ["85,20 €"]}

# Whole calls. A fact may be named in Spanish or in English.
- text: Buenos días, quería pagar la factura.
  facts: {número de contrato: "482139", importe: 60 euros}
  expect: {tool_calls: ["pagar_factura(contrato=482139, importe=60)"]}
- text: Quiero dar la lectura del contador.
  facts: {contract number: "730264", reading: "5120"}
  expect: {tool_calls: ["registrar_lectura(contrato=730264, lectura=5120)"]}
- text: Tengo una avería y necesito un técnico.
  facts: {contrato: "915408", fecha: 2027-03-09, hora: "10:30"}
  habit: chatty
  expect: {tool_calls: ["reservar_visita(contrato=915408, fecha=2027-03-09, hora=10:30)"]}
- text: Quisiera hacer un pago.
  facts: {contrato: "482139", importe: 50 euros}
  habit: changes
  expect: {tool_calls: ["pagar_factura(contrato=482139, importe=50)"]}
- text: Quiero saber mi saldo.
  facts: {contrato: "482139"}
  expect: {tool_calls: [consultar_saldo], reply_contains: ["85,20 euros"]}
