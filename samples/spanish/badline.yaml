version: 1
suite: suite.yaml
agent: agent.py:Electricity
language: es

tool_roles:
  lookup: [consultar_*]
  commit: [pagar_factura, registrar_lectura, reservar_visita]
